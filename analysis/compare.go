package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// largestShown is how many differences a comparison puts into words.
const largestShown = 3

// Comparison sets the second policy of a run, B, against the first, A. It gives clues, and no verdict.
type Comparison struct {
	// Words says in which phases B does better or worse.
	Words string `json:"words"`
	// Phases and Kinds come largest first.
	Phases []Difference `json:"phases"`
	Kinds  []Difference `json:"kinds"`
	// Largest puts the first few of Kinds into words.
	Largest []string `json:"largest"`
}

// Difference is how much less B lost than A in a group of turns.
type Difference struct {
	Group
	Gain float64 `json:"gain"`
	// Clear says that the gain is beyond the noise between seeds, at about 95%.
	Clear bool `json:"clear"`

	a, b Sum
}

// Compare fills in the run's Comparison.
func (r *Run) Compare() {
	a, b := r.Policies[0], r.Policies[1]
	c := &Comparison{Phases: r.differences(a.Phases, b.Phases), Kinds: r.differences(a.Kinds, b.Kinds)}
	c.Words, c.Largest = r.phasesInWords(c), []string{}
	for _, d := range c.Kinds[:min(len(c.Kinds), largestShown)] {
		c.Largest = append(c.Largest, r.kindInWords(d))
	}
	r.Comparison = c
}

func (r *Run) differences(a, b []Sum) []Difference {
	differences := []Difference{}
	for _, sum := range slices.Concat(a, b) {
		d := Difference{Group: sum.Group, a: Find(a, sum.Group), b: Find(b, sum.Group)}
		d.Gain = d.a.Loss - d.b.Loss
		var gains sample
		for _, round := range r.roundsWith(d.Phase) {
			gains = append(gains, d.a.byRound[round]-d.b.byRound[round])
		}
		d.Clear = math.Abs(gains.mean()) > gains.margin()
		if r.Matters(d.Gain) && !slices.ContainsFunc(differences, func(e Difference) bool {
			return e.Group == d.Group
		}) {
			differences = append(differences, d)
		}
	}
	slices.SortStableFunc(differences, func(d, e Difference) int {
		return cmp.Compare(math.Abs(e.Gain), math.Abs(d.Gain))
	})
	return differences
}

// roundsWith lists the rounds in which A or B played a phase. A round may be of only one part of the game.
func (r *Run) roundsWith(phase string) []int {
	rounds := map[int]float64{}
	for _, policy := range r.Policies {
		maps.Copy(rounds, Find(policy.Phases, Group{Phase: phase}).byRound)
	}
	return slices.Sorted(maps.Keys(rounds))
}

func (r *Run) phasesInWords(c *Comparison) string {
	var better, worse []string
	for _, d := range c.Phases {
		text := strings.TrimSpace(fmt.Sprintf("%s (%s)", inPhase(d.Phase), r.Signed(d.Gain)))
		switch {
		case !d.Clear:
		case d.Gain > 0:
			better = append(better, text)
		default:
			worse = append(worse, text)
		}
	}
	switch {
	case better != nil && worse != nil:
		return fmt.Sprintf("B plays better %s, and worse %s.", joinWords(better), joinWords(worse))
	case better != nil:
		return fmt.Sprintf("B plays better %s.", joinWords(better))
	case worse != nil:
		return fmt.Sprintf("B plays worse %s.", joinWords(worse))
	}
	return "In no phase do A and B differ by more than the noise."
}

func inPhase(phase string) string {
	if phase == "" {
		return ""
	}
	return "in the " + phase + " phase"
}

func (r *Run) kindInWords(d Difference) string {
	amount := r.Points(d.Gain) + " less"
	if d.Gain < 0 {
		amount = r.Points(-d.Gain) + " more"
	}
	text := fmt.Sprintf("B loses %s %s by orders with no plain fault", amount, inPhase(d.Phase))
	if d.Kind != "" {
		text = fmt.Sprintf("B loses %s %s to %q, on %s of its turns against A's %s",
			amount, inPhase(d.Phase), d.Kind, Percent(d.b.Share), Percent(d.a.Share))
	}
	if !d.Clear {
		text += " (within the noise)"
	}
	return strings.Join(strings.Fields(text), " ") + "."
}

// Percent writes a share of turns.
func Percent(share float64) string {
	if share > 0 && share < 0.095 {
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}
