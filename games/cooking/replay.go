package cooking

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/settings"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

const (
	// maxPartBytes limits a tick record and each part of the heading, far above what the rules can fill.
	maxPartBytes = 64 << 10
	// maxShown is the most runes of a file's own text that an error repeats.
	maxShown = 40
)

// Replay implements game.Replay.
type Replay struct {
	tape
	// The file and its tick records as written. A match's SoFar has neither.
	file    document
	records []json.RawMessage

	indexing sync.Once
	plans    map[game.Request]game.Decision
}

// Recognises reports whether data is a JSON object that names a Cooking replay protocol.
func (Game) Recognises(data []byte) bool { return jsondoc.NamesProtocol(data, replayFamily) }

// ReadReplay parses a replay.
func (Game) ReadReplay(data []byte) (game.Replay, error) {
	r := new(Replay)
	if err := jsondoc.Read(data, &r.file); err != nil {
		return nil, err
	}
	for _, read := range []func() error{r.readVersions, r.readConfig, r.readLabels, r.readTicks} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Replay) readVersions() error {
	switch file := &r.file; {
	case file.Protocol != replayProtocol || file.Format != replayFormat:
		return fmt.Errorf("its protocol and format are %.*q and %.*q, not %q and %q", maxShown, file.Protocol, maxShown, file.Format, replayProtocol, replayFormat)
	case file.Version != rulesVersion:
		return fmt.Errorf("its version is %.*q, and only the rules of version %q can be simulated", maxShown, file.Version, rulesVersion)
	}
	return nil
}

