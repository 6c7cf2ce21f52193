package cooking

import (
	"cogarena/game"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Why an episode ended.
const (
	reasonComplete  = "complete"
	reasonDeadline  = "deadline"
	reasonNoPlayers = "no_players"
)

// The kinds of seat.
const (
	KindPrompt   = "prompt"
	KindScripted = "scripted"
)

// CauseDisabled is the cause of a fallback for want of model credentials. No player is told of one.
const CauseDisabled = "disabled"

// causes are those that the formats know, each with the host's causes that it covers.
var causes = map[string][]game.Cause{
	"parse":           {game.CauseParse, game.CauseTokenLimit, game.CauseRefusal},
	"illegal_station": {game.CauseIllegal},
	"timeout":         {game.CauseTimeout},
	"transport":       {game.CauseTransport, game.CauseKeyRefused},
	"rate_budget":     {game.CauseRateBudget, game.CauseBudgetGuard},
	CauseDisabled:     {game.CauseNoCredentials},
}

// tape is all that an episode's artifacts are derived from. Its slices only grow.
type tape struct {
	config   Public
	seats    [sim.Seats]Seat
	ticks    []tickInput
	landings []Landing
	calls    int    // made to a model
	reason   string // empty while play goes on
}

// tickInput is what one tick was given.
type tickInput struct {
	actions [sim.Seats]sim.Action
	away    [sim.Seats]bool // not connected
}

// Seat says who played a slot.
type Seat struct {
	Slot  int    `json:"slot"`
	Alias string `json:"alias"`
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	// Baseline is the bot of a scripted seat.
	Baseline string `json:"baseline"`
	Color    int    `json:"color"`
	// NeverCame is set for a seat whose player never connected.
	NeverCame bool `json:"disconnected"`
}

// Landing is the outcome of asking a seat's model, as it reaches the cog.
type Landing struct {
	Tick, Seat int
	// Turn counts the times that plans were really asked for. A replay does not record a fallback's.
	Turn int
	// Plan is view.NoPlan after a fallback. One from a replay has no Note.
	Plan view.Plan
	// Cause says why there is no plan, and is otherwise empty.
	Cause string
}

// Source is "llm", or "fallback:" and the cause.
func (l *Landing) Source() string {
	if l.Cause != "" {
		return "fallback:" + l.Cause
	}
	return string(game.FromModel)
}

// Seats says who plays each slot.
func (t *tape) Seats() [sim.Seats]Seat { return t.seats }

// Reason says why the episode ended: "complete", "deadline" or "no_players". It is empty until then.
func (t *tape) Reason() string { return t.reason }

// Ticks is the number of ticks recorded.
func (t *tape) Ticks() int { return len(t.ticks) }
