package episode

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"cogarena/game"
)

// decideTurn makes the decisions that the game waits on, and starts any plans.
func (r *run) decideTurn(ctx context.Context) error {
	if err := r.recall(); err != nil {
		return err
	}
	r.consultBots()
	var batch []*query
	skipped := !r.inPart()
	for place := range r.decisions {
		decision := &r.decisions[place]
		switch {
		case decision.Source != "":
		case skipped && r.seats[decision.Seat].source(decision.Kind) == game.FromModel:
			decision.Order, decision.Source = r.match.BotOrder(decision.Request, r.info.Fallback), game.FromBot
		default:
			q := r.newQuery(decision.Request)
			q.place = place
			batch = append(batch, q)
		}
	}
	if !skipped {
		r.startPlans(ctx)
	}
	r.deliverDuePlans(r.spec.Observer)
	if err := r.askBatch(ctx, batch); err != nil {
		return err
	}
	r.logTurn(batch)
	return nil
}

// askBatch puts the queries to their models and players in parallel, and finds an order for each that fails.
func (r *run) askBatch(ctx context.Context, batch []*query) (err error) {
	if len(batch) == 0 {
		return nil
	}
	r.unlocked(func() { err = r.askInParallel(ctx, batch) })
	if err != nil {
		return err
	}
	for _, q := range batch {
		r.keepOrRepeat(q)
		if q.Source == game.FromFallback {
			// A replay does not say which orders were repeated, so the bot sees them all, as it will in a fork.
			order := r.match.BotOrder(q.Request, r.info.Fallback)
			if !q.repeated {
				q.Order = order
			}
		}
		r.decisions[q.place] = q.Decision
	}
	return nil
}

func (r *run) askInParallel(ctx context.Context, batch []*query) error {
	if r.clocked() && slices.ContainsFunc(batch, (*query).willCall) {
		// This wait is not charged to the turn.
		sleep(ctx, time.Until(r.calls.latest().Add(r.timing.Spacing)))
	}
	turnEnd := time.Now().Add(r.timing.Turn)
	group, groupCtx := errgroup.WithContext(ctx)
	for _, q := range batch {
		group.Go(func() error { return r.ask(groupCtx, q) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if r.clocked() && slices.ContainsFunc(batch, (*query).metOutage) {
		// Calls that fail at once would use up all the match's turns before the provider was back. So the turn takes
		// its full time, as if they had timed out, but leaves enough to finish the match.
		sleep(ctx, min(time.Until(turnEnd), r.timeLeft()-r.timing.Turn))
	}
	return nil
}

func (r *run) logTurn(batch []*query) {
	if r.spec.Log == nil && len(batch) == 0 {
		return
	}
	for place, decision := range r.decisions {
		asked := len(batch) > 0 && batch[0].place == place
		switch {
		case decision.Kind == game.KindAction:
			// The replay holds every action, and there is nothing private about one.
		case asked:
			r.account(batch[0])
		case r.spec.Log != nil:
			r.spec.Log(r.entry(&query{Decision: decision, question: r.match.Ask(decision.Request)}))
		}
		if asked {
			batch = batch[1:]
		}
	}
}
