package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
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
	c := check{Replay: r}
	if err := cmp.Or(c.matchEvents(report.events()), c.matchHeading(report.heading())); err != nil {
		return nil, err
	}
	return recording.Verified(report, c.coverage), nil
}

// check is one verification of a replay, which a later server may have added to.
type check struct {
	*Replay
	jsondoc.Checker
}

func (c *check) coverage() game.Coverage {
	coverage := game.Coverage{
		Checked: "the orders, controls, keyframes, events and results",
		Trusted: []string{"who played", "free text and latencies"},
	}
	if len(c.decisions) == 0 && c.Ticks() > 0 {
		coverage.Checked = "the keyframes, events and results"
		coverage.Trusted = []string{"who played", "the controls (it has no orders)"}
	}
	if c.endRule == WallClock || c.endRule == HostError {
		coverage.Trusted = append(coverage.Trusted, "why play stopped")
	}
	for _, decision := range c.decisions {
		for _, failure := range decision.Failures {
			if new(Causes).counter(failure.Cause) == nil {
				c.Note("cause", string(failure.Cause))
			}
		}
	}
	coverage.Unknown = c.Unknown()
	return coverage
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

func (c *check) matchEvents(ours []event) error {
	var text []byte
	for i, kind := range c.eventTypes {
		if kind != "" && !slices.Contains(eventTypes[:], kind) && !slices.Contains(hostEventTypes, kind) {
			c.Note("event", kind)
			continue
		}
		if len(ours) == 0 {
			return recording.Mismatchf(c.Ticks(), "there are events after the end")
		}
		text = game.AppendJSON(text[:0], ours[0])
		if head := ours[0].head(); !bytes.Equal(text, c.events[i]) {
			name := fmt.Sprintf("event %d (%s)", i, head.Type)
			if err := c.Match(name, head.Tick, text, c.events[i], nil); err != nil {
				return err
			}
		}
		ours = ours[1:]
	}
	// The closing event only repeats the results, and the reference does not always write it.
	if len(ours) > 1 {
		head := ours[0].head()
		return recording.Mismatchf(head.Tick, "event %d (%s): it is missing", len(c.events), head.Type)
	}
	return nil
}

func (c *check) matchHeading(ours *document) error {
	file := &c.file
	if ours.Seed != file.Seed || ours.TurnTicks != file.TurnTicks || ours.TicksPerSecond != file.TicksPerSecond {
		return recording.Mismatchf(0, "seed, turn_ticks or ticks_per_second contradicts the config")
	}
	for _, key := range file.Unknown() {
		c.Note("key", key)
	}
	c.Survey(ours.Config, file.Config)
	// The first keyframe stands for them all.
	var first json.RawMessage
	if len(c.keyframes) > 0 && json.NewDecoder(bytes.NewReader(file.Keyframes[1:])).Decode(&first) == nil {
		c.Survey(game.AppendJSON(nil, &c.keyframes[0]), first)
	}
	return cmp.Or(
		c.Match("map", 0, ours.Map, file.Map, nil),
		c.Match("phases", 0, ours.Phases, file.Phases, nil),
		c.Match("results", c.Ticks(), ours.Results, file.Results, nil),
		c.Match("names", 0, ours.Names, file.Names, nil),
	)
}
