package report

import (
	"slices"

	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/internal/stats"
)

const (
	// leastDecided is the share of its turns that a model must decide, or its score is the fallback bot's.
	leastDecided = 0.9
	// A comparison gives up on a model that is under hopelessShare after hopelessTurns.
	hopelessShare, hopelessTurns = 0.5, 100

	// leastDistinct is how many different outcomes a verdict must rest on, and
	// copyPatience how many rounds a comparison waits for them.
	leastDistinct, copyPatience = 5, 30
)

// Verdict is how a comparison came out.
type Verdict string

// The verdicts.
const (
	ABetter      Verdict = "a_better"
	BBetter      Verdict = "b_better"
	NoGap        Verdict = "no_gap"
	Inconclusive Verdict = "inconclusive"
	TooFew       Verdict = "too_few_episodes"
	Repeats      Verdict = "outcomes_repeat"
	Withheld     Verdict = "withheld"
)

// Referee takes a run's rounds in planned order, and says when a comparison has
// seen enough. Playing and reporting both go through it, so they agree on where the run ends.
type Referee struct {
	plan        *schedule.Schedule
	test        *stats.Sequential
	differences stats.Sample
	tallies     [2]episode.Tally
	settled     bool
}

// NewReferee returns a referee that, unless the plan is a comparison, is never settled.
func NewReferee(p *schedule.Schedule) *Referee {
	return &Referee{plan: p, test: stats.NewSequential(p.MaxScore)}
}

// Take adds a complete round.
func (r *Referee) Take(results []*schedule.Result) {
	if r.plan.Kind != schedule.Compare {
		return
	}
	round := round{r.plan, results}
	a, b := round.part(0, anyLineup), round.part(1, anyLineup)
	r.test.Add(b.score - a.score)
	r.differences.Add(b.score-a.score, 31*a.fingerprint+b.fingerprint)
	for entrant := range r.tallies {
		round.addTallies(&r.tallies[entrant], entrant)
	}

	hopeless := slices.ContainsFunc(r.tallies[:], func(t episode.Tally) bool { return t.Turns >= hopelessTurns && decidedShare(t) < hopelessShare })
	switch verdict := r.byScore(); verdict {
	case Repeats:
		r.settled = hopeless || r.differences.Size() >= copyPatience
	default:
		r.settled = hopeless || verdict != Inconclusive && verdict != TooFew
	}
}

// Settled reports whether more rounds would be of no use.
func (r *Referee) Settled() bool { return r.settled }

func (r *Referee) verdict() Verdict {
	if slices.ContainsFunc(r.tallies[:], leansOnFallback) {
		return Withheld
	}
	return r.byScore()
}

func (r *Referee) byScore() Verdict {
	switch e := r.test.Estimate(); {
	case r.differences.Size() < leastDistinct:
		return TooFew
	case r.differences.Distinct() < leastDistinct:
		return Repeats
	case e.Low > 0:
		return BBetter
	case e.High < 0:
		return ABetter
	case -r.plan.Gap < e.Low && e.High < r.plan.Gap:
		return NoGap
	}
	return Inconclusive
}

func decidedShare(t episode.Tally) float64 {
	if t.Turns == 0 {
		return 1
	}
	return float64(t.Decided) / float64(t.Turns)
}

func leansOnFallback(t episode.Tally) bool { return decidedShare(t) < leastDecided }
