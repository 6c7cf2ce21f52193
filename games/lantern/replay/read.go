package replay

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/recording"
	"cogarena/games/lantern/sim"
)

// maxEventsPerTick is several times what the rules allow.
const maxEventsPerTick = 16

// Recognises reports whether data is a JSON object that names a Lantern replay protocol.
func Recognises(data []byte) bool { return jsondoc.NamesProtocol(data, replayFamily) }

// Read parses a replay. It leaves the file's "config" to readSetup.
func Read(data []byte, readSetup func(config []byte) (*Setup, error)) (game.Replay, error) {
	r := new(Replay)
	readHeading := func() error { return r.readHeading(readSetup) }
	return recording.ReadJSON(r, data, &r.file,
		readHeading, r.readControls, r.readLabels, r.readKeyframes, r.readEvents)
}

func (r *Replay) readHeading(readSetup func([]byte) (*Setup, error)) (err error) {
	if err := recording.CheckLabel("protocol", r.file.Protocol, replayProtocol); err != nil {
		return err
	}
	if r.file.FormatVersion != formatVersion {
		why := fmt.Sprintf("its format_version is %d, not %d", r.file.FormatVersion, formatVersion)
		return &game.Unsupported{Why: why}
	}
	if err := recording.CheckRulesVersion("game_version", r.file.GameVersion, rulesVersion); err != nil {
		return err
	}
	r.setup, err = readSetup(r.file.Config)
	return err
}

func (r *Replay) readControls() error {
	rules, ticks, data := r.setup.Rules, r.file.TickCount, r.file.Controls
	if ticks < 0 || ticks > rules.Ticks() {
		return fmt.Errorf("its tick_count is %d, but the match has %d ticks", ticks, rules.Ticks())
	}
	if want := ticks * sim.Seats * controlBytes; len(data) != want {
		return fmt.Errorf("it has %d bytes of controls, but %d ticks need %d", len(data), ticks, want)
	}
	r.controls = make([]sim.Controls, ticks)
	for i := range ticks * sim.Seats {
		b := data[i*controlBytes:]
		r.controls[i/sim.Seats][i%sim.Seats] = sim.Control{
			ThrustX: int8(b[0]), ThrustY: int8(b[1]), Turn: int8(b[2]), Buttons: b[3],
		}
	}
	return nil
}

// readLabels takes the two facts that no simulation can give: who played, and why play stopped.
func (r *Replay) readLabels() error {
	var labels struct {
		PolicyKinds [sim.Seats]string `json:"policy_kinds"`
		EndRule     EndRule           `json:"end_rule"`
	}
	if err := json.Unmarshal(r.file.Results, &labels); err != nil {
		return fmt.Errorf("its results: %w", err)
	}
	if labels.EndRule.Reason() == "" {
		return fmt.Errorf("its results have the unknown end_rule %s", recording.Quote(labels.EndRule))
	}
	r.kinds, r.endRule = labels.PolicyKinds, labels.EndRule
	return nil
}

func (r *Replay) readKeyframes() (err error) {
	r.keyframes, err = jsondoc.ReadList[Keyframe]("keyframes", r.file.Keyframes, r.Ticks()/sim.KeyframeTicks+1)
	return err
}

// hostEvent has the keys of all the events that come from the host and not from the simulation.
type hostEvent struct {
	orderEvent
	recording.Failure
	Remaining float64 `json:"remaining_s"`
}

func (r *Replay) readEvents() (err error) {
	limit := (r.Ticks() + sim.KeyframeTicks) * maxEventsPerTick
	r.events, err = jsondoc.ReadList[json.RawMessage]("events", r.file.Events, limit)
	if err != nil {
		return err
	}
	var failed []recording.Failure
	r.eventTypes = make([]string, len(r.events))
	for i, text := range r.events {
		var event hostEvent
		err = json.Unmarshal(text, &event)
		r.eventTypes[i] = event.Type
		switch event.Type {
		case "":
		case "turn_start":
			r.turns = append(r.turns, turnStart{}) // a walker needs only their number
		case "budget_guard":
			r.guard = &guardEvent{event.eventHead, event.Turn, event.Remaining}
		case "fallback":
			failed = append(failed, event.Failure)
		case "order":
			err = cmp.Or(err, r.readOrder(&event.orderEvent, failed))
			failed = nil
		default:
			err = nil // nothing is read from it, and a later server's may give one of our keys another type
		}
		if err != nil {
			return fmt.Errorf("events[%d]: %w", i, err)
		}
	}
	return nil
}

func (r *Replay) readOrder(event *orderEvent, failed []recording.Failure) error {
	intent, aim := slices.Index(sim.IntentNames[:], event.Intent), slices.Index(sim.AimNames[:], event.Aim)
	order := sim.Order{
		Intent: sim.Intent(intent), Aim: sim.AimMode(aim), Crate: sim.NoCrate,
		Crawl: event.Crawl, Target: sim.At(event.Target), Note: event.Note, Say: event.Say,
	}
	if event.Crate != nil {
		order.Crate = sim.CrateID(slices.Index(sim.CrateNames[:r.setup.Rules.CrateCount], *event.Crate))
	}
	_, needsCrate := order.Intent.Needs()
	decision := Decision{event.Turn, event.Seat, order, event.Source, event.LatencyMS, failed}
	onMap := order.Target == order.Target.Inset(0)
	sorted := len(r.decisions) == 0 || byTurnAndSeat(r.decisions[len(r.decisions)-1], decision) < 0
	switch {
	case intent < 0 || aim < 0 || needsCrate != (order.Crate != sim.NoCrate) || !onMap:
		return errors.New("the order's intent, aim, crate or target is not a legal one")
	case !slices.Contains([]string{SourceModel, SourceBot, SourceFallback}, event.Source):
		return fmt.Errorf("unknown source %s", recording.Quote(event.Source))
	case event.Seat < 0 || event.Seat >= sim.Seats:
		return fmt.Errorf("there is no seat %d", event.Seat)
	case event.Turn < 0 || event.Turn != len(r.turns)-1 || !sorted:
		return errors.New("the order is out of turn")
	}
	r.decisions = append(r.decisions, decision)
	return nil
}

func byTurnAndSeat(a, b Decision) int { return cmp.Or(a.Turn-b.Turn, a.Seat-b.Seat) }
