package cooking

import (
	"math"

	"cogarena/game"
	"cogarena/games/cooking/sim"
)

// Recorded returns a recorded action, or the outcome of a request for a plan with the tick on which it landed.
func (r *Replay) Recorded(request game.Request) (game.Decision, bool) {
	if request.Kind == game.KindAction && request.Tick < len(r.ticks) {
		action := r.ticks[request.Tick].actions[request.Seat]
		return game.Decision{Request: request, Order: action, Source: game.FromPlayer}, true
	}
	r.indexing.Do(func() { r.plans = indexPlans(&r.config, r.landings) })
	decision, recorded := r.plans[request]
	return decision, recorded
}

// indexPlans finds the request that each landing answers. A replay does not say, so the pacing rules must.
func indexPlans(config *Public, landings []Landing) map[game.Request]game.Decision {
	plans := map[game.Request]game.Decision{}
	asked, landed := 0, 0 // the ticks on which the turn before began and ended
	for len(landings) > 0 {
		turn := landings[:firstTurnLength(landings)]
		landings = landings[len(turn):]
		asked, landed = config.askedAt(&turn[0], asked, landed), turn[len(turn)-1].Tick
		for _, landing := range turn {
			request := game.Request{Seat: landing.Seat, Kind: game.KindPlan, Turn: config.turnAt(asked), Tick: asked}
			decision, seen := plans[request]
			if !seen {
				decision = game.Decision{Request: request, Source: game.FromModel, Due: landing.Tick}
			}
			if landing.Cause == "" {
				decision.Order = landing.Plan
			} else {
				decision.Source, decision.Failures = game.FromFallback, []game.Failure{{Cause: causes[landing.Cause][0]}}
			}
			plans[request] = decision
		}
	}
	return plans
}

// firstTurnLength counts the landings that answer the same turn's requests as the first does.
func firstTurnLength(landings []Landing) int {
	var answered [sim.Seats]bool
	turn := 0 // which only a plan records
	for i, landing := range landings {
		accepted := landing.Cause == ""
		if answered[landing.Seat] && !isRepeat(landings, i) || accepted && turn != 0 && landing.Turn != turn {
			return i
		}
		answered[landing.Seat] = true
		if accepted {
			turn = landing.Turn
		}
	}
	return len(landings)
}

// isRepeat reports whether a landing is a seat's earlier plan, which stands in for the failure just before it.
func isRepeat(landings []Landing, i int) bool {
	if i == 0 || landings[i].Cause != "" {
		return false
	}
	before := &landings[i-1]
	return before.Cause != "" && before.Seat == landings[i].Seat && before.Tick == landings[i].Tick
}

// countPlans counts the plans that were asked for, and those that a model gave.
func countPlans(landings []Landing) (asked, given int) {
	for i := range landings {
		if isRepeat(landings, i) {
			continue
		}
		asked++
		if landings[i].Cause == "" {
			given++
		}
	}
	return asked, given
}

// askedAt gives the tick on which a turn began, from its first landing and the ticks on which the turn before began
// and ended. It is exact for the workbench, and for a server whose ticks took step_seconds each.
func (p *Public) askedAt(first *Landing, began, ended int) int {
	opens := func(turn int) int { return (turn-1)*p.PlanInterval + 1 }
	notBefore := func(tick int) int { return opens(p.turnAt(tick-1) + 1) }
	earliest := notBefore(max(began+1, ended))
	if first.Tick == earliest+planDelay || earliest >= first.Tick {
		return min(earliest, opens(p.turnAt(first.Tick)))
	}
	// A replay's hosting settings are not checked, so they may be anything.
	ticks := func(seconds float64) int {
		return int(math.Round(min(max(seconds, 0)/max(p.StepSeconds, 0.001), float64(p.MaxSteps))))
	}
	likely := max(earliest, notBefore(max(1, first.Tick-ticks(p.PlanTimeout)-1)))
	if began > 0 {
		likely = max(likely, notBefore(began+ticks(p.MinPlanInterval)))
	}
	latest := first.Tick
	if first.Cause == "" {
		latest-- // only a failure can land on the tick on which it was asked for
	}
	return min(likely, opens(p.turnAt(latest)))
}
