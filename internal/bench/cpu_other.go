//go:build !unix

package bench

import "time"

var processStart = time.Now()

// cpuTime is wall time here, which on one thread is never less.
func cpuTime() time.Duration { return time.Since(processStart) }
