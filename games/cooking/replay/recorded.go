package replay

import (
	"math"

	"cogarena/game"
	"cogarena/games/cooking/sim"
)

// Pacing holds the settings that decide when plans are asked for, and when they arrive.
type Pacing struct {
	// Interval is the ticks from one request to the next. Delay is the ticks that a plan takes in the workbench.
	Interval, Delay, MaxSteps int
	// A server's least time for a tick, its limit on a plan, and its least time between requests, in seconds.
	StepSeconds, Timeout, Spacing float64
}

// TurnAt numbers the plan interval that holds a step. Turn 1 opens at step 1, and step 0 is turn 0.
func (p *Pacing) TurnAt(step int) int { return (step + p.Interval - 1) / p.Interval }

// Recorded returns a recorded action, or the outcome of a request for a plan with the tick on which it was delivered.
// A plan is found by its turn, so a match may ask for it by either protocol's pacing.
func (r *Replay) Recorded(request game.Request) (game.Decision, bool) {
	if request.Kind == game.KindAction && request.Tick < len(r.ticks) {
		action := r.ticks[request.Tick].Actions[request.Seat]
		return game.Decision{Request: request, Order: action, Source: game.FromPlayer}, true
	}
	r.indexing.Do(func() { r.plans = indexPlans(&r.setup.Pacing, r.deliveries) })
	decision, recorded := r.plans[seatTurn{request.Seat, request.Turn}]
	if !recorded || request.Kind != game.KindPlan {
		return game.Decision{}, false
	}
	decision.Request = request
	return decision, true
}

type seatTurn struct{ seat, turn int }

// indexPlans finds the request that each delivery answers. A replay does not say, so the pacing rules must.
func indexPlans(pacing *Pacing, deliveries []Delivery) map[seatTurn]game.Decision {
	plans := map[seatTurn]game.Decision{}
	// A server that plans before play asks a tick sooner in every turn. Its ticks are moved to where ours would be.
	lead := 0
	if len(deliveries) > 0 && deliveries[0].Tick == 0 {
		lead = 1
	}
	asked, ended := 0, 0 // the ticks on which the turn before began and ended
	for len(deliveries) > 0 {
		turn := deliveries[:firstTurnLength(deliveries)]
		deliveries = deliveries[len(turn):]
		first := turn[0]
		first.Tick += lead
		asked, ended = pacing.askedAt(&first, asked, ended), turn[len(turn)-1].Tick+lead
		for _, delivery := range turn {
			key := seatTurn{delivery.Seat, pacing.TurnAt(asked)}
			decision, seen := plans[key]
			if !seen {
				decision = game.Decision{Source: game.FromModel, Due: delivery.Tick}
			}
			if delivery.Cause == "" {
				decision.Order = delivery.Plan
			} else {
				decision.Source = game.FromFallback
				decision.Failures = []game.Failure{{Cause: hostCause(delivery.Cause)}}
			}
			plans[key] = decision
		}
	}
	return plans
}

// hostCause gives a recorded cause the host's name, if there is one.
func hostCause(recorded string) game.Cause {
	if covered := causes[recorded]; covered != nil {
		return covered[0]
	}
	return game.Cause(recorded)
}

// firstTurnLength counts the deliveries that answer the same turn's requests as the first does.
func firstTurnLength(deliveries []Delivery) int {
	var answered [sim.Seats]bool
	turn := 0 // which only a plan records
	for i, delivery := range deliveries {
		accepted := delivery.Cause == ""
		if answered[delivery.Seat] && !isRepeat(deliveries, i) || accepted && turn != 0 && delivery.Turn != turn {
			return i
		}
		answered[delivery.Seat] = true
		if accepted {
			turn = delivery.Turn
		}
	}
	return len(deliveries)
}

// isRepeat reports whether a delivery is a seat's earlier plan, which stands in for the failure just before it.
func isRepeat(deliveries []Delivery, i int) bool {
	if i == 0 || deliveries[i].Cause != "" {
		return false
	}
	before := &deliveries[i-1]
	return before.Cause != "" && before.Seat == deliveries[i].Seat && before.Tick == deliveries[i].Tick
}

// countPlans counts the plans that were asked for, and those that a model gave.
func countPlans(deliveries []Delivery) (asked, given int) {
	for i := range deliveries {
		if isRepeat(deliveries, i) {
			continue
		}
		asked++
		if deliveries[i].Cause == "" {
			given++
		}
	}
	return asked, given
}

// askedAt gives the tick on which a turn began, from its first delivery and the ticks on which the turn before began
// and ended. It is exact for the workbench, and for a server whose ticks took step_seconds each.
func (p *Pacing) askedAt(first *Delivery, began, ended int) int {
	opens := func(turn int) int { return (turn-1)*p.Interval + 1 }
	notBefore := func(tick int) int { return opens(p.TurnAt(tick-1) + 1) }
	earliest := notBefore(max(began+1, ended))
	if first.Tick == earliest+p.Delay || earliest >= first.Tick {
		return min(earliest, opens(p.TurnAt(first.Tick)))
	}
	// A replay's hosting settings are not checked, so they may be anything.
	ticks := func(seconds float64) int {
		return int(math.Round(min(max(seconds, 0)/max(p.StepSeconds, 0.001), float64(p.MaxSteps))))
	}
	likely := max(earliest, notBefore(max(1, first.Tick-ticks(p.Timeout)-1)))
	if began > 0 {
		likely = max(likely, notBefore(began+ticks(p.Spacing)))
	}
	latest := first.Tick
	if first.Cause == "" {
		latest-- // only a failure can arrive on the tick on which it was asked for
	}
	return min(likely, opens(p.TurnAt(latest)))
}
