//go:build linux

package cli

import (
	"fmt"
	"strings"
	"testing"

	"cogarena/internal/replytest"
	"cogarena/internal/testenv"
	"cogarena/model/modeltest"
)

// BenchmarkCommands times commands on a usual input and on one ten times as large. Run it once, on a quiet machine.
func BenchmarkCommands(b *testing.B) {
	program := testenv.Build(b, "cogarena")
	provider := modeltest.New(b, func(modeltest.Call) modeltest.Reply {
		return modeltest.Reply{Text: replytest.Order("")}
	})
	env := []string{"OPENAI_BASE_URL=" + provider.Env("openai")["OPENAI_BASE_URL"], "OPENAI_API_KEY="}
	onEpisode := []string{
		"replay verify e/replay", "turns e --seat 0", "review e", "play --from e --turn 10",
		"drill --from e --turn 5 --seat 0 @openai/a",
	}
	onRun := []string{"report last", "report last --html r.html", "export last", "runs"}
	for _, job := range []struct {
		// line has a verb for its size.
		line  string
		sizes [2]string
		then  []string
	}{
		{"play lantern warden rival --out e %s", [2]string{
			"", "--set prepTicks=2880 --set huntTicks=7200 --set turnTicks=48",
		}, onEpisode},
		{"play tandem mule --out e --set maxTicks=%s", [2]string{"2400", "24000"}, onEpisode},
		{"play cooking brigade --out e %s", [2]string{
			"", "--set max_steps=2000 --set plan_interval_steps=11",
		}, onEpisode},
		{"eval lantern warden moth --seeds 1..%s", [2]string{"50", "500"}, onRun},
		{"eval tandem @openai/a --seeds 1..%s", [2]string{"10", "100"}, onRun},
		{"eval cooking brigade --seeds 1..%s", [2]string{"3", "30"}, []string{"review last"}},
		{"tournament lantern warden moth rival --seeds 1..%s", [2]string{"50", "500"}, onRun[:1]},
		{"drill lantern @openai/a @openai/b --positions %s", [2]string{"20", "200"}, onRun[:1]},
	} {
		dirs := [2]string{b.TempDir(), b.TempDir()}
		for _, line := range append([]string{job.line}, job.then...) {
			b.Run(strings.Join(strings.Fields(job.line)[:2], " ")+": "+line, func(b *testing.B) {
				for size, name := range []string{"usual", "large"} {
					sized := line
					if line == job.line {
						sized = fmt.Sprintf(line, job.sizes[size])
					}
					seconds, _ := timed(b, program, dirs[size], sized, env...)
					b.ReportMetric(seconds, "s/"+name)
				}
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}
