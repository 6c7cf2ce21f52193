package replay

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/recording"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// MaxPartKiB limits a tick record and each part of the heading, far above what the rules can fill.
const MaxPartKiB = 64

// Recognises reports whether data is a JSON object that names a Cooking replay protocol.
func Recognises(data []byte) bool { return jsondoc.NamesProtocol(data, replayFamily) }

// Read parses a replay. It leaves the file's "config" to readSetup.
func Read(data []byte, readSetup func(config []byte) (*Setup, error)) (game.Replay, error) {
	r := new(Replay)
	readHeading := func() error { return r.readHeading(readSetup) }
	return recording.ReadJSON(r, data, &r.file, readHeading, r.readLabels, r.readTicks)
}

func (r *Replay) readHeading(readSetup func([]byte) (*Setup, error)) error {
	err := cmp.Or(
		recording.CheckLabel("protocol", r.file.Protocol, replayProtocol),
		recording.CheckLabel("format", r.file.Format, replayFormat),
		recording.CheckRulesVersion("version", r.file.Version, rulesVersion),
	)
	if err == nil {
		r.setup, err = readSetup(r.file.Config)
	}
	return err
}

// readLabels takes the facts that no simulation can give: who played, the model calls, and why play stopped.
func (r *Replay) readLabels() error {
	var results Results
	var seats [sim.Seats]SeatPolicy
	err := cmp.Or(
		recording.ReadPart("its results", r.file.Results, MaxPartKiB, &results),
		recording.ReadPart("its seats", r.file.Seats, MaxPartKiB, &seats),
	)
	if err != nil {
		return err
	}
	if !slices.Contains([]string{ReasonComplete, ReasonDeadline, ReasonNoPlayers}, results.Reason) {
		return fmt.Errorf("its results have the unknown reason %s", recording.Quote(results.Reason))
	}
	r.reason, r.calls = results.Reason, results.LLMRequests
	for slot, alias := range r.setup.Aliases {
		seat := seats[slot]
		if seat.Kind == "" {
			return fmt.Errorf("seat %d has no kind", slot)
		}
		seat.Kind = game.Cut(seat.Kind, MaxName)
		seat.Slot, seat.Alias, seat.Color = slot, alias, slot
		seat.Name, seat.Baseline = game.Cut(seat.Name, MaxName), game.Cut(seat.Baseline, MaxName)
		r.seats[slot] = seat
	}
	return nil
}

func (r *Replay) readTicks() (err error) {
	r.records, err = jsondoc.ReadList[json.RawMessage]("ticks", r.file.Ticks, r.setup.Rules.MaxSteps)
	if err != nil {
		return err
	}
	r.ticks = make([]Input, len(r.records))
	for i, text := range r.records {
		if err := r.readTick(i+1, text); err != nil {
			return fmt.Errorf("tick %d: %w", i+1, err)
		}
	}
	return nil
}

// tickRecord is the part of a tick's record that holds its inputs. Verify checks the rest.
type tickRecord struct {
	// Cogs lists x, y, the item, the action and the flags.
	Cogs   [sim.Seats][5]any `json:"c"`
	Events []event           `json:"ev"`
}

func (r *Replay) readTick(tick int, text []byte) error {
	var record tickRecord
	err := recording.ReadPart("its record", text, MaxPartKiB, &record)
	// An event that we do not know may give one of our keys another type. In one that we know, Verify sees that.
	wrongType, _ := errors.AsType[*json.UnmarshalTypeError](err)
	if err != nil && (wrongType == nil || !strings.HasPrefix(wrongType.Field, "ev.")) {
		return err
	}
	input := &r.ticks[tick-1]
	for seat, cog := range record.Cogs {
		name, _ := cog[3].(string)
		action, known := sim.ActionNamed(name)
		if !known {
			return fmt.Errorf("seat %d has the unknown action %s", seat, recording.Quote(name))
		}
		flags, _ := cog[4].(float64)
		input.Actions[seat], input.Away[seat] = action, flags >= flagAway
	}
	if tick == 1 {
		// What comes before the start took effect at step 0.
		start := max(slices.IndexFunc(record.Events, func(e event) bool { return e.Name == startEvent }), 0)
		if err := r.readDeliveries(0, record.Events[:start]); err != nil {
			return err
		}
		record.Events = record.Events[start:]
	}
	return r.readDeliveries(tick, record.Events)
}

func (r *Replay) readDeliveries(tick int, events []event) error {
	earlier := len(r.deliveries)
	for _, e := range events {
		if e.Name == planEvent || e.Name == fallbackEvent || e.Name == rejectionEvent {
			if err := r.readDelivery(tick, &e); err != nil {
				return err
			}
		}
	}
	// One turn's outcomes may arrive on the tick on which the next one fails at once, and a failure may be
	// followed by the plan that is repeated.
	if len(r.deliveries)-earlier > 4*sim.Seats {
		return errors.New("it has more plans than seats can make")
	}
	return nil
}

// readDelivery repairs a recorded plan as it would a reply, so that Verify notices one that no server would accept.
func (r *Replay) readDelivery(tick int, e *event) (err error) {
	if e.Slot == nil || *e.Slot < 0 || *e.Slot >= sim.Seats {
		return fmt.Errorf("its %s event names no seat", e.Name)
	}
	delivery := Delivery{Tick: tick, Seat: *e.Slot, Turn: e.Turn, Plan: view.NoPlan}
	switch {
	case e.Name == planEvent:
		delivery.Plan, err = r.setup.ReadPlan(delivery.Seat, game.Object{
			"station": e.Station, "recipe": e.Recipe, "zone": e.Zone, "handoff": e.Handoff, "yield_to": e.YieldTo,
		})
		delivery.Plan.Say = game.Cut(*cmp.Or(e.Say, new("")), MaxSay)
	case e.Cause == "":
		err = fmt.Errorf("its %s event has no cause", e.Name)
	default:
		delivery.Cause = game.Cut(e.Cause, maxCause)
	}
	r.deliveries = append(r.deliveries, delivery)
	return err
}
