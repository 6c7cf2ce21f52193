//go:build unix

package workbench

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand runs a line in a process group of its own, so that ending ctx kills the shell's children too.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	command := exec.CommandContext(ctx, "/bin/sh", "-c", line)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	return command
}

// runShell runs a shellCommand, and then kills whatever it has left in the background.
func runShell(command *exec.Cmd) error {
	if err := command.Start(); err != nil {
		return err
	}
	defer command.Cancel() //nolint:errcheck // It fails if nothing is left.
	return command.Wait()
}
