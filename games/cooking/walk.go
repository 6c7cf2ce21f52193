package cooking

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Walker re-simulates a recording from its actions, one tick at a time. All its fields are for reading.
type Walker struct {
	World *sim.World
	// Events and Landings are those of the last Step, and Away marks the seats that had no player during it.
	Events   []sim.Event
	Landings []Landing
	Away     [sim.Seats]bool
	// Plans holds each seat's standing plan, or view.NoPlan.
	Plans [sim.Seats]view.Plan
	// Totals adds up the events so far.
	Totals Totals

	tape   *tape
	landed int
}

// Totals are the counts that results and stories are made from.
type Totals struct {
	Served           [sim.Recipes]int
	Arrived, Expired int
	PotBurns         int
	FryerBurns       int
	Handoffs         [sim.Seats]int
	// Heat counts the failed moves that were made from each tile.
	Heat [sim.Cells]int
	// moments are the happenings that are worth a line in the feed.
	moments []moment
}

// moment is an event, or else a landing.
type moment struct {
	tick    int
	event   sim.Event
	landing *Landing
}

// Walk returns a walker at step 0.
func (t *tape) Walk() *Walker {
	return &Walker{World: t.config.NewWorld(), tape: t, Plans: [sim.Seats]view.Plan{view.NoPlan, view.NoPlan, view.NoPlan, view.NoPlan}}
}

// Step runs one tick, unless the recording has no more.
func (w *Walker) Step() bool {
	if w.World.Tick == len(w.tape.ticks) {
		return false
	}
	input, before := &w.tape.ticks[w.World.Tick], w.World.Scene
	w.World.Step(input.actions)
	w.Away, w.Events = input.away, w.World.AppendEvents(w.Events[:0], &before)
	for _, event := range w.Events {
		if w.Totals.count(event, w.World.Kitchen) {
			w.Totals.moments = append(w.Totals.moments, moment{tick: w.World.Tick, event: event})
		}
	}
	first := w.landed
	for ; w.landed < len(w.tape.landings) && w.tape.landings[w.landed].Tick <= w.World.Tick; w.landed++ {
		landing := &w.tape.landings[w.landed]
		w.Plans[landing.Seat] = landing.Plan
		if landing.Plan.Say != "" || landing.Cause != "" && landing.Cause != CauseDisabled {
			w.Totals.moments = append(w.Totals.moments, moment{tick: landing.Tick, landing: landing})
		}
	}
	w.Landings = w.tape.landings[first:w.landed]
	return true
}

// count adds in an event, and reports whether it is a moment.
func (t *Totals) count(event sim.Event, kitchen *sim.Kitchen) bool {
	switch {
	case event.Kind == sim.OrderArrive:
		t.Arrived++
		return false
	case event.Kind == sim.Blocked:
		t.Heat[event.Cell]++
		return false
	case event.Kind == sim.OrderExpire:
		t.Expired++
	case event.Kind == sim.Serve:
		t.Served[event.Recipe]++
	case event.Kind == sim.PotBurn:
		t.PotBurns++
	case event.Kind == sim.FryBurn:
		t.FryerBurns++
	case event.Kind == sim.Deposit && kitchen.BesideInner(event.Cell):
		t.Handoffs[event.Slot]++
	default:
		return false
	}
	return true
}

// hottest is the tile with the most failed moves, or nil if there have been none.
func (t *Totals) hottest() (jam *view.Jam) {
	for cell, moves := range t.Heat {
		if moves > 0 && (jam == nil || moves > jam.Moves) {
			jam = &view.Jam{At: view.PointOf(sim.Cell(cell)), Moves: moves}
		}
	}
	return jam
}
