package episode

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"cogarena/game"
)

// decideTurn fills r.decisions for the requests that the game waits on, and starts any plans.
func (r *run) decideTurn(ctx context.Context, requests []game.Request) error {
	r.decisions = r.decisions[:0]
	var plans []game.Request
	var batch []*query
	for _, request := range requests {
		switch r.latestTurn = request.Turn; {
		case request.Kind == game.KindPlan:
			plans = append(plans, request)
		case r.isPast(request):
			decision, err := r.recall(request)
			if err != nil {
				return err
			}
			r.decisions = append(r.decisions, decision)
		case r.Seats[request.Seat].source(request.Kind) == game.FromBot:
			order := r.Match.BotOrder(request, r.botOf(request.Seat))
			r.decisions = append(r.decisions, game.Decision{Request: request, Order: order, Source: game.FromBot})
		default:
			query := r.newQuery(request)
			query.place = len(r.decisions)
			batch = append(batch, query)
			r.decisions = append(r.decisions, game.Decision{})
		}
	}
	r.startPlans(ctx, plans)
	if err := r.askBatch(ctx, batch); err != nil {
		return err
	}
	r.logTurn(batch)
	return nil
}

func (r *run) isPast(request game.Request) bool { return r.Past != nil && request.Turn < r.Resume }

// recall repeats a recorded decision. The bot that would have been consulted
// still is, so that its memory is right when play goes on.
func (r *run) recall(request game.Request) (game.Decision, error) {
	decision, recorded := r.Past.Recorded(request)
	if !recorded {
		return decision, fmt.Errorf("the replay holds no %s for seat %d in turn %d", request.Kind, request.Seat, request.Turn)
	}
	if decision.Source == game.FromFallback {
		r.Match.BotOrder(request, r.Info.Fallback)
	} else if r.Seats[request.Seat].source(request.Kind) == game.FromBot {
		r.Match.BotOrder(request, r.botOf(request.Seat))
	}
	return decision, nil
}

// askBatch puts the queries to their deciders in parallel, and has the fallback bot stand in for those that fail.
func (r *run) askBatch(ctx context.Context, batch []*query) (err error) {
	if len(batch) == 0 {
		return nil
	}
	r.unlocked(func() {
		r.keepSpacing(ctx, batch)
		group, ctx := errgroup.WithContext(ctx)
		for _, query := range batch {
			group.Go(func() error { return r.ask(ctx, query) })
		}
		err = group.Wait()
	})
	if err != nil {
		return err
	}
	for _, query := range batch {
		r.keepOrRepeat(query)
		if query.Source == game.FromFallback {
			// A replay does not say which orders were repeated, so the bot sees them all, as it will in a fork.
			order := r.Match.BotOrder(query.Request, r.Info.Fallback)
			if !query.repeated {
				query.Order = order
			}
		}
		r.decisions[query.place] = query.Decision
	}
	return nil
}

// keepSpacing waits before a batch that will call somebody. The wait is not charged to the turn.
func (r *run) keepSpacing(ctx context.Context, batch []*query) {
	for _, query := range batch {
		if r.clocked() && query.Kind == game.KindOrder && len(query.Failures) == 0 {
			select {
			case <-time.After(time.Until(r.calls.latest().Add(r.Terms.Timing.Spacing))):
			case <-ctx.Done():
			}
			return
		}
	}
}

func (r *run) logTurn(batch []*query) {
	if r.Log == nil && len(batch) == 0 {
		return
	}
	for place, decision := range r.decisions {
		switch {
		case decision.Kind == game.KindAction:
			// The replay holds every action, and there is nothing private about one.
		case len(batch) > 0 && batch[0].place == place:
			r.account(batch[0])
			batch = batch[1:]
		case r.Log != nil:
			r.Log(r.entry(&query{Decision: decision, question: r.Match.Ask(decision.Request)}))
		}
	}
}
