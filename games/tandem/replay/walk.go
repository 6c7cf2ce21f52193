package replay

import (
	"cogarena/game/recording"
	"cogarena/games/tandem/sim"
)

// Walker re-simulates a recording, one tick at a time. It carries on past a
// wrong hash. Its slices are valid until the next Step.
type Walker struct {
	Position
	// Entries are those that came just before the last step, and Events those of the step itself.
	Entries []Entry
	Events  []sim.Event
	// Mismatch is the first tick whose hash differed from the recorded one, or sim.None.
	Mismatch int

	recording           *Recording
	nextEntry, nextHash int
}

// Walk returns a walker that stands before the first tick. On the goroutine that adds to the recording,
// it can follow the recording as it grows.
func (r *Recording) Walk() *Walker {
	return &Walker{Position: r.NewPosition(), Mismatch: sim.None, recording: r}
}

// LastTick is the number of ticks that the walk covers.
func (w *Walker) LastTick() int { return w.recording.LastTick() }

// Step runs the next tick. At the end of the recording it returns false, having
// applied what came after the last tick: a fault of the host, for one.
func (w *Walker) Step() bool {
	world, tick, hashes := w.World, w.World.Tick, w.recording.hashes
	w.Entries = recording.TakeDue(w.recording.entries, &w.nextEntry, func(e *Entry) bool { return e.Tick <= tick })
	for _, entry := range w.Entries {
		w.Apply(entry.Fact)
	}
	if w.nextHash == len(hashes) {
		w.Events = nil
		if len(w.Entries) > 0 {
			w.Events = world.EventsAt(tick)
		}
		return false
	}

	world.StartIfOverdue()
	world.Step()
	w.Events = world.EventsAt(tick)
	if recorded := hashes[w.nextHash]; recorded.tick == world.Tick {
		w.nextHash++
		if recorded.hash != world.Hash() && w.Mismatch == sim.None {
			w.Mismatch = world.Tick
		}
	}
	return true
}
