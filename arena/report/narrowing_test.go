package report

import (
	"testing"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/episode"
)

func TestTheNarrowingEndsAtTheReportsFigureAndCountsOnlyWhatWasPaid(t *testing.T) {
	for _, kind := range []schedule.Kind{schedule.Eval, schedule.Compare} {
		run, results := simulate(t, kind, []string{"a", "b"}, 200, 1000, func(first, _ string, seed int64) float64 {
			return float64((seed*seed+int64(first[0])*seed)%97) / 97
		})
		run.Sources.Build = "this"
		for _, result := range results {
			result.Tallies = []episode.Tally{{Turns: 3, Decided: 3, Calls: 3, Cached: 1, Cost: 0.25}, {}}
		}
		r := Build(run, results, nil)
		readings := r.Narrowing()
		first, last := readings[0], readings[len(readings)-1]
		want := r.Policies[0].Estimate
		if kind == schedule.Compare {
			want = r.Comparison.Difference
		}
		paid := spend.Amount{Calls: 2 * int64(r.Episodes), Cost: 0.25 * float64(r.Episodes)}
		if last.Estimate != want || last.Paid != paid || last.High-last.Low > (first.High-first.Low)/4 {
			t.Errorf("%s goes from %+v to %+v, and should end at %+v for %+v", kind, first, last, want, paid)
		}
	}
}
