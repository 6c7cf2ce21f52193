package analysis

import (
	"strings"
	"testing"
)

func TestASideThatBeatItsExpectationIsNotToldThatItLost(t *testing.T) {
	for _, lost := range []Lost{
		{Total: -0.1, Mistakes: 0.16, Leak: -0.48, Luck: 0.22},
		{Total: -0.1, Mistakes: 0.16, Leak: 0.3, Luck: -0.56},
	} {
		r := Review{MaxScore: 1, Lost: lost, Mistakes: []Mistake{{Turn: 4, Loss: 0.16}}}
		r.Verdict = r.verdict()
		if got := r.summary(); r.Verdict != Blunder || !strings.HasSuffix(got, "made up for all of it.") {
			t.Errorf("%+v: %s", lost, got)
		}
	}
}
