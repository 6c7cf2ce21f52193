package replay

import (
	"cogarena/game/recording"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Walker re-simulates a recording from its actions, one tick at a time. All its fields are for reading.
type Walker struct {
	World *sim.World
	// Events and Deliveries are those of the last Step, and Away marks the seats that had no player during it.
	Events     []sim.Event
	Deliveries []Delivery
	Away       [sim.Seats]bool
	// Plans holds each seat's standing plan, or view.NoPlan.
	Plans [sim.Seats]view.Plan
	// Totals adds up the events so far.
	Totals Totals

	recording    *Recording
	nextDelivery int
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
	// ownHeat is the same for each seat.
	ownHeat [sim.Seats][sim.Cells]uint16
	// highlights are the events and deliveries that are worth a line in the feed.
	highlights []highlight
}

// highlight is an event, or else a delivery.
type highlight struct {
	tick     int
	event    sim.Event
	delivery *Delivery
}

// Walk returns a walker at step 0.
func (r *Recording) Walk() *Walker {
	w := &Walker{World: r.setup.NewWorld(), recording: r}
	for seat := range w.Plans {
		w.Plans[seat] = view.NoPlan
	}
	return w
}

// Step runs one tick, unless the recording has no more.
func (w *Walker) Step() bool {
	if w.World.Tick == len(w.recording.ticks) {
		return false
	}
	input, before := &w.recording.ticks[w.World.Tick], w.World.Scene
	w.World.Step(input.Actions)
	w.Away, w.Events = input.Away, w.World.AppendEvents(w.Events[:0], &before)
	for _, event := range w.Events {
		if w.Totals.count(event, w.World.Kitchen) {
			w.Totals.highlights = append(w.Totals.highlights, highlight{tick: w.World.Tick, event: event})
		}
	}
	due := func(d *Delivery) bool { return d.Tick <= w.World.Tick }
	w.Deliveries = recording.TakeDue(w.recording.deliveries, &w.nextDelivery, due)
	for i := range w.Deliveries {
		delivery := &w.Deliveries[i]
		w.Plans[delivery.Seat] = delivery.Plan
		if delivery.Plan.Say != "" || delivery.Cause != "" && delivery.Cause != CauseDisabled {
			w.Totals.highlights = append(w.Totals.highlights, highlight{tick: delivery.Tick, delivery: delivery})
		}
	}
	return true
}

// count adds in an event, and reports whether it is a highlight.
func (t *Totals) count(event sim.Event, kitchen *sim.Kitchen) bool {
	switch {
	case event.Kind == sim.OrderArrive:
		t.Arrived++
		return false
	case event.Kind == sim.Blocked:
		t.Heat[event.Cell]++
		t.ownHeat[event.Slot][event.Cell]++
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

// worstJam is the tile with the most failed moves, or nil if there have been none.
func (t *Totals) worstJam() (jam *view.Jam) {
	for cell, moves := range t.Heat {
		if moves > 0 && (jam == nil || moves > jam.Moves) {
			jam = &view.Jam{At: view.PointOf(sim.Cell(cell)), Moves: moves}
		}
	}
	return jam
}