func readPart(name string, text []byte, into any) error {
	if len(text) > maxPartBytes {
		return fmt.Errorf("%s is over the limit of %d KiB", name, maxPartBytes>>10)
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (r *Replay) readConfig() error {
	config := defaultConfig()
	if err := readPart("its config", r.file.Config, &config.Public); err != nil {
		return err
	}
	// A server's own limits decide nothing here, and the reference records any value that it is given.
	r.config, config.Hosting = config.Public, defaultConfig().Hosting
	if err := settings.Validate(config); err != nil {
		return fmt.Errorf("its config: %w", err)
	}
	return nil
}

// readLabels takes the facts that no simulation can give: who played, the model calls, and why play stopped.
func (r *Replay) readLabels() error {
	var results Results
	var seats [sim.Seats]Seat
	if err := cmp.Or(readPart("its results", r.file.Results, &results), readPart("its seats", r.file.Seats, &seats)); err != nil {
		return err
	}
	if !slices.Contains([]string{reasonComplete, reasonDeadline, reasonNoPlayers}, results.Reason) {
		return fmt.Errorf("its results have the unknown reason %.*q", maxShown, results.Reason)
	}
	r.reason, r.calls = results.Reason, results.LLMRequests
	for slot, alias := range sim.Aliases(uint32(r.config.Seed)) {
		seat := seats[slot]
		if seat.Kind != KindPrompt && seat.Kind != KindScripted {
			return fmt.Errorf("seat %d has the unknown kind %.*q", slot, maxShown, seat.Kind)
		}
		r.seats[slot] = Seat{slot, alias, game.Cut(seat.Name, maxName), seat.Kind, game.Cut(seat.Baseline, maxName), slot, seat.NeverCame}
	}
	return nil
}

func (r *Replay) readTicks() (err error) {
	if r.records, err = jsondoc.ReadList[json.RawMessage]("ticks", r.file.Ticks, r.config.MaxSteps); err != nil {
		return err
	}
	r.ticks = make([]tickInput, len(r.records))
	for i, text := range r.records {
		if err := r.readTick(i+1, text); err != nil {
			return fmt.Errorf("tick %d: %w", i+1, err)
		}
	}
	return nil
}

func (r *Replay) readTick(tick int, text []byte) error {
	var record tickRecord
	if err := readPart("its record", text, &record); err != nil {
		return err
	}
	input := &r.ticks[tick-1]
	for seat, cog := range record.Cogs {
		name, _ := cog[3].(string)
		action, known := sim.ActionNamed(name)
		if !known {
			return fmt.Errorf("seat %d has the unknown action %.*q", seat, maxShown, name)
		}
		flags, _ := cog[4].(float64)
		input.actions[seat], input.away[seat] = action, flags >= flagAway
	}
	landed := len(r.landings)
	for _, e := range record.Events {
		if e.Name == planEvent || e.Name == fallbackEvent {
			if err := r.readLanding(tick, &e); err != nil {
				return err
			}
		}
	}
	// One turn's outcomes may land on the tick on which the next one fails at once, and a failure may be
	// followed by the plan that is repeated.
	if len(r.landings)-landed > 4*sim.Seats {
		return errors.New("it has more plans than seats can make")
	}
	return nil
}

// readLanding puts a recorded plan through the same repair as a reply, so that Verify notices one that no server would accept.
func (r *Replay) readLanding(tick int, e *event) (err error) {
	if e.Slot == nil || *e.Slot < 0 || *e.Slot >= sim.Seats {
		return fmt.Errorf("its %s event names no seat", e.Name)
	}
	landing := Landing{Tick: tick, Seat: *e.Slot, Turn: e.Turn, Plan: view.NoPlan}
	if e.Name == planEvent {
		landing.Plan, err = r.choices(landing.Seat).read(game.Object{
			"station": e.Station, "recipe": e.Recipe, "zone": e.Zone, "handoff": e.Handoff, "yield_to": e.YieldTo,
		})
		landing.Plan.Say = game.Cut(*cmp.Or(e.Say, new("")), maxSay)
	} else if landing.Cause = e.Cause; causes[e.Cause] == nil {
		err = fmt.Errorf("unknown cause %.*q", maxShown, e.Cause)
	}
	r.landings = append(r.landings, landing)
	return err
}

// Config is the recorded configuration.
func (r *Replay) Config() game.Config {
	config := &Config{Public: r.config}
	for _, seat := range r.seats {
		config.Players = append(config.Players, game.Player{Name: seat.Name})
	}
	return config
}

// Verify re-simulates the replay from its actions, and checks every tick record, the results and the heading.
func (r *Replay) Verify() (game.Record, error) {
	verified := &record{tape: r.tape}
	s := scribe{Walker: verified.Walk()}
	var text []byte
	for _, recorded := range r.records {
		s.Step()
		text = s.appendTick(text[:0])
		if err := jsondoc.Match("its record", s.World.Tick, text, recorded); err != nil {
			return nil, err
		}
	}
	verified.walker = s.Walker
	last := s.World.Tick
	if r.reason == reasonComplete && !s.World.Over() || r.reason == reasonNoPlayers && last > 0 {
		return nil, &game.Mismatch{Tick: last, What: "the episode cannot end here as " + r.reason}
	}
	ours, theirs := r.heading(s.Walker), &r.file
	if ours.Seed != theirs.Seed || ours.Layout != theirs.Layout || ours.Coworld != theirs.Coworld {
		return nil, &game.Mismatch{What: "seed, layout or coworld contradicts the config"}
	}
	return verified, cmp.Or(
		jsondoc.Match("kitchen", 0, ours.Kitchen, theirs.Kitchen), jsondoc.Match("seats", 0, ours.Seats, theirs.Seats),
		jsondoc.Match("heat", last, ours.Heat, theirs.Heat), jsondoc.Match("results", last, ours.Results, theirs.Results))
}

// Summary gives what the file says of itself, unverified.
func (r *Replay) Summary() []byte {
	return jsondoc.Summary(struct {
		Protocol string          `json:"protocol"`
		Version  string          `json:"version"`
		Layout   string          `json:"layout"`
		Seed     int64           `json:"seed"`
		Ticks    int             `json:"ticks"`
		Seats    []Seat          `json:"seats"`
		Config   Public          `json:"config"`
		Results  json.RawMessage `json:"results"`
	}{replayProtocol, rulesVersion, r.config.Layout, r.config.Seed, len(r.ticks), r.seats[:], r.config, r.file.Results})
}
