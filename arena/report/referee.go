package report

import (
	"slices"

	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/internal/stats"
)

// leastDistinct is how many different outcomes a verdict must rest on, and
// copyLimit how many rounds a comparison waits for them.
const leastDistinct, copyLimit = 5, 30

// evenOdds ends a comparison by wins once neither policy can be winning over 60% of the seeds that are not ties.
const evenOdds = 0.2

// gapOfSpan is the most that a gap which follows the scores may be, as a share of their span.
const gapOfSpan = 0.1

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
	schedule    *schedule.Schedule
	test        *stats.Sequential
	differences stats.Sample
	// signs tests the pairs that are not ties, as +1 for a win of B and -1 for a loss.
	signs        *stats.Sequential
	wins, losses int
	tallies      [2]episode.Tally
	// botCredits are summed over the rounds.
	botCredits [2]float64
	seen       scoreSpan
	settled    bool
}

// NewReferee returns a referee that, unless the schedule is a comparison's, is never settled.
func NewReferee(s *schedule.Schedule) *Referee {
	return &Referee{schedule: s, test: stats.NewSequential(s.Range()), signs: stats.NewSequential(1)}
}

// Take adds a complete round.
func (r *Referee) Take(results []*schedule.Result) {
	if r.schedule.Kind != schedule.Compare {
		return
	}
	round := round{r.schedule, results}
	a, b := round.part(0, anyLineup), round.part(1, anyLineup)
	r.seen.add(results)
	r.test.Add(b.score - a.score)
	r.differences.Add(b.score-a.score, 31*a.fingerprint+b.fingerprint)
	var credits [2]float64
	for entrant := range r.tallies {
		round.addTallies(&r.tallies[entrant], entrant)
		credits[entrant] = round.botCredit(entrant)
		r.botCredits[entrant] += credits[entrant]
	}
	if b.score-a.score > leadNeeded(credits[1], credits[0]) {
		r.wins++
		r.signs.Add(1)
	} else if a.score-b.score > leadNeeded(credits[0], credits[1]) {
		r.losses++
		r.signs.Add(-1)
	}
	r.settled = r.isSettled()
}

func (r *Referee) isSettled() bool {
	verdict, signs := r.byScore(), r.signs.Estimate()
	switch {
	case verdict == TooFew:
		return false
	case verdict == Repeats:
		return r.differences.Size() >= copyLimit
	case !r.schedule.ByWins:
		return verdict != Inconclusive
	case r.wins+r.losses == 0:
		return verdict == NoGap
	}
	return r.moreOften() != "" || -evenOdds < signs.Low && signs.High < evenOdds
}

// moreOften is "a" or "b" once it is known which scores higher on more seeds.
func (r *Referee) moreOften() string {
	switch signs := r.signs.Estimate(); {
	case r.differences.Distinct() < leastDistinct:
	case signs.Low > 0:
		return "b"
	case signs.High < 0:
		return "a"
	}
	return ""
}

// Settled reports whether more rounds would be of no use.
func (r *Referee) Settled() bool { return r.settled }

// LeastRounds is the fewest rounds in all after which the comparison could be settled, however they come out.
func (r *Referee) LeastRounds() int {
	taken, gap := r.differences.Size(), r.schedule.Gap
	winner := r.test.LeastToRuleOut(0)
	noGap := max(r.test.LeastToRuleOut(-gap), r.test.LeastToRuleOut(gap))
	if r.schedule.ByWins {
		winner = r.signs.LeastToRuleOut(0)
		noGap = min(noGap, max(r.signs.LeastToRuleOut(-evenOdds), r.signs.LeastToRuleOut(evenOdds)))
	}
	least := max(leastDistinct, taken+max(min(winner, noGap), 1))
	if r.differences.Distinct() < leastDistinct {
		return min(least, max(copyLimit, taken+1))
	}
	return least
}

func (r *Referee) verdict() Verdict {
	if slices.ContainsFunc(r.tallies[:], DecidedTooFew) {
		return Withheld
	}
	return r.byScore()
}

func (r *Referee) byScore() Verdict {
	e, gap := r.test.Estimate(), r.gap()
	aNeeds, bNeeds := r.leadsNeeded()
	switch {
	case r.differences.Size() < leastDistinct:
		return TooFew
	case r.differences.Distinct() < leastDistinct:
		return Repeats
	case e.Low > bNeeds:
		return BBetter
	case e.High < -aNeeds:
		return ABetter
	case -gap < e.Low && e.High < gap:
		return NoGap
	case e.Low > 0 && e.High <= bNeeds, e.High < 0 && e.Low >= -aNeeds:
		return Withheld
	}
	return Inconclusive
}

// gap is the least difference that matters. The interval holds at every moment, so the gap may depend on the scores.
func (r *Referee) gap() float64 {
	if r.schedule.GapFollowsScores && r.seen.width() > 0 {
		return min(r.schedule.Gap, gapOfSpan*r.seen.width())
	}
	return r.schedule.Gap
}

func (r *Referee) leadsNeeded() (a, b float64) {
	rounds := float64(max(r.differences.Size(), 1))
	return leadNeeded(r.botCredits[0], r.botCredits[1]) / rounds, leadNeeded(r.botCredits[1], r.botCredits[0]) / rounds
}
