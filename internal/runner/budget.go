package runner

import (
	"fmt"
	"slices"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/store"
)

// costMargin allows for an episode whose calls are dearer than the average so far.
const costMargin = 1.05

// budget starts a round only if the money left would pay for it and for every episode in play. The meter keeps the
// limit; this keeps the limit from falling in the middle of episodes, which would then be paid for and not counted.
type budget struct {
	schedule *schedule.Schedule
	estimate Estimate
	meter    *spend.Meter
	monitor  *monitor
	// longest is, by case, the most turns that models were asked in a finished episode.
	longest map[int]int
	// buying holds the episodes in play that have replies to buy.
	buying map[int]bool
}

func (b *budget) started(a Assignment) {
	if mustBuy(a) {
		b.buying[a.Index] = true
	}
}

// mustBuy takes an episode with some replies known for one that is cached, or nearly paid for.
func mustBuy(a Assignment) bool {
	return a.Key != "" && !slices.ContainsFunc(a.Known, func(reply store.Reply) bool { return !reply.Unanswered })
}

func (b *budget) finished(result *schedule.Result) {
	if result.Tallies == nil {
		return
	}
	turns := 0
	for _, tally := range result.Tallies {
		if tally.Calls > 0 {
			turns += tally.Turns
		}
	}
	sort := b.schedule.Case(result.Index)
	b.longest[sort] = max(b.longest[sort], turns)
}

// admit returns nil if a round can be paid for.
func (b *budget) admit(round []Assignment) error {
	var need spend.Amount
	for _, a := range round {
		if mustBuy(a) {
			need = need.Plus(b.remaining(a.Index))
		}
	}
	if need.Calls == 0 {
		return nil
	}
	// The last call too must be able to set aside the most that it could cost.
	need.Cost += b.estimate.Call.Cost
	all := need
	for index := range b.buying {
		all = all.Plus(b.remaining(index))
	}
	if all.Within(b.meter.Left()) {
		return nil
	}
	words := report.Count(int(need.Calls), "call")
	if need.Cost > 0 {
		words += " and " + spend.Dollars(need.Cost)
	}
	return fmt.Errorf("%w: the next seed needs about %s", spend.ErrLimit, words)
}

// remaining is what an episode is expected to need from here on.
func (b *budget) remaining(index int) spend.Amount {
	rehearsed, turns := b.estimate.Cases[b.schedule.Case(index)], b.longest[b.schedule.Case(index)]
	switch {
	case turns > 0:
	case len(b.buying) == 0:
		turns = int(rehearsed.Calls)
	default:
		// Until one has ended, an episode that is started beside others is taken to run its full length.
		for _, policy := range b.schedule.Lineup(index) {
			if b.schedule.Policies[policy].IsPrompt() {
				turns += b.schedule.MaxTurns
			}
		}
	}
	call := spend.Amount{Calls: 1, Cost: costPerCall(rehearsed)}
	if actual, expected := costPerCall(b.meter.Spent()), costPerCall(b.estimate.Total); actual > 0 && expected > 0 {
		call.Cost *= costMargin * actual / expected
	}
	return call.Times(float64(max(turns-b.monitor.turnsPlayed(index), 0)) * b.monitor.callsPerTurn())
}

func costPerCall(a spend.Amount) float64 { return a.Cost / float64(max(a.Calls, 1)) }
