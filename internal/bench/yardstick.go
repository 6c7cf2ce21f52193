package bench

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"time"
)

const (
	// ReferenceYardstick is md5sum's user time for yardstickBytes on the machine where the references were measured.
	ReferenceYardstick = 280 * time.Millisecond

	yardstickBytes = 200_000_000
	yardstickChunk = 1_000_000
	yardstickRuns  = 3
)

// Yardstick times md5sum on this machine. The fastest run counts, which is the one least kind to us.
func Yardstick(ctx context.Context) (time.Duration, error) {
	zeros := make([]byte, yardstickChunk)
	fastest := time.Hour
	for range yardstickRuns {
		chunks := make([]io.Reader, yardstickBytes/yardstickChunk)
		for i := range chunks {
			chunks[i] = bytes.NewReader(zeros)
		}
		command := exec.CommandContext(ctx, "md5sum")
		command.Stdin = io.MultiReader(chunks...)
		if err := command.Run(); err != nil {
			return 0, fmt.Errorf("timing md5sum: %w", err)
		}
		fastest = min(fastest, command.ProcessState.UserTime())
	}
	return fastest, nil
}
