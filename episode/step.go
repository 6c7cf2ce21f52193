package episode

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"cogarena/game"
)

// Pending plays on to the next turn that asks anything, unless one is open, and lists its requests. The list is empty
// once the match is over, and is valid until the next Step.
func (e *Episode) Pending() []game.Request {
	if len(e.requests) == 0 {
		e.playToTurn()
	}
	return e.requests
}

func (e *Episode) playToTurn() {
	for len(e.requests) == 0 && !e.match.Over() {
		e.deliverDuePlans(NoObserver{})
		e.open()
		if len(e.requests) == 0 {
			e.answer()
			e.advance(math.MaxInt32)
		}
	}
}

// Over reports whether nothing more is pending.
func (e *Episode) Over() bool { return len(e.Pending()) == 0 }

// Give decides a pending request, as a player would. The order must be the game's own, from Question.Read or a bot.
// A nil one leaves an action undone, or is a failed plan. A plan takes effect after Timing.PlanDelay ticks.
func (e *Episode) Give(request game.Request, order game.Order) error {
	index := slices.Index(e.Pending(), request)
	switch {
	case index < 0:
		return fmt.Errorf("%s is not pending", describe(request))
	case request.Kind == game.KindOrder && order == nil:
		return fmt.Errorf("%s cannot be left out", describe(request))
	case request.Kind == game.KindPlan:
		e.addPlan(game.Decision{Request: request, Order: order, Source: game.FromPlayer})
	default:
		// Plans come last among the requests, so the others have the places of their decisions.
		e.decisions[index].Order, e.decisions[index].Source = order, game.FromPlayer
	}
	return nil
}

// GiveAfter is Give for an order or a plan that follows failed attempts, which are recorded. If the order is nil they
// all failed: the fallback bot then gives the order, and a plan is cleared, as on a server.
func (e *Episode) GiveAfter(request game.Request, order game.Order, failures []game.Failure) error {
	source := game.FromPlayer
	if order == nil {
		source = game.FromFallback
	}
	index := slices.Index(e.Pending(), request)
	switch {
	case index < 0 || request.Kind == game.KindAction:
		return fmt.Errorf("%s is not a pending order or plan", describe(request))
	case request.Kind == game.KindOrder:
		e.decisions[index] = game.Decision{Request: request, Order: order, Source: source, Failures: failures}
	default:
		e.addPlan(game.Decision{Request: request, Order: order, Source: source, Failures: failures})
	}
	return nil
}

func (e *Episode) addPlan(plan game.Decision) {
	plan.Due = plan.Tick + e.terms.Timing.PlanDelay
	e.plans = slices.DeleteFunc(e.plans, func(other game.Decision) bool { return other.Request == plan.Request })
	e.plans = append(e.plans, plan)
}

// Step decides what is left of the pending turn, applies it, and runs its ticks. A request for a plan that was neither
// given nor recorded lapses. It returns the turn's orders and actions, which are valid until the next turn is opened
// by Pending, Over, Give or Step.
//
// Step calls no model or player: it is an error if the turn waits for one. After an error the turn is still pending.
func (e *Episode) Step() ([]game.Decision, error) {
	if e.Over() {
		return nil, errors.New("the episode is over")
	}
	if err := e.recall(); err != nil {
		return nil, err
	}
	for i := range e.decisions {
		if decision := &e.decisions[i]; decision.Source == "" && !e.seats[decision.Seat].playsBot(decision.Kind) {
			return nil, fmt.Errorf("%s was not given, and no bot plays the seat", describe(decision.Request))
		}
	}
	e.consultBots()
	e.deliverDuePlans(NoObserver{})
	e.answer()
	e.advance(math.MaxInt32)
	return e.decisions, nil
}

// Finish steps to the end of the match.
func (e *Episode) Finish() error {
	for !e.Over() {
		if _, err := e.Step(); err != nil {
			return err
		}
	}
	return nil
}

