package cli

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"cogarena/analysis"
	"cogarena/model/modeltest"
)

func TestReviewOfABareReplay(t *testing.T) {
	s := newShell(t)
	s.ok("play", "lantern", "warden", "moth", "--variant", "certification", "--seed", "3", "--out", "out")
	s.write("league replay", s.read("out/replay"))
	var review struct {
		Side     string
		Score    float64
		Curve    []map[string]float64
		Mistakes []map[string]any
	}
	err := json.Unmarshal([]byte(s.ok("review", "league replay", "--seat", "owl-2", "--json")), &review)
	if err != nil {
		t.Fatal(err)
	}
	if review.Side != "Owl" || review.Curve[len(review.Curve)-1]["value"] != review.Score || len(review.Mistakes) == 0 {
		t.Fatalf("%+v", review)
	}
	for _, key := range []string{"turn", "seat", "loss", "played", "better", "why"} {
		if value, found := review.Mistakes[0][key]; !found || value == "" {
			t.Errorf("the worst mistake has no %s: %v", key, review.Mistakes[0])
		}
	}
	s.contains(s.ok("review", "league replay", "--seat", "1"), "Owl scored", "█", "↑1", "knew", "better",
		"cogarena view 'league replay' --tick", "warden played Moth-1")
	s.contains(s.ok("review", "out", "--seat", "Owl"), "Owl scored")
	s.fails(2, "1 (Owl-1)", "review", "out", "--seat", "6")
	s.fails(2, "no episode or replay", "review", "missing")
	s.fails(2, "--worst", "review", "out", "--worst", "-1")
}

func TestReviewOfARunIsKeptForItsReport(t *testing.T) {
	s := newShell(t)
	s.contains(s.ok("compare", "lantern", "moth", "warden", "--variant", "certification", "--seeds", "1..6"),
		"Find where A and B differ: cogarena review 1")
	s.contains(s.ok("review", "1", "--episodes", "4"), "the first 4 of 12 episodes", "A: moth", "By kind",
		"cogarena review 1 --episodes 12")
	s.fails(2, "--seat is for one episode", "review", "1", "--seat", "0")

	// All that is kept counts, even when less is asked for.
	var run analysis.Run
	if err := json.Unmarshal([]byte(s.ok("review", "1", "--episodes", "1", "--json")), &run); err != nil {
		t.Fatal(err)
	}
	if run.Episodes != 4 || len(run.Policies) != 2 || len(run.Comparison.Largest) == 0 {
		t.Fatalf("%+v", run)
	}
	for _, p := range run.Policies {
		rest := p.Loss
		for _, kind := range p.Kinds {
			rest -= kind.Loss
		}
		if math.Abs(rest)+math.Abs(p.Expected-p.Loss-p.TeamMates-p.Luck-p.Unplayed-p.Score) > 1e-9 {
			t.Errorf("the losses do not add up: %+v", p)
		}
	}
	words := strings.Join(strings.Fields(s.ok("report", "1")), " ")
	s.contains(words, "by a review of the first 4", run.Comparison.Largest[0])
	s.ok("report", "1", "--html", "page.html")
	s.contains(s.read("page.html"), "Where the points went", "<circle")
}

func TestTheCurveFitsAnyLength(t *testing.T) {
	for _, turns := range []int{1, 2, 45, 91, 5000} {
		review := &analysis.Review{MaxScore: 1}
		for turn := range turns {
			review.Curve = append(review.Curve, analysis.Value{Turn: turn, Value: 1 - float64(turn+1)/float64(turns)})
		}
		drawing := drawCurve(review, []analysis.Mistake{{Turn: turns - 1}})
		for line := range strings.Lines(drawing) {
			if len([]rune(line)) > proseWidth+len("5000") {
				t.Errorf("%d turns make a line too long: %s", turns, line)
			}
		}
		if !strings.Contains(drawing, "↑1") || !strings.Contains(drawing, "▁\n") {
			t.Errorf("%d turns:\n%s", turns, drawing)
		}
	}
}

func TestAReviewDoesNotCreditAPolicyWithTheFallbackBotsPlay(t *testing.T) {
	s := newShell(t)
	s.withModel(modeltest.Saying("no order here"))
	s.write("p.md", "Carry it.")
	s.run("eval", "tandem", "p.md", "--variant", "certification", "--seeds", "1..3")
	s.fails(1, "withheld", "review", "1")
	s.run("play", "tandem", "p.md", "--variant", "certification", "--seed", "1", "--out", "out")
	s.contains(s.ok("review", "out", "--json"), "gave no usable order")
}
