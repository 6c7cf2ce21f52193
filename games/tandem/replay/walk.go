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

	recording           *Recording
	nextEntry, nextHash int
	// unchecked holds the states of the last few hashes before nextHash.
	unchecked sim.HashBatch
	mismatch  int
}

// Walk returns a walker that stands before the first tick. On the goroutine that adds to the recording,
// it can follow the recording as it grows.
func (r *Recording) Walk() *Walker {
	return &Walker{Position: r.NewPosition(), mismatch: sim.None, recording: r}
}

// LastTick is the number of ticks that the walk covers.
func (w *Walker) LastTick() int { return w.recording.LastTick() }

// Step runs the next tick. At the end of the recording it returns false, having
// applied what came after the last tick: a fault of the host, for one.
func (w *Walker) Step() bool {
	world, tick := w.World, w.World.Tick
	w.Entries, w.Events = w.Entries[:0], w.Events[:0]
	if entries := w.recording.entries; w.nextEntry < len(entries) && entries[w.nextEntry].Tick <= tick {
		w.Entries = recording.TakeDue(entries, &w.nextEntry, func(e *Entry) bool { return e.Tick <= tick })
		for _, entry := range w.Entries {
			w.Apply(entry.Fact)
		}
	}
	if w.nextHash == w.recording.hashes.count() {
		if len(w.Entries) > 0 {
			w.Events = world.EventsAt(tick)
		}
		return false
	}

	world.StartIfOverdue()
	world.Step()
	if events := world.EventsAt(tick); events != nil {
		w.Events = events
	}
	if w.recording.hashes.at(w.nextHash).Tick == world.Tick {
		w.nextHash++
		if w.unchecked.Add(world) {
			w.checkHashes()
		}
	}
	return true
}

// Mismatch is the first tick so far whose hash differed from the recorded one, or sim.None.
func (w *Walker) Mismatch() int {
	w.checkHashes()
	return w.mismatch
}

func (w *Walker) checkHashes() {
	ours := w.unchecked.Flush()
	for i, recorded := range w.recording.hashes.values[w.nextHash-len(ours) : w.nextHash] {
		if recorded != ours[i].Hash && w.mismatch == sim.None {
			w.mismatch = ours[i].Tick
		}
	}
}
