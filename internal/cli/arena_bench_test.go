//go:build linux

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"cogarena/internal/bench"
	"cogarena/internal/replytest"
	"cogarena/internal/testenv"
	"cogarena/model/modeltest"
)

// timed runs a command line in dir, and returns its wall time and peak memory.
func timed(b *testing.B, program, dir, line string, env ...string) (seconds, megabytes float64) {
	command := exec.CommandContext(b.Context(), program, strings.Fields(line)...)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	began := time.Now()
	if err := command.Start(); err != nil {
		b.Fatal(err)
	}
	exited := make(chan error)
	go func() { exited <- command.Wait() }()
	for {
		select {
		case err := <-exited:
			if err != nil {
				b.Fatalf("%s: %v", line, err)
			}
			return time.Since(began).Seconds(), megabytes
		case <-time.After(50 * time.Millisecond):
			peak, _ := bench.PeakMegabytes(command.Process.Pid)
			megabytes = max(megabytes, peak)
		}
	}
}

// BenchmarkArena times whole commands, store included. Run it once, on a quiet machine.
func BenchmarkArena(b *testing.B) {
	program := testenv.Build(b, "cogarena")
	for _, run := range []struct {
		lineup          string
		seeds, episodes int
	}{{"lantern warden moth", 2000, 4000}, {"tandem porter", 10000, 10000}, {"cooking brigade", 600, 600}} {
		b.Run("eval "+run.lineup, func(b *testing.B) {
			line := fmt.Sprintf("eval %s --seeds 1..%d", run.lineup, run.seeds)
			one, _ := timed(b, program, b.TempDir(), line, "GOMAXPROCS=1")
			two, _ := timed(b, program, b.TempDir(), line, "GOMAXPROCS=2")
			b.ReportMetric(float64(run.episodes)/one, "episodes/s/core")
			b.ReportMetric(one/two, "speed-up-on-two")
		})
	}
	b.Run("200 episodes on a slow model", func(b *testing.B) {
		provider := modeltest.New(b, func(modeltest.Call) modeltest.Reply {
			return modeltest.Reply{Text: replytest.Order(""), Delay: time.Second}
		})
		const lineup = "lantern @openai/a @openai/b "
		endpoint := "OPENAI_BASE_URL=" + provider.Env("openai")["OPENAI_BASE_URL"]
		one, _ := timed(b, program, b.TempDir(), "play "+lineup, endpoint, "OPENAI_API_KEY=")
		many, megabytes := timed(b, program, b.TempDir(), "eval "+lineup+"--seeds 1..100 --jobs 200", endpoint,
			"OPENAI_API_KEY=")
		b.ReportMetric(many/one, "times-one-episode")
		b.ReportMetric(megabytes, "MB")
	})
	b.Run("report on 100000 episodes", func(b *testing.B) {
		dir := b.TempDir()
		_, megabytes := timed(b, program, dir, "eval tandem porter --seeds 1..100000")
		seconds, _ := timed(b, program, dir, "report last")
		b.ReportMetric(seconds, "s/report")
		b.ReportMetric(megabytes, "MB")
	})
}
