package replay

import (
	"encoding/json"
	"slices"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/recording"
	"cogarena/games/lantern/sim"
)

// Replay implements game.Replay.
type Replay struct {
	Recording
	// The file and its events as written. A recording's SoFar has neither.
	file       document
	events     []json.RawMessage
	eventTypes []string
}

// Config is the recorded configuration.
func (r *Replay) Config() game.Config { return r.setup.NewConfig() }

// Recorded returns the decision that answered a request.
func (r *Replay) Recorded(request game.Request) (game.Decision, bool) {
	wanted := Decision{Turn: request.Turn, Seat: request.Seat}
	index, found := slices.BinarySearchFunc(r.decisions, wanted, byTurnAndSeat)
	if !found {
		return game.Decision{}, false
	}
	d := &r.decisions[index]
	return recording.Decision(request, d.Order, d.Source, d.LatencyMS, d.Failures), true
}

// Execution returns a seat's controls during a turn.
func (r *Replay) Execution(request game.Request) *game.Execution {
	start, end := request.Tick, min(request.Tick+r.setup.Rules.TurnTicks, r.Ticks())
	if _, ordered := r.Recorded(request); !ordered || start < 0 || start >= end {
		return nil
	}
	execution := &game.Execution{Start: start, End: end, Hz: sim.TicksPerSecond, Encoding: "i8-i8-i8-u8"}
	for tick := start; tick < end; tick++ {
		execution.Controls = appendControl(execution.Controls, r.controls[tick][request.Seat])
	}
	return execution
}

// Scripted reports whether the file says that a bot played a seat.
func (r *Replay) Scripted(seat int) bool { return r.kinds[seat] == SourceBot }

// Policies says who played each seat. The file does not tell a prompt from a player.
func (r *Replay) Policies() []game.Policy {
	policies := make([]game.Policy, sim.Seats)
	for seat, bot := range r.setup.FindBots(r) {
		policies[seat] = game.Policy{Kind: game.External, Bot: bot, Label: r.setup.Names[seat]}
		if r.Scripted(seat) {
			policies[seat].Kind = game.Scripted
		}
	}
	return policies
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
		Config      any             `json:"config"`
		Results     json.RawMessage `json:"results"`
	}{
		replayProtocol, rulesVersion, r.setup.Seed, r.Ticks(), len(r.keyframes), len(r.events), len(r.decisions),
		r.setup.Settings, r.file.Results,
	})
}
