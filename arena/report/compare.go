package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cogarena/arena/schedule"
	"cogarena/internal/stats"
)

// shownContrasts is how many of the episodes that differ most a report names.
const shownContrasts = 3

// Comparison is the outcome of a paired test.
type Comparison struct {
	// Pairs is the number of seeds, on each of which A and B played from the same places.
	Pairs int `json:"pairs"`
	// Difference is B's score less A's.
	Difference stats.Estimate `json:"difference"`
	Gap        float64        `json:"gap"`
	Verdict    Verdict        `json:"verdict"`
	Winner     *string        `json:"winner"`
	Words      string         `json:"words"`
	Contrasts  []Contrast     `json:"differ_most"`
}

// Contrast is A and B in the same place on the same seed.
type Contrast struct {
	Seed    int64  `json:"seed"`
	Variant string `json:"variant"`
	// Seat is the first that they played.
	Seat int `json:"seat"`
	// Scores and Episodes are A's, then B's.
	Scores   [2]float64 `json:"scores"`
	Episodes [2]string  `json:"episodes"`
}

func (r *Report) compare(referee *Referee) {
	c := &Comparison{
		Pairs: len(r.rounds), Difference: referee.test.Estimate(), Gap: r.Schedule.Gap,
		Verdict: referee.verdict(), Contrasts: r.contrasts(),
	}
	if r.Withheld() != "" {
		// The difference would give away the score that is withheld.
		c.Verdict, c.Difference.Mean, c.Contrasts = Withheld, 0, []Contrast{}
	}
	switch c.Verdict {
	case ABetter:
		c.Winner = &r.Policies[0].Name
	case BBetter:
		c.Winner = &r.Policies[1].Name
	case Repeats, Withheld, TooFew:
		c.Difference.Low, c.Difference.High = -r.Schedule.Range(), r.Schedule.Range()
	}
	r.Comparison = c
	c.Words = r.verdictInWords(referee)
}

// HasDifference reports whether a comparison has a difference in score to show.
func (r *Report) HasDifference() bool {
	return r.Comparison != nil && r.Comparison.Pairs > 0 && r.Policies[0].Score() != nil &&
		r.Policies[1].Score() != nil &&
		len(r.run.Withdrawn) == 0
}

func (r *Report) verdictInWords(referee *Referee) string {
	c := r.Comparison
	a, b := r.subject(0), r.subject(1)
	where := strings.TrimSuffix(" "+r.SeatingInWords(), " ")
	end := "."
	if len(r.Company) == 0 && where != "" {
		end = ". Beside other policies it may be otherwise: --seating stranger tests that."
	}
	aNeeds, bNeeds := referee.leadsNeeded()
	leader, needs := b, bNeeds
	if c.Difference.Mean < 0 {
		leader, needs = a, aNeeds
	}
	switch {
	case c.Verdict == BBetter:
		return fmt.Sprintf("%s is better than %s, by about %s%s%s", b, a, r.Score(c.Difference.Mean), where, end)
	case c.Verdict == ABetter:
		return fmt.Sprintf("%s is better than %s, by about %s%s%s", a, b, r.Score(-c.Difference.Mean), where, end)
	case c.Verdict == NoGap:
		return fmt.Sprintf("There is nothing to choose between %s and %s%s: they differ by less than %s%s",
			a, b, where, r.Score(c.Gap), end)
	case c.Verdict == TooFew:
		return fmt.Sprintf("No verdict: too few episodes. A verdict needs at least %d pairs, and this run has %d.",
			leastDistinct, c.Pairs)
	case c.Verdict == Repeats:
		return fmt.Sprintf("No verdict: the outcomes repeat. The seed barely moves these policies, and %d pairs gave "+
			"only %s. The difference is exact for those games, but copies say nothing of others. "+
			"Vary the company with --with.", c.Pairs, Count(referee.differences.Distinct(), "distinct outcome"))
	case c.Verdict == Withheld && !r.HasDifference():
		return "No verdict: " + r.Withheld() + "."
	case c.Verdict == Withheld, c.Difference.Low > 0, c.Difference.High < 0:
		return fmt.Sprintf("No verdict: %s is ahead%s, but the fallback bot played more of its turns, "+
			"which may be worth %s. Make its replies usable, and compare again.", leader, where, r.Score(needs))
	}
	return fmt.Sprintf("No verdict: %d pairs%s cannot tell %s from %s, nor rule out a gap of %s. "+
		"More episodes would narrow the interval.", c.Pairs, where, a, b, r.Score(c.Gap))
}

// contrasts finds the episodes in which A and B differ most. A round lists them next to each other.
func (r *Report) contrasts() []Contrast {
	type candidate struct {
		first *schedule.Result
		a, b  float64
	}
	var candidates []candidate
	for _, round := range r.rounds {
		for place := 0; place < len(round.results); place += 2 {
			a, _ := round.score(round.results[place], 0)
			b, _ := round.score(round.results[place+1], 1)
			if a != b {
				candidates = append(candidates, candidate{round.results[place], a, b})
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int {
		return cmp.Compare(math.Abs(y.b-y.a), math.Abs(x.b-x.a))
	})
	candidates = slices.CompactFunc(candidates, func(x, y candidate) bool { return x.a == y.a && x.b == y.b })

	contrasts := []Contrast{}
	for _, c := range candidates[:min(len(candidates), shownContrasts)] {
		fixture := r.Schedule.Fixture(c.first.Index)
		contrasts = append(contrasts, Contrast{
			Seed: fixture.Seed, Variant: fixture.Variant, Seat: slices.Index(fixture.Lineup, 0),
			Scores:   [2]float64{c.a, c.b},
			Episodes: [2]string{r.EpisodeName(c.first.Index), r.EpisodeName(c.first.Index + 1)},
		})
	}
	return contrasts
}
