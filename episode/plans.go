package episode

import (
	"context"
	"slices"
	"time"

	"cogarena/game"
)

// startPlans asks for the open turn's plans in the background, or lets the requests lapse.
func (r *run) startPlans(ctx context.Context) {
	requests := r.planRequests()
	if len(requests) == 0 || !r.readyForPlans() {
		return
	}
	for _, request := range requests {
		if r.follows(request) || r.hasPlan(request) || r.seats[request.Seat].playsBot(request.Kind) {
			continue
		}
		q := r.newQuery(request)
		if len(q.Failures) > 0 {
			r.deliverAsked(q)
			continue
		}
		if !r.clocked() && q.Tick > 0 {
			q.Due = q.Tick + r.timing.PlanDelay
		}
		r.plansBegan = time.Now()
		q.settled = make(chan error, 1)
		r.asked = append(r.asked, q)
		r.planners.Go(func() { q.settled <- r.ask(ctx, q) })
	}
}

// startPlansEarly asks for the coming tick's plans before it is shown, if any seat's player calls its own model. Such
// a player wants its first plan before its first observation. Requests that cannot start yet keep their usual chance.
func (r *run) startPlansEarly(ctx context.Context) error {
	if !r.relays {
		return nil
	}
	r.open()
	if len(r.planRequests()) == 0 || !r.readyForPlans() || !r.inPart() {
		return nil
	}
	if err := r.recall(); err != nil {
		return err
	}
	r.startPlans(ctx)
	r.requests = r.requests[:len(r.decisions)]
	r.deliverDuePlans(r.spec.Observer)
	return r.collectPlans(ctx)
}

func (r *run) readyForPlans() bool {
	switch {
	case len(r.asked) > 0:
		return false
	case r.clocked() && r.match.Tick() > 0:
		return !r.awaitsPlans() && time.Since(r.plansBegan) >= r.timing.Spacing
	}
	return r.ReadyForPlans()
}

// ReadyForPlans reports whether the pending requests for plans are put to models when no clock runs. They lapse while
// earlier plans are on their way, and if they would be due after the end.
func (e *Episode) ReadyForPlans() bool {
	tick := e.match.Tick()
	return !e.awaitsPlans() && (tick == 0 || tick+e.terms.Timing.PlanDelay < e.terms.Ticks)
}

func (e *Episode) awaitsPlans() bool {
	return slices.ContainsFunc(e.plans, func(plan game.Decision) bool { return plan.Tick < e.match.Tick() })
}

// collectPlans delivers, by the hosted clock, the plans that have arrived. Otherwise it waits for those that are due.
// Plans that were asked for before play are always waited for.
func (r *run) collectPlans(ctx context.Context) error {
	waiting := r.asked[:0]
	for _, q := range r.asked {
		if q.Due > r.match.Tick() || r.clocked() && q.Tick > 0 && len(q.settled) == 0 {
			waiting = append(waiting, q)
			continue
		}
		var err error
		r.unlocked(func() { err = <-q.settled })
		if err != nil {
			return err
		}
		// A call that the host's own stop cut short is no failure of the seat's.
		if q.Order != nil || ctx.Err() == nil {
			r.deliverAsked(q)
		}
	}
	r.asked = waiting
	return nil
}

func (r *run) deliverAsked(q *query) {
	r.keepOrRepeat(q)
	r.deliver(q.Decision, r.spec.Observer)
	r.account(q)
}
