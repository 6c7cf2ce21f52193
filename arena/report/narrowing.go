package report

import (
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/stats"
)

// laterReadings is about how many are evenly spread, after the first few seeds.
const laterReadings = 15

// Reading is a run's main figure as it stood after some of its seeds.
type Reading struct {
	stats.Estimate
	Seeds, Episodes int
	// Paid is what those episodes cost, which leaves out the replies that they took from the cache.
	Paid spend.Amount
}

// Narrowing follows a comparison's difference, or the score of an eval's first policy, from the first seed to the
// last in the figures. It is empty for any other run, and for one whose figure has no interval.
func (r *Report) Narrowing() []Reading { return r.narrowing() }

func (r *Report) takeReadings() (readings []Reading) {
	var estimateAt func(seeds int) stats.Estimate
	switch {
	case r.HasInterval():
		estimateAt = func(seeds int) stats.Estimate { return r.differences[seeds-1] }
	case r.Kind == schedule.Eval && len(r.rounds) > 1 && r.Policies[0].Score() != nil:
		scores := &stats.Sample{}
		estimateAt = func(seeds int) stats.Estimate {
			for _, round := range r.rounds[scores.Size():seeds] {
				p := round.part(0, anyLineup)
				scores.Add(p.score, p.fingerprint)
			}
			return r.estimate(scores)
		}
	default:
		return nil
	}
	var now Reading
	next := 1
	for _, round := range r.rounds {
		now.Seeds, now.Episodes = now.Seeds+1, now.Episodes+len(round.results)
		now.Paid = now.Paid.Plus(r.paidFor(round))
		if now.Seeds == next || now.Seeds == len(r.rounds) {
			now.Estimate = estimateAt(now.Seeds)
			readings = append(readings, now)
			// An interval changes fastest at first, so the readings are closest there.
			next += 1 + min(next/4, len(r.rounds)/laterReadings)
		}
	}
	return readings
}

func (r *Report) paidFor(round round) (paid spend.Amount) {
	for _, result := range round.results {
		for seat, tally := range result.Tallies {
			paid.Calls += int64(tally.Calls - tally.Cached)
			if cost := r.costOf(round.lineup(result)[seat], tally); cost != nil {
				paid.Cost += *cost
			}
		}
	}
	return paid
}
