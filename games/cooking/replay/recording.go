// Package replay is Cooking's recording and all that is made from it: the replay file, its verification, and the
// results, events and story.
package replay

import (
	"cmp"
	"slices"

	"cogarena/game"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// PlatformName is the game's name in frames and artifacts.
const PlatformName = "collab_cooking"

// The most runes in a seat's name, and in what a plan says to the team.
const (
	MaxName = 48
	MaxSay  = 120
)

// maxCause is the most runes in the cause of a fallback.
const maxCause = 64

// Why an episode ended.
const (
	ReasonComplete  = "complete"
	ReasonDeadline  = "deadline"
	ReasonNoPlayers = "no_players"
)

// The kinds of seat. A replay may name others.
const (
	KindPrompt   = "prompt"
	KindScripted = "scripted"
	KindExternal = "external"
)

// CauseDisabled is the cause of a fallback for want of model credentials. No player is told of one.
const CauseDisabled = "disabled"

// causes are those that the formats know, each with the host's causes that it covers.
var causes = map[string][]game.Cause{
	"parse":           {game.CauseParse, game.CauseTokenLimit, game.CauseRefusal},
	"illegal_station": {game.CauseIllegal},
	"invalid_field":   {game.CauseInvalid},
	"timeout":         {game.CauseTimeout},
	"transport":       {game.CauseTransport, game.CauseKeyRefused},
	"rate_budget":     {game.CauseRateBudget, game.CauseBudgetGuard},
	CauseDisabled:     {game.CauseNoCredentials},
}

// Setup is what a recording knows of its match's config. It never changes.
type Setup struct {
	Seed    int64
	Kitchen *sim.Kitchen
	Rules   sim.Rules
	Aliases [sim.Seats]string
	Pacing  Pacing
	// FallbackBot is the label of a seat that registers no bot.
	FallbackBot string
	// Settings marshals to the file's "config".
	Settings any
	// NewConfig returns a copy of the recorded config, given the seats' names.
	NewConfig func(names []string) game.Config
	// ReadPlan repairs a seat's plan as it would a model's reply.
	ReadPlan func(seat int, plan game.Object) (view.Plan, error)
}

// NewWorld sets up step 0.
func (s *Setup) NewWorld() *sim.World { return sim.NewWorld(s.Kitchen, s.Rules, uint32(s.Seed)) }

// Input is what one tick was given.
type Input struct {
	Actions [sim.Seats]sim.Action
	Away    [sim.Seats]bool // not connected
}

// SeatPolicy says who played a slot.
type SeatPolicy struct {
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

// Delivery is the outcome of asking a seat's model, as it reaches the cog.
type Delivery struct {
	Tick, Seat int
	// Turn counts the times that plans were really asked for. A replay does not record a fallback's.
	Turn int
	// Plan is view.NoPlan after a fallback. One from a replay has no Note.
	Plan view.Plan
	// Cause says why there is no plan, and is otherwise empty.
	Cause string
}

// Source is "llm", or "fallback:" and the cause.
func (l *Delivery) Source() string {
	if l.Cause != "" {
		return "fallback:" + l.Cause
	}
	return string(game.FromModel)
}

// Recording is what a match keeps as it goes. Everything else follows from it by simulation.
type Recording struct {
	setup      *Setup
	seats      [sim.Seats]SeatPolicy
	ticks      []Input
	deliveries []Delivery
	calls      int    // made to a model
	reason     string // empty while play goes on
	// turnsDelivered counts the turns that have had a delivery. The latest was asked on the tick lastAsked.
	turnsDelivered, lastAsked int
}

// New returns an empty recording, with room for a whole match.
func New(setup *Setup, names []string) *Recording {
	r := &Recording{setup: setup, ticks: make([]Input, 0, setup.Rules.MaxSteps)}
	for seat, alias := range setup.Aliases {
		r.seats[seat] = SeatPolicy{
			Slot: seat, Alias: alias, Name: names[seat], Kind: KindScripted, Baseline: setup.FallbackBot, Color: seat,
		}
	}
	return r
}

// Clone returns a copy that shares only what has been recorded so far.
func (r *Recording) Clone() *Recording {
	clone := *r
	clone.ticks, clone.deliveries = slices.Clip(r.ticks), slices.Clip(r.deliveries)
	return &clone
}

// SoFar returns the recording up to now, which another goroutine may walk while this one grows.
func (r *Recording) SoFar() *Replay { return &Replay{Recording: *r.Clone()} }

// Seats says who plays each slot.
func (r *Recording) Seats() [sim.Seats]SeatPolicy { return r.seats }

// Inputs lists what each tick was given. It is for reading.
func (r *Recording) Inputs() []Input { return r.ticks }

// LastDelivery is the latest that was added.
func (r *Recording) LastDelivery() Delivery { return r.deliveries[len(r.deliveries)-1] }

// Seat records who plays a seat.
func (r *Recording) Seat(seat int, policy game.Policy) {
	s := &r.seats[seat]
	s.NeverCame, s.Kind, s.Baseline = policy.Absent, KindOf(policy), ""
	if s.Kind == KindScripted {
		s.Baseline = cmp.Or(policy.Bot, r.setup.FallbackBot)
	}
}

// KindOf gives a policy's kind as the formats name it. They do not say who calls a prompt's model.
func KindOf(policy game.Policy) string {
	switch {
	case policy.Kind.HasPrompt():
		return KindPrompt
	case policy.Kind == game.External:
		return KindExternal
	}
	return KindScripted
}

// Connect records that a seat's player has come.
func (r *Recording) Connect(seat int) { r.seats[seat].NeverCame = false }

// AddTick records the input of a tick that has run.
func (r *Recording) AddTick(input Input) { r.ticks = append(r.ticks, input) }

// DeliveryOf describes the outcome of a request for a plan, which arrives on a tick. It has no Turn yet.
func DeliveryOf(decision *game.Decision, tick int) Delivery {
	if plan, accepted := decision.Order.(view.Plan); accepted {
		return Delivery{Tick: tick, Seat: decision.Seat, Plan: plan}
	}
	return Delivery{Tick: tick, Seat: decision.Seat, Plan: view.NoPlan, Cause: publicCause(decision.Failures)}
}

// publicCause names the last of the failures. With none, time ran out before the first attempt.
func publicCause(failures []game.Failure) string {
	for name, covered := range causes {
		if len(failures) > 0 && slices.Contains(covered, failures[len(failures)-1].Cause) {
			return name
		}
	}
	return string(game.CauseTimeout)
}

// TurnAskedAt gives the number that deliveries will have if they are asked for on a tick. Skipped turns have none.
func (r *Recording) TurnAskedAt(tick int) int {
	if r.turnsDelivered > 0 && tick == r.lastAsked {
		return r.turnsDelivered
	}
	return r.turnsDelivered + 1
}

// AddDelivery records a decision's delivery, and numbers its turn.
func (r *Recording) AddDelivery(delivery Delivery, decision *game.Decision) {
	r.turnsDelivered, r.lastAsked = r.TurnAskedAt(decision.Tick), decision.Tick
	delivery.Turn = r.turnsDelivered
	r.deliveries = append(r.deliveries, delivery)
	r.calls += decision.Calls
}

// End records why play stopped.
func (r *Recording) End(reason string) { r.reason = reason }

// Report implements game.Record for a recording, which may still be growing. A recording holds only inputs, so
// whatever is counted from events is worked out here, when it is first wanted.
type Report struct {
	*Recording
	walker *Walker
}

// Report returns a report that follows the recording.
func (r *Recording) Report() *Report { return &Report{Recording: r} }

// walked returns a walker that has caught up with the recording.
func (r *Report) walked() *Walker {
	if r.walker == nil {
		r.walker = r.Walk()
	}
	for more := true; more; {
		more = r.walker.Step()
	}
	return r.walker
}

// WorstJam is the tile with the most failed moves so far, or nil if there have been none.
func (r *Report) WorstJam() *view.Jam { return r.walked().Totals.worstJam() }

// MostBlockedAt is the tile from which a seat has made the most failed moves so far, if it has made any.
func (r *Report) MostBlockedAt(seat int) (cell sim.Cell, blocked bool) {
	heat := r.walked().Totals.ownHeat[seat][:]
	most := slices.Max(heat)
	return sim.Cell(slices.Index(heat, most)), most > 0
}