// open begins the coming tick, unless that has been done.
func (e *Episode) open() {
	if e.opened {
		return
	}
	e.opened = true
	e.requests, e.turn = e.match.Open()
	waited := len(e.requests)
	for waited > 0 && e.requests[waited-1].Kind == game.KindPlan {
		waited--
	}
	e.decisions = slices.Grow(e.decisions[:0], waited)[:waited]
	clear(e.decisions)
	for i := range e.decisions {
		e.decisions[i].Request = e.requests[i]
	}
	if len(e.requests) > 0 {
		e.latestTurn = e.requests[0].Turn
	}
}

func (e *Episode) planRequests() []game.Request { return e.requests[len(e.decisions):] }

func (e *Episode) follows(request game.Request) bool {
	seat := &e.seats[request.Seat]
	return e.past != nil && (request.Turn < seat.followsUntil || seat.repeats)
}

// recall takes the open requests' decisions from the replay, for the seats that follow it.
func (e *Episode) recall() error {
	if e.past == nil {
		return nil
	}
	// Nothing may be recalled unless all can be, or a policy that took over after the error would not get its turn.
	recalled := make([]game.Decision, 0, 8) // on the stack, for most games
	for _, decision := range e.decisions {
		switch request := decision.Request; {
		case decision.Source != "" || !e.follows(request):
		case request.Turn >= e.seats[request.Seat].followsUntil:
			decision = e.repeated(request)
		default:
			var recorded bool
			decision, recorded = e.past.Recorded(request)
			if !recorded {
				return fmt.Errorf("%s is %w", describe(request), ErrNotRecorded)
			}
		}
		recalled = append(recalled, decision)
	}
	copy(e.decisions, recalled)
	for _, request := range e.planRequests() {
		if !e.follows(request) && !e.isAmended(request) || e.hasPlan(request) {
			continue
		}
		if plan, recorded := e.past.Recorded(request); recorded {
			e.plans = append(e.plans, plan)
		}
	}
	return nil
}

func (e *Episode) hasPlan(request game.Request) bool {
	return slices.ContainsFunc(e.plans, func(plan game.Decision) bool { return plan.Request == request })
}

// consultBots shows each open request to the seat's bot, whose order stands if there is no other.
func (e *Episode) consultBots() {
	for i := range e.decisions {
		decision := &e.decisions[i]
		seat := &e.seats[decision.Seat]
		// The fallback bot must remember the recorded turns in which it stood in.
		if !seat.playsBot(decision.Kind) && decision.Source != game.FromFallback {
			continue
		}
		order := e.match.BotOrder(decision.Request, cmp.Or(seat.Bot, e.info.Fallback))
		if decision.Source == "" {
			decision.Order, decision.Source = order, game.FromBot
			if seat.repeats {
				decision.Source = game.FromFallback
			}
		} else if decision.Order == nil && decision.Kind == game.KindOrder {
			decision.Order = order
		}
	}
}

func (e *Episode) deliverDuePlans(observer Observer) {
	if len(e.plans) == 0 {
		return
	}
	waiting := e.plans[:0]
	for _, plan := range e.plans {
		if plan.Due > e.match.Tick() {
			waiting = append(waiting, plan)
			continue
		}
		e.deliver(plan, observer)
	}
	e.plans = waiting
}

func (e *Episode) deliver(plan game.Decision, observer Observer) {
	e.match.(game.PlanReceiver).DeliverPlan(plan)
	observer.PlanDelivered(plan)
}

func (e *Episode) answer() {
	if e.turn {
		e.match.Answer(e.decisions)
	}
}

// advance runs at most limit ticks, and stops where a plan is due.
func (e *Episode) advance(limit int) {
	for i := range e.plans {
		limit = min(limit, e.plans[i].Due-e.match.Tick())
	}
	e.opened, e.requests = false, nil
	e.match.Advance(max(limit, 1))
}

func describe(request game.Request) string {
	return fmt.Sprintf("seat %d's %s in turn %d", request.Seat, request.Kind, request.Turn)
}
