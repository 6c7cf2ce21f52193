package replay

import (
	"cmp"
	"fmt"
	"slices"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/recording"
	"cogarena/games/lantern/sim"
)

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
	if r.endRule == FullTime && r.Ticks() < w.World.Ticks() || r.endRule == SimFault && w.World.Intact() {
		return nil, recording.Mismatchf(r.Ticks(), "the match cannot end here by %s", r.endRule)
	}
	report := w.recording.Report(w.World)
	if err := cmp.Or(r.checkEvents(report.events()), r.checkHeading(report.heading())); err != nil {
		return nil, err
	}
	return report, nil
}

// CheckKeyframe compares the state with the recording's keyframe for this tick, if one is due.
func (w *Walker) CheckKeyframe() error {
	if w.World.Tick%sim.KeyframeTicks != 0 {
		return nil
	}
	return w.compareKeyframe()
}

func (w *Walker) compareKeyframe() error {
	tick := w.World.Tick
	index := tick / sim.KeyframeTicks
	if index >= len(w.recording.keyframes) {
		if w.atEnd() {
			return nil
		}
		return recording.Mismatchf(tick, "the keyframe is missing")
	}
	var ours Keyframe
	ours.sample(w.World, w.crates[:])
	if part := ours.difference(&w.recording.keyframes[index]); part != "" {
		return recording.Mismatchf(tick, "the keyframe's %s is not what the controls lead to", part)
	}
	return nil
}

// checkOrders checks, if the recording has orders, that the right seats gave one and that the controls follow.
func (w *Walker) checkOrders() error {
	world := w.World
	if len(w.recording.decisions) == 0 || w.atEnd() {
		return nil
	}
	var ours sim.Controls
	world.Steer(&ours)
	for seat, recorded := range &w.recording.controls[world.Tick] {
		gave := slices.ContainsFunc(w.Decisions, func(d Decision) bool { return d.Seat == seat })
		if world.Tick%world.TurnTicks == 0 && gave != world.Asks(seat) {
			return recording.Mismatchf(world.Tick, "%s has an order missing, or one too many", sim.Aliases[seat])
		}
		if recorded != ours[seat] {
			return recording.Mismatchf(world.Tick, "%s's controls are %s, but its order gives %s",
				sim.Aliases[seat], controlInWords(recorded), controlInWords(ours[seat]))
		}
	}
	return nil
}

func controlInWords(c sim.Control) string {
	text := fmt.Sprintf("thrust (%d, %d) and turn %d", c.ThrustX, c.ThrustY, c.Turn)
	for bit, name := range []string{"locking", "prying", "crawling"} {
		if c.Buttons&(sim.LockButton<<bit) != 0 {
			text += ", " + name
		}
	}
	return text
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
			return recording.Mismatchf(event.head().Tick, "event %d (%s): %s", i, event.head().Type, what)
		}
	}
	if len(r.events) > len(ours) {
		return recording.Mismatchf(r.Ticks(), "there are events after the end")
	}
	return nil
}

func (r *Replay) checkHeading(ours *document) error {
	file := &r.file
	if ours.Seed != file.Seed || ours.TurnTicks != file.TurnTicks || ours.TicksPerSecond != file.TicksPerSecond {
		return recording.Mismatchf(0, "seed, turn_ticks or ticks_per_second contradicts the config")
	}
	return cmp.Or(
		jsondoc.Match("map", 0, ours.Map, file.Map),
		jsondoc.Match("phases", 0, ours.Phases, file.Phases),
		jsondoc.Match("results", r.Ticks(), ours.Results, file.Results),
		jsondoc.Match("names", 0, ours.Names, file.Names),
	)
}
