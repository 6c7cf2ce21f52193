package lantern

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/settings"
	"cogarena/games/lantern/sim"
)

const (
	// maxEventsPerTick is several times what the rules allow.
	maxEventsPerTick = 16
	// maxConfigBytes is the limit on any configuration.
	maxConfigBytes = 1 << 20
	// maxShown is the most runes of a file's own text that an error repeats.
	maxShown = 40
)

// Replay implements game.Replay.
type Replay struct {
	tape
	// The file and its events as written. A match's SoFar has neither.
	file   document
	events []json.RawMessage
}

// Recognises reports whether data is a JSON object that names a Lantern replay protocol.
func (Game) Recognises(data []byte) bool { return jsondoc.NamesProtocol(data, replayFamily) }

// ReadReplay parses a replay.
func (Game) ReadReplay(data []byte) (game.Replay, error) {
	r := new(Replay)
	if err := jsondoc.Read(data, &r.file); err != nil {
		return nil, err
	}
	for _, read := range []func() error{r.readVersions, r.readConfig, r.readControls, r.readLabels, r.readKeyframes, r.readEvents} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Replay) readVersions() error {
	switch file := &r.file; {
	case file.Protocol != replayProtocol:
		return fmt.Errorf("its protocol is %.*q, not %q", maxShown, file.Protocol, replayProtocol)
	case file.FormatVersion != formatVersion:
		return fmt.Errorf("its format_version is %d, not %d", file.FormatVersion, formatVersion)
	case file.GameVersion != rulesVersion:
		return fmt.Errorf("its game_version is %.*q, and only the rules of version %q can be simulated", maxShown, file.GameVersion, rulesVersion)
	}
	return nil
}

func (r *Replay) readConfig() error {
	if len(r.file.Config) > maxConfigBytes {
		return errors.New("its config is over the limit of 1 MiB")
	}
	// A server's clock limits decide nothing here, and the reference records any value that it is given.
	config := defaultConfig()
	err := json.Unmarshal(r.file.Config, &config.Public)
	r.config = config.Public
	usual := defaultConfig()
	config.TurnBudget, config.WallClockBudget = usual.TurnBudget, usual.WallClockBudget
	config.ConnectTimeout, config.ShutdownGrace = usual.ConnectTimeout, usual.ShutdownGrace
	if err == nil {
		err = settings.Validate(config)
	}
	if err != nil {
		return fmt.Errorf("its config: %w", err)
	}
	return nil
}

func (r *Replay) readControls() error {
	rules, ticks, data := r.config.Rules(), r.file.TickCount, r.file.Controls
	if ticks < 0 || ticks > rules.Ticks() {
		return fmt.Errorf("its tick_count is %d, but the match has %d ticks", ticks, rules.Ticks())
	}
	if want := ticks * sim.Seats * controlBytes; len(data) != want {
		return fmt.Errorf("it has %d bytes of controls, but %d ticks need %d", len(data), ticks, want)
	}
	r.controls = make([]sim.Controls, ticks)
	for i := range ticks * sim.Seats {
		b := data[i*controlBytes:]
		r.controls[i/sim.Seats][i%sim.Seats] = sim.Control{ThrustX: int8(b[0]), ThrustY: int8(b[1]), Turn: int8(b[2]), Buttons: b[3]}
	}
	return nil
}

// readLabels takes the two facts that no simulation can give: who played, and why play stopped.
func (r *Replay) readLabels() error {
	var labels struct {
		PolicyKinds [sim.Seats]string `json:"policy_kinds"`
		EndRule     string            `json:"end_rule"`
	}
	if err := json.Unmarshal(r.file.Results, &labels); err != nil {
		return fmt.Errorf("its results: %w", err)
	}
	if reasons[labels.EndRule] == "" {
		return fmt.Errorf("its results have the unknown end_rule %.*q", maxShown, labels.EndRule)
	}
	r.kinds, r.endRule = labels.PolicyKinds, labels.EndRule
	return nil
}

func (r *Replay) readKeyframes() (err error) {
	r.keyframes, err = jsondoc.ReadList[Keyframe]("keyframes", r.file.Keyframes, len(r.controls)/sim.KeyframeTicks+1)
	return err
}

// hostEvent has the keys of all the events that come from the host and not from the simulation.
type hostEvent struct {
	orderEvent
	Fallback
	Remaining float64 `json:"remaining_s"`
}

