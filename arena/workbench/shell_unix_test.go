//go:build unix

package workbench

import (
	"errors"
	"io"
	"os"
	"testing"
	"time"
)

func TestAProgramLeavesNoChildRunning(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	command := shellCommand(t.Context(), "sleep 120 &")
	command.Stdout = writer
	err = errors.Join(runShell(command), writer.Close(), reader.SetReadDeadline(time.Now().Add(time.Minute)))
	if err != nil {
		t.Fatal(err)
	}
	// The pipe ends when its last writer does.
	if _, err := io.ReadAll(reader); err != nil {
		t.Errorf("the child is still running: %v", err)
	}
}
