package replay

import (
	"slices"

	"cogarena/game"
)

// Execution returns a seat's actions from the delivery of a plan, or of its fallback, until the seat's next.
func (r *Replay) Execution(request game.Request) *game.Execution {
	decision, delivered := r.Recorded(request)
	if !delivered || request.Kind != game.KindPlan {
		return nil
	}
	start, end := decision.Due, len(r.ticks)
	isNext := func(d Delivery) bool { return d.Seat == request.Seat && d.Tick > start }
	if next := slices.IndexFunc(r.deliveries, isNext); next >= 0 {
		end = min(end, r.deliveries[next].Tick)
	}
	if start >= end {
		return nil
	}
	execution := &game.Execution{Start: start, End: end, Hz: 1 / r.setup.Pacing.StepSeconds, Encoding: "u8-u8"}
	for _, input := range r.ticks[start:end] {
		// The second byte is the platform's "vibe" action, which this game lacks.
		execution.Controls = append(execution.Controls, byte(input.Actions[request.Seat]), 0)
	}
	return execution
}