func (r *Replay) readEvents() (err error) {
	if r.events, err = jsondoc.ReadList[json.RawMessage]("events", r.file.Events, (len(r.controls)+sim.KeyframeTicks)*maxEventsPerTick); err != nil {
		return err
	}
	var failed []Fallback
	for i, text := range r.events {
		var event hostEvent
		switch err = json.Unmarshal(text, &event); event.Type {
		case "turn_start":
			r.turnsOpened++
		case "budget_guard":
			r.guard = &guardEvent{event.head, event.Turn, event.Remaining}
		case "fallback":
			if failed = append(failed, event.Fallback); new(Causes).counter(event.Cause) == nil {
				err = fmt.Errorf("unknown cause %.*q", maxShown, event.Cause)
			}
		case "order":
			err = cmp.Or(err, r.readOrder(&event.orderEvent, failed))
			failed = nil
		}
		if err != nil {
			return fmt.Errorf("events[%d]: %w", i, err)
		}
	}
	return nil
}

func (r *Replay) readOrder(event *orderEvent, failed []Fallback) error {
	intent, aim := slices.Index(sim.IntentNames[:], event.Intent), slices.Index(sim.AimNames[:], event.Aim)
	order := sim.Order{
		Intent: sim.Intent(intent), Aim: sim.AimMode(aim), Crate: sim.NoCrate,
		Crawl: event.Crawl, Target: sim.At(event.Target), Note: event.Note, Say: event.Say,
	}
	if event.Crate != nil {
		order.Crate = sim.CrateID(slices.Index(sim.CrateNames[:r.config.CrateCount], *event.Crate))
	}
	_, needsCrate := order.Intent.Needs()
	decision := Decision{event.Turn, event.Seat, order, event.Source, event.LatencyMS, failed}
	switch {
	case intent < 0 || aim < 0 || needsCrate != (order.Crate != sim.NoCrate) || order.Target != order.Target.Inset(0):
		return errors.New("the order's intent, aim, crate or target is not a legal one")
	case !slices.Contains([]string{SourceModel, SourceBot, SourceFallback}, event.Source):
		return fmt.Errorf("unknown source %.*q", maxShown, event.Source)
	case event.Seat < 0 || event.Seat >= sim.Seats:
		return fmt.Errorf("there is no seat %d", event.Seat)
	case event.Turn < 0 || event.Turn != r.turnsOpened-1 || len(r.decisions) > 0 && byTurnAndSeat(r.decisions[len(r.decisions)-1], decision) >= 0:
		return errors.New("the order is out of turn")
	}
	r.decisions = append(r.decisions, decision)
	return nil
}

func byTurnAndSeat(a, b Decision) int { return cmp.Or(a.Turn-b.Turn, a.Seat-b.Seat) }

// Config is the recorded configuration.
func (r *Replay) Config() game.Config {
	config := defaultConfig()
	config.Public = r.config
	config.Players = slices.Clone(config.Players)
	return config
}

// Ticks is the number of ticks recorded.
func (r *Replay) Ticks() int { return len(r.controls) }

// Recorded returns the decision that answered a request.
func (r *Replay) Recorded(request game.Request) (game.Decision, bool) {
	index, found := slices.BinarySearchFunc(r.decisions, Decision{Turn: request.Turn, Seat: request.Seat}, byTurnAndSeat)
	if !found {
		return game.Decision{}, false
	}
	recorded := r.decisions[index]
	decision := game.Decision{
		Request: request, Order: recorded.Order, Source: game.Source(recorded.Source),
		Latency: time.Duration(recorded.LatencyMS) * time.Millisecond,
	}
	for _, fallback := range recorded.Fallbacks {
		decision.Failures = append(decision.Failures, game.Failure{Attempt: fallback.Attempt, Cause: game.Cause(fallback.Cause), Detail: fallback.Detail})
	}
	return decision, true
}

// Summary gives what the file says of itself, unverified.
func (r *Replay) Summary() []byte {
	return jsondoc.Summary(struct {
		Protocol    string          `json:"protocol"`
		GameVersion string          `json:"game_version"`
		Seed        int64           `json:"seed"`
		Ticks       int             `json:"tick_count"`
		Keyframes   int             `json:"keyframes"`
		Events      int             `json:"events"`
		Orders      int             `json:"orders"`
		Config      Public          `json:"config"`
		Results     json.RawMessage `json:"results"`
	}{replayProtocol, rulesVersion, r.config.Seed, r.Ticks(), len(r.keyframes), len(r.events), len(r.decisions), r.config, r.file.Results})
}
