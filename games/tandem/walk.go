package tandem

import (
	"cogarena/games/tandem/sim"
)

// Walker re-simulates a recording, one tick at a time. It carries on past a
// wrong hash. Its slices are valid until the next Step.
type Walker struct {
	episode
	// Entries are those that came just before the last step, and Events those of the step itself.
	Entries []Entry
	Events  []sim.Event
	// Mismatch is the first tick whose hash differed from the recorded one, or sim.None.
	Mismatch int

	nextEntry, nextHash int
}

func newWalker(t *tape) *Walker { return &Walker{episode: newEpisode(t), Mismatch: sim.None} }

// Step runs the next tick. At the end of the recording it returns false, having
// applied what came after the last tick: a fault of the host, for one.
func (w *Walker) Step() bool {
	world, first := w.World, w.nextEntry
	tick := world.Tick
	for ; w.nextEntry < len(w.entries) && w.entries[w.nextEntry].Tick <= tick; w.nextEntry++ {
		w.apply(w.entries[w.nextEntry].Fact)
	}
	w.Entries = w.entries[first:w.nextEntry]
	if w.nextHash == len(w.hashes) {
		w.Events = nil
		if len(w.Entries) > 0 {
			w.Events = world.EventsAt(tick)
		}
		return false
	}

	world.StartIfOverdue()
	world.Step()
	w.Events = world.EventsAt(tick)
	if recorded := w.hashes[w.nextHash]; recorded.tick == world.Tick {
		w.nextHash++
		if recorded.hash != world.Hash() && w.Mismatch == sim.None {
			w.Mismatch = world.Tick
		}
	}
	return true
}
