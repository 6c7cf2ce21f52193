package runner

import (
	"context"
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
	*Runner
	// longest is, by case, the most turns that models were asked in a finished episode.
	longest map[int]int
	// buying holds the episodes in play that have replies to buy, each with how many it had bought before.
	buying map[int]int
	// paid is the run's spending, as it was read when the meter had counted readAt calls.
	paid   store.Spending
	readAt int64
}

func (b *budget) started(a Assignment) {
	if bought, mustBuy := b.bought(a); mustBuy {
		b.buying[a.Index] = bought
	}
}

// bought counts the replies that the run bought for an episode before it was stopped. An episode with replies of
// another run is taken to be cached whole.
func (b *budget) bought(a Assignment) (replies int, mustBuy bool) {
	for _, reply := range a.Known {
		if reply.Payer != b.Run.UID {
			return 0, false
		}
		if !reply.Unanswered {
			replies++
		}
	}
	return replies, a.Key != ""
}

// readSpending keeps b.paid up to date under a limit on cost. That reads every reply, so it waits for a tenth more.
func (b *budget) readSpending(ctx context.Context) (err error) {
	calls := b.Meter.Spent().Calls
	if b.Run.Limit.Cost < spend.Unlimited.Cost && (b.paid == nil || calls > b.readAt+b.readAt/10) {
		b.readAt = calls
		b.paid, err = b.Store.Spent(ctx, b.Run)
	}
	return err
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
	sort := b.Run.Schedule.Case(result.Index)
	b.longest[sort] = max(b.longest[sort], turns)
}

// admit returns nil if a round can be paid for.
func (b *budget) admit(ctx context.Context, round []Assignment) error {
	if err := b.readSpending(ctx); err != nil {
		return err
	}
	var need spend.Amount
	for _, a := range round {
		if bought, mustBuy := b.bought(a); mustBuy {
			need = need.Plus(b.remaining(a.Index, bought))
		}
	}
	if need.Calls == 0 {
		return nil
	}
	// The last call too must be able to set aside the most that it could cost.
	need.Cost += max(b.Estimate.Call.Cost, b.paid.Total().Dearest)
	all := need
	for index, bought := range b.buying {
		all = all.Plus(b.remaining(index, bought))
	}
	if all.Within(b.Meter.Left()) {
		return nil
	}
	words := report.Count(int(need.Calls), "call")
	if need.Cost > 0 {
		words += " and " + spend.Dollars(need.Cost)
	}
	return fmt.Errorf("%w: the next seed needs about %s", spend.ErrLimit, words)
}

// remaining is what an episode is expected to need from here on.
func (b *budget) remaining(index, bought int) spend.Amount {
	s := b.Run.Schedule
	rehearsed, turns := b.Estimate.Cases[s.Case(index)], b.longest[s.Case(index)]
	prompts := slices.DeleteFunc(slices.Clone(s.Lineup(index)), func(policy int) bool {
		return !s.Policies[policy].IsPrompt() && b.paid[policy].Calls == 0
	})
	switch {
	case turns > 0:
	case len(b.buying) == 0:
		turns = int(rehearsed.Calls)
	default:
		// Until one has ended, an episode that is started beside others is taken to run its full length.
		turns = len(prompts) * s.MaxTurns
	}
	// Each policy has its own price: the run's average would be that of whichever model answers fastest.
	call := spend.Amount{Calls: 1}
	for _, policy := range prompts {
		cost := costPerCall(rehearsed)
		if paid := b.paid[policy]; paid.Calls > 0 {
			cost = costMargin * costPerCall(paid.Amount)
		}
		call.Cost += cost / float64(len(prompts))
	}
	perTurn := b.monitor.callsPerTurn()
	made := max(float64(b.monitor.turnsPlayed(index))*perTurn, float64(bought))
	return call.Times(max(float64(turns)*perTurn-made, 0))
}

func costPerCall(a spend.Amount) float64 { return a.Cost / float64(max(a.Calls, 1)) }
