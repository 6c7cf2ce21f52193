package replay

import (
	"cogarena/game/recording"
	"cogarena/games/lantern/sim"
)

// Walker re-simulates a recording from its controls, one tick at a time. It checks nothing unless asked.
type Walker struct {
	// World stands at the start of a tick, with that tick's orders installed. It is for reading.
	World *sim.World
	// Events are those of the last Step, the half-time reset included.
	Events []sim.Event
	// Decisions are those made on this tick.
	Decisions []Decision

	// recording is a copy, whose turns the walker fills in again as it opens them.
	recording     Recording
	turnsRecorded int
	nextDecision  int
	nextTurnTick  int
	crates        [sim.MaxCrates][3]int16 // for the keyframe that is being checked
}

// Walk returns a walker at tick 0.
func (r *Replay) Walk() *Walker {
	w := &Walker{World: r.setup.NewWorld(), recording: r.Recording, turnsRecorded: len(r.turns)}
	w.recording.turns = make([]turnStart, 0, w.World.Turns())
	w.Events = w.World.Events
	w.openTurn()
	return w
}

// Step runs one tick, unless the recording has no more.
func (w *Walker) Step() bool {
	if w.atEnd() {
		return false
	}
	earlier := len(w.World.Events)
	w.World.Step(&w.recording.controls[w.World.Tick])
	w.Decisions = w.Decisions[:0]
	if w.World.Tick == w.nextTurnTick {
		w.openTurn()
	}
	w.Events = w.Events[:0]
	if len(w.World.Events) > earlier {
		w.Events = w.World.Events[earlier:]
	}
	return true
}

func (w *Walker) atEnd() bool { return w.World.Tick == w.recording.Ticks() }

// openTurn installs a turn's orders. Where the recording ends, it does so only if the match opened that turn too.
func (w *Walker) openTurn() {
	turn := len(w.recording.turns)
	if w.atEnd() && (turn >= w.turnsRecorded || w.World.Tick == w.World.Ticks()) {
		return
	}
	w.World.Begin()
	w.recording.AddTurn(w.World)
	w.nextTurnTick += w.World.TurnTicks
	inTurn := func(d *Decision) bool { return d.Turn == turn }
	w.Decisions = recording.TakeDue(w.recording.decisions, &w.nextDecision, inTurn)
	for i := range w.Decisions {
		w.World.Command(w.Decisions[i].Seat, w.Decisions[i].Order)
	}
}

// Faulted reports whether a fault ended the match, which makes it a draw.
func (w *Walker) Faulted() bool { return w.recording.endRule.isFault() }
