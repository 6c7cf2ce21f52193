package episode

import (
	"context"
	"time"

	"cogarena/game"
)

// startPlans asks for plans in the background, or lets the requests lapse.
func (r *run) startPlans(ctx context.Context, requests []game.Request) {
	if len(requests) == 0 || len(r.plans) > 0 {
		return
	}
	if r.isPast(requests[0]) {
		r.recallPlans(requests)
		return
	}
	if !r.timeForPlans() {
		return
	}
	for _, request := range requests {
		plan := r.newQuery(request)
		if len(plan.Failures) > 0 {
			r.land(plan)
			continue
		}
		r.plansBegan = time.Now()
		plan.settled = make(chan error, 1)
		r.plans = append(r.plans, plan)
		r.planners.Go(func() { plan.settled <- r.ask(ctx, plan) })
	}
}

// recallPlans repeats the recorded plans, so that a seat goes on with the one that it had.
func (r *run) recallPlans(requests []game.Request) {
	for _, request := range requests {
		if decision, recorded := r.Past.Recorded(request); recorded {
			plan := &query{Decision: decision, settled: make(chan error, 1)}
			plan.settled <- nil
			r.plans = append(r.plans, plan)
		}
	}
}

func (r *run) timeForPlans() bool {
	if r.clocked() {
		return time.Since(r.plansBegan) >= r.Terms.Timing.Spacing
	}
	// A plan that cannot land is not worth paying for.
	return r.Match.Tick()+r.Terms.Timing.PlanDelay < r.Terms.Ticks
}

// landPlans delivers the plans that are due: by the hosted clock those that
// have arrived, and otherwise those asked PlanDelay ticks ago, however long they take.
func (r *run) landPlans() error {
	waiting := r.plans[:0]
	for _, plan := range r.plans {
		due := r.Match.Tick() >= plan.Tick+r.Terms.Timing.PlanDelay
		if r.clocked() {
			due = len(plan.settled) > 0
		}
		if !due {
			waiting = append(waiting, plan)
			continue
		}
		var err error
		if r.unlocked(func() { err = <-plan.settled }); err != nil {
			return err
		}
		r.land(plan)
	}
	r.plans = waiting
	return nil
}

func (r *run) land(plan *query) {
	r.keepOrRepeat(plan)
	r.Match.(game.PlanReceiver).DeliverPlan(plan.Decision)
	r.Observer.PlanDelivered(plan.Decision)
	if !r.isPast(plan.Request) {
		r.account(plan)
	}
}
