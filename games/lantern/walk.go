package lantern

import (
	"fmt"
	"slices"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/games/lantern/sim"
)

// Walker re-simulates a replay from its controls, one tick at a time. It checks nothing unless asked.
type Walker struct {
	// World stands at the start of a tick, with that tick's orders installed. It is for reading.
	World *sim.World
	// Events are those of the last Step, the half-time reset included.
	Events []sim.Event
	// Decisions are those made on this tick.
	Decisions []Decision

	episode   episode
	pending   []Decision
	nextTurn  int // the tick on which it opens
	crateRoom [sim.MaxCrates][3]int16
}

// Walk returns a walker at tick 0.
func (r *Replay) Walk() *Walker {
	w := &Walker{episode: newEpisode(r.tape), pending: r.decisions}
	w.World = w.episode.world
	w.Events = w.World.Events
	w.open()
	return w
}

// Step runs one tick, unless the recording has no more.
func (w *Walker) Step() bool {
	if w.World.Tick == len(w.episode.controls) {
		return false
	}
	told := len(w.World.Events)
	w.World.Step(&w.episode.controls[w.World.Tick])
	w.Decisions = nil
	if w.World.Tick == w.nextTurn {
		w.open()
	}
	w.Events = w.World.Events[told:]
	return true
}

func (w *Walker) open() {
	e, turn := &w.episode, len(w.episode.turns)
	if tick := w.World.Tick; tick == len(e.controls) && (turn >= e.turnsOpened || tick == w.World.Ticks()) {
		return
	}
	e.openTurn()
	w.nextTurn += w.World.TurnTicks
	count := 0
	for ; count < len(w.pending) && w.pending[count].Turn == turn; count++ {
		w.World.Command(w.pending[count].Seat, w.pending[count].Order)
	}
	w.Decisions, w.pending = w.pending[:count], w.pending[count:]
}

// Faulted reports whether a fault ended the match, which makes it a draw.
func (w *Walker) Faulted() bool {
	return w.episode.endRule == simFault || w.episode.endRule == hostError
}

// CheckKeyframe compares the state with the recording's keyframe for this tick, if one is due.
func (w *Walker) CheckKeyframe() error {
	if w.World.Tick%sim.KeyframeTicks != 0 {
		return nil
	}
	return w.compareKeyframe()
}

func (w *Walker) compareKeyframe() error {
	index := w.World.Tick / sim.KeyframeTicks
	if index >= len(w.episode.keyframes) {
		if w.World.Tick == len(w.episode.controls) {
			return nil
		}
		return w.mismatch("the keyframe is missing")
	}
	var ours Keyframe
	ours.sample(w.World, w.crateRoom[:])
	if part := ours.difference(&w.episode.keyframes[index]); part != "" {
		return w.mismatch("the keyframe's %s is not what the controls lead to", part)
	}
	return nil
}

func (w *Walker) mismatch(format string, values ...any) error {
	return &game.Mismatch{Tick: w.World.Tick, What: fmt.Sprintf(format, values...)}
}

// checkOrders holds a recording that has orders to them: the right seats gave one, and the controls follow.
func (w *Walker) checkOrders() error {
	world := w.World
	if len(w.episode.decisions) == 0 || world.Tick == len(w.episode.controls) {
		return nil
	}
	var ours sim.Controls
	world.Steer(&ours)
	for seat, recorded := range &w.episode.controls[world.Tick] {
		gave := slices.ContainsFunc(w.Decisions, func(d Decision) bool { return d.Seat == seat })
		if world.Tick%world.TurnTicks == 0 && gave != world.Asks(seat) {
			return w.mismatch("%s has an order missing, or one too many", sim.Aliases[seat])
		}
		if recorded != ours[seat] {
			return w.mismatch("%s has the controls %v, but its order gives %v", sim.Aliases[seat], recorded, ours[seat])
		}
	}
	return nil
}

// Verify re-simulates the replay and checks its keyframes, controls, events, results and heading.
func (r *Replay) Verify() (game.Record, error) {
	w := r.Walk()
	for more := true; more; more = w.Step() {
		if err := w.CheckKeyframe(); err != nil {
			return nil, err
		}
		if err := w.checkOrders(); err != nil {
			return nil, err
		}
	}
	if r.endRule == fullTime && r.Ticks() < w.World.Ticks() || r.endRule == simFault && w.World.Intact() {
		return nil, w.mismatch("the match cannot end here by %s", r.endRule)
	}
	if err := r.checkEvents(w.episode.events()); err != nil {
		return nil, err
	}
	ours, theirs := w.episode.heading(), &r.file
	if ours.Seed != theirs.Seed || ours.TurnTicks != theirs.TurnTicks || ours.TicksPerSecond != theirs.TicksPerSecond {
		return nil, &game.Mismatch{What: "seed, turn_ticks or ticks_per_second contradicts the config"}
	}
	for _, part := range []struct {
		name         string
		tick         int
		ours, theirs []byte
	}{
		{"map", 0, ours.Map, theirs.Map}, {"phases", 0, ours.Phases, theirs.Phases},
		{"results", r.Ticks(), ours.Results, theirs.Results}, {"names", 0, ours.Names, theirs.Names},
	} {
		if err := jsondoc.Match(part.name, part.tick, part.ours, part.theirs); err != nil {
			return nil, err
		}
	}
	return &w.episode, nil
}

func (r *Replay) checkEvents(ours []event) error {
	var text []byte
	for i, event := range ours {
		what := "it is missing"
		if i < len(r.events) {
			text = game.AppendJSON(text[:0], event)
			what = jsondoc.Difference(text, r.events[i])
		}
		if what != "" {
			return &game.Mismatch{Tick: event.header().Tick, What: fmt.Sprintf("event %d (%s): %s", i, event.header().Type, what)}
		}
	}
	if len(r.events) > len(ours) {
		return &game.Mismatch{Tick: r.Ticks(), What: "there are events after the end"}
	}
	return nil
}
