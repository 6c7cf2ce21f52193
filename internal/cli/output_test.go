package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/jedib0t/go-pretty/v6/text"

	"cogarena/arena"
	"cogarena/game"
	"cogarena/internal/store"
	"cogarena/model/modeltest"
)

func TestTheListOfRunsFitsATerminalWhateverTheNames(t *testing.T) {
	var out strings.Builder
	run := arena.Summary{Heading: arena.Heading{
		ID: 1234, Played: 114, Planned: 600, State: store.AtLimit, Started: time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC),
		Headline: "compare tandem: " + strings.Repeat("long-", 30) + "a.md v 長い名前 " + strings.Repeat("word ", 20),
	}}
	run.Outcome, run.Models = strings.Repeat("long-", 20)+" is better", []string{"openai/" + strings.Repeat("m", 60)}
	new(storeFlags).printRuns(&out, []arena.Summary{run})
	for line := range strings.Lines(out.String()) {
		if width := text.StringWidth(strings.TrimSuffix(line, "\n")); width > listWidth {
			t.Errorf("this takes %d columns: %s", width, line)
		}
	}
	for _, want := range []string{"2030-01-02 03:04", "114 of 600", "at its limit"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not whole in:\n%s", want, &out)
		}
	}
}

func TestNoCommandOverwritesWithoutForce(t *testing.T) {
	s := newShell(t)
	s.ok("eval", "tandem", "porter", "--seeds", "2")
	for _, c := range []struct {
		command, file string
		// slow commands are only checked for the refusal.
		slow bool
	}{
		{"report last --html a/page", "a/page", false},
		{"export last --out b/rows", "b/rows", false},
		{"play tandem porter --out c", "c/decisions.jsonl", false},
		{"serve tandem --out d", "d/results.json", true},
	} {
		args := strings.Fields(c.command)
		forced := strings.Fields(c.command + " --force")
		if err := os.MkdirAll(c.file, 0o700); err != nil {
			t.Fatal(err)
		}
		s.fails(2, c.file+" is a folder", forced...)
		_ = os.Remove(c.file)
		s.write(c.file, "my prompt")
		s.fails(2, c.file+" exists already: choose another path, or pass --force", args...)
		if s.read(c.file) != "my prompt" {
			t.Errorf("%s changed the file", c.command)
		}
		if !c.slow && (s.run(forced...).status != 0 || s.read(c.file) == "my prompt") {
			t.Errorf("%s --force kept the file", c.command)
		}
		args[len(args)-1] = c.file + "/under"
		s.fails(2, "cannot write the output", args...)
	}
	if left, _ := filepath.Glob("?/.*"); len(left) > 0 {
		t.Errorf("left behind: %q", left)
	}
}

func TestPrintedJSONCannotActOnATerminal(t *testing.T) {
	s := newShell(t)
	const hostile, name = "\u009b2J\u202e\x7f", "p\u009b.md"
	s.withModel(func(modeltest.Call) modeltest.Reply {
		return modeltest.Reply{Text: `{"drive":[1,0],"note":"a` + hostile + `"}`}
	})
	s.write(name, "Walk "+hostile+" on.")
	for _, command := range []string{
		"play tandem " + name + " --set maxTicks=48 --json --out episode", "replay summary episode", "export last",
		"report last --json --prompts", "runs --json", "prompt tandem " + name + " --json",
	} {
		printed := s.ok(strings.Fields(command)...)
		if game.Printable(printed) != printed || !strings.Contains(printed, `\u009b`) {
			t.Errorf("%q prints %.300q", command, printed)
		}
	}
}

func TestPlayDoesNotHoldTheDecisionLogInMemory(t *testing.T) {
	s := newShell(t)
	done, peak := make(chan struct{}), make(chan uint64)
	liveBytes := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	before := liveBytes()
	go func() {
		for most := before; ; {
			select {
			case <-done:
				peak <- most - before
				return
			case <-time.After(20 * time.Millisecond):
				most = max(most, liveBytes())
			}
		}
	}()
	s.ok(strings.Fields("play tandem porter --out episode --set maxTicks=8000 --set turnTicks=1 " +
		"--set maxSeatForceMilliNewtons=1")...)
	close(done)
	if grown, log := <-peak, len(s.read("episode/decisions.jsonl")); grown > uint64(log) {
		t.Errorf("the heap grew by %d bytes for a log of %d", grown, log)
	}
}
