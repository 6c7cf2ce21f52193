package report

import (
	"cmp"
	"math"
	"slices"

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

	// Wins, Losses and Ties count the pairs from B's side. MoreOften is "a" or "b" once it is known which wins more.
	Wins      int     `json:"wins"`
	Losses    int     `json:"losses"`
	Ties      int     `json:"ties"`
	MoreOften *string `json:"more_often"`
	// Noise is the standard deviation of a pair's difference.
	Noise float64 `json:"noise"`
	// Measures and Parts are B less A in each. They are clues, not verdicts.
	Measures map[string]stats.Estimate `json:"measures"`
	Parts    map[string]stats.Estimate `json:"parts,omitempty"`
	// More is set for a comparison with no verdict that more pairs are likely to settle.
	More *More `json:"more,omitempty"`
}

// More is roughly what it would take to reach a verdict, if the differences go on as they have.
type More struct {
	For   Verdict  `json:"for"`
	Pairs int      `json:"pairs"`
	Calls int64    `json:"calls"`
	Cost  *float64 `json:"cost"`
}

// Contrast is A and B in the same place on the same seed.
type Contrast struct {
	Seed    int64  `json:"seed"`
	Variant string `json:"variant"`
	// Seat is the first that they played.
	Seat int    `json:"seat"`
	Part string `json:"part,omitempty"`
	// Scores and Episodes are A's, then B's.
	Scores   [2]float64 `json:"scores"`
	Episodes [2]string  `json:"episodes"`
}

func (r *Report) compare(referee *Referee) {
	c := &Comparison{
		Pairs: len(r.rounds), Difference: referee.test.Estimate(), Gap: referee.gap(),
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
	if r.HasDifference() {
		c.Wins, c.Losses, c.Ties = referee.wins, referee.losses, c.Pairs-referee.wins-referee.losses
		c.Noise = referee.differences.Deviation()
	}
	if side := referee.moreOften(); side != "" && r.HasDifference() {
		c.MoreOften = &side
	}
	// It takes two pairs to see any noise.
	if c.Verdict == Inconclusive || c.Verdict == TooFew && c.Pairs >= 2 {
		c.More = r.more(referee)
	}
	r.clues(c)
	c.Words = r.verdictInWords(referee)
}

// HasDifference reports whether a comparison has a difference in score to show.
func (r *Report) HasDifference() bool {
	return r.Kind == schedule.Compare && r.Comparison.Pairs > 0 && r.Policies[0].Score() != nil &&
		r.Policies[1].Score() != nil &&
		len(r.run.Withdrawn) == 0
}

// more forecasts the nearer of the two ways in which a comparison could yet be settled.
func (r *Report) more(referee *Referee) *More {
	c := r.Comparison
	more := &More{For: BBetter, Pairs: referee.test.Forecast(c.Difference.Mean, c.Noise)}
	if c.Difference.Mean < 0 {
		more.For = ABetter
	}
	if pairs := referee.test.ForecastWithin(c.Gap, c.Difference.Mean, c.Noise); pairs > 0 &&
		(more.Pairs == 0 || pairs < more.Pairs) {
		more.For, more.Pairs = NoGap, pairs
	}
	if more.Pairs == 0 {
		return nil
	}
	more.Pairs = max(more.Pairs, leastDistinct-c.Pairs)
	// New seeds are not cached, so they cost what these would have in full.
	calls, share := 0, float64(more.Pairs)/float64(c.Pairs)
	for _, policy := range r.Policies {
		calls += policy.tally().Calls
	}
	more.Calls = int64(float64(calls) * share)
	if r.Cost != nil && r.Calls > 0 {
		more.Cost = new(*r.Cost / float64(r.Calls) * float64(more.Calls))
	}
	return more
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
			Seed: fixture.Seed, Variant: fixture.Variant, Part: fixture.Part, Seat: slices.Index(fixture.Lineup, 0),
			Scores:   [2]float64{c.a, c.b},
			Episodes: [2]string{r.EpisodeName(c.first.Index), r.EpisodeName(c.first.Index + 1)},
		})
	}
	return contrasts
}
