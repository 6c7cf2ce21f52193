package cli

import (
	"os"
	"strings"
	"testing"

	"cogarena/internal/standin"
	"cogarena/model/modeltest"
)

func TestImproveWritesOnlyAConfirmedPrompt(t *testing.T) {
	s, player := newShell(t), (&standin.Model{}).Script()
	better := "<img src=x>\x1b[2J\n" + standin.Graded("cooking", 0).Strategy()
	proposal := standin.Graded("cooking", 0.9).Strategy() + "In other words."
	s.withModel(func(call modeltest.Call) modeltest.Reply {
		if call.Model == "coach" {
			return modeltest.Reply{Text: "planted-reason\n```\n" + proposal + "\n```"}
		}
		return player(call)
	})
	s.write("start.md", standin.Graded("cooking", 0.9).Strategy())
	const improve = "improve cooking start.md --model openai/m --coach openai/coach --variant cramped --set " +
		"max_steps=250 " +
		"--max-calls 1500 --out "
	s.fails(2, "exists already", strings.Fields(improve+"start.md")...)
	s.contains(s.ok(strings.Fields(improve+"best.md")...), "No gain is confirmed", "it repeats candidate 1")
	if _, err := os.Stat("best.md"); err == nil {
		t.Error("a prompt was written with no gain")
	}

	proposal = better
	shown := s.ok(strings.Fields(improve + "best.md")...)
	s.contains(shown, "Candidate 1 is confirmed", "planted-reason", "+ Flaw: resting 0.000", "they are no")
	best := s.read("best.md")
	if best != s.ok("report", "last", "--candidate", "1") || strings.Contains(best+shown, "\x1b") {
		t.Errorf("best.md holds %q", best)
	}
	s.ok("report", "last", "--html", "shared.html")
	s.ok("report", "last", "--html", "own.html", "--prompts")
	shared, own := s.read("shared.html")+s.ok("report", "last", "--json"), s.read("own.html")
	if s.contains(own, "planted-reason", "&lt;img src=x&gt;"); strings.Contains(shared, "planted") ||
		strings.Contains(own, "<img") {
		t.Error("a shared report holds the coach's words, or a page has them as markup")
	}
	s.fails(2, "plays no episode itself", "review", "last")
}
