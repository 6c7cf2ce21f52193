package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// shellCommand hands cmd the line as it is. Go would escape its quotes with backslashes, which cmd does not read.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	shell := cmp.Or(os.Getenv("ComSpec"), "cmd.exe")
	command := exec.CommandContext(ctx, shell)
	// With /S, cmd strips the outer quotes and no others.
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: syscall.EscapeArg(shell) + ` /D /S /C "` + line + `"`}
	return command
}

// runShell runs a shellCommand in a job, so that none of its children outlives it, or this process.
func runShell(command *exec.Cmd) error {
	job, err := newJob()
	if err != nil {
		return fmt.Errorf("making a job for it: %w", err)
	}
	defer windows.CloseHandle(job) //nolint:errcheck // It fails only for a handle that is not open.
	command.Cancel = func() error { return windows.TerminateJobObject(job, 1) }
	if err := command.Start(); err != nil {
		return err
	}
	// The shell takes milliseconds to start a child, and every later one is born into the job.
	if err := assign(job, command.Process); err != nil {
		return errors.Join(fmt.Errorf("putting it in a job: %w", err), command.Process.Kill(), command.Wait())
	}
	return command.Wait()
}

// newJob returns a job whose processes die when its handle is closed.
func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

func assign(job windows.Handle, process *os.Process) (err error) {
	unavailable := process.WithHandle(func(handle uintptr) {
		err = windows.AssignProcessToJobObject(job, windows.Handle(handle))
	})
	return cmp.Or(unavailable, err)
}
