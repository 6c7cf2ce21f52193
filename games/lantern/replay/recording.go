// Package replay is Lantern's recording and all that is made from it: the replay file, its verification, and the
// results, events and story.
package replay

import (
	"slices"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/game/recording"
	"cogarena/games/lantern/sim"
)

// The sources of an order, as events spell them.
const (
	SourceModel    = "llm"
	SourceBot      = "scripted"
	SourceFallback = "fallback"
)

// SourceOf is the source that a replay gives a decision. It counts a player's own orders as a model's.
func SourceOf(decision *game.Decision) string {
	if decision.Source == game.FromPlayer {
		return SourceModel
	}
	return string(decision.Source)
}

// EndRule is the rule by which a match ended. It is empty while play goes on.
type EndRule string

// The end rules.
const (
	FullTime  EndRule = "full_time"
	WallClock EndRule = "wall_clock"
	SimFault  EndRule = "sim_fault"
	HostError EndRule = "host_error"
)

var reasons = map[EndRule]string{FullTime: "complete", WallClock: "deadline", SimFault: "fault", HostError: "fault"}

// Reason is "complete", "deadline" or "fault", and empty for anything but an end rule.
func (e EndRule) Reason() string { return reasons[e] }

func (e EndRule) isFault() bool { return e == SimFault || e == HostError }

// Setup is what a recording knows of its match's config. It never changes.
type Setup struct {
	Seed  int64
	Rules sim.Rules
	Names []string
	// Settings marshals to the file's "config".
	Settings any
	// NewConfig returns a copy of the recorded config.
	NewConfig func() game.Config
	// FindBots names the bot that gave each scripted seat's orders, where it can.
	FindBots func(*Replay) [sim.Seats]string
}

// ticksPerEvent is how often the simulation reports something in a busy match.
const ticksPerEvent = 6

// NewWorld sets up tick 0, with room for a whole match's events.
func (s *Setup) NewWorld() *sim.World {
	return sim.New(s.Rules, s.Seed, make([]sim.Event, 0, s.Rules.Ticks()/ticksPerEvent))
}

// Decision is a seat's order for a turn, and how it came about.
type Decision struct {
	Turn, Seat int
	Order      sim.Order
	Source     string
	LatencyMS  int64
	Failures   []recording.Failure
}

// turnStart is how things stood when a turn opened.
type turnStart struct {
	eventsBefore int
	hidden       [2]int
	hidersLeft   int
}

// Recording is what a match keeps as it goes. Everything else follows from it by simulation.
type Recording struct {
	setup     *Setup
	kinds     [sim.Seats]string
	controls  []sim.Controls
	keyframes []Keyframe
	decisions []Decision
	// turns may include one that opened on the tick at which play stopped.
	turns   []turnStart
	guard   *guardEvent
	endRule EndRule
	// spareCrates is memory for the crates of the keyframes to come, so that a tick allocates nothing.
	spareCrates [][3]int16
}

// New returns an empty recording, with room for a whole match.
func New(setup *Setup) *Recording {
	rules := &setup.Rules
	r := &Recording{
		setup:     setup,
		controls:  make([]sim.Controls, 0, rules.Ticks()),
		keyframes: make([]Keyframe, 0, rules.Ticks()/sim.KeyframeTicks+1),
		decisions: make([]Decision, 0, rules.Turns()*sim.Seats),
		turns:     make([]turnStart, 0, rules.Turns()),
	}
	for seat := range r.kinds {
		r.kinds[seat] = SourceBot
	}
	return r
}

// Clone returns a copy that shares only what has been recorded so far.
func (r *Recording) Clone() *Recording {
	clone := *r
	clone.controls, clone.keyframes = slices.Clip(r.controls), slices.Clip(r.keyframes)
	clone.decisions, clone.turns, clone.spareCrates = slices.Clip(r.decisions), slices.Clip(r.turns), nil
	return &clone
}

// SoFar returns the recording up to now, which another goroutine may walk while this one grows.
func (r *Recording) SoFar() *Replay { return &Replay{Recording: *r.Clone()} }

// Ticks is the number of ticks recorded.
func (r *Recording) Ticks() int { return len(r.controls) }

// Seat records who plays a seat.
func (r *Recording) Seat(seat int, policy game.Policy) {
	if policy.Kind != game.Scripted {
		r.kinds[seat] = SourceModel
	}
}

// AddTurn records that a turn has opened.
func (r *Recording) AddTurn(w *sim.World) {
	r.turns = append(r.turns, turnStart{len(w.Events), [2]int{w.HiddenTicks(0), w.HiddenTicks(1)}, w.HidersLeft()})
}

// AddGuard records that model calls stop from the open turn on.
func (r *Recording) AddGuard(w *sim.World, remaining time.Duration) {
	seconds := float64(remaining.Round(time.Second/10).Milliseconds()) / 1000
	r.guard = &guardEvent{eventHead{"budget_guard", w.Tick}, w.Turn(), seconds}
}

// AddDecision records a decision, whose order is a sim.Order.
func (r *Recording) AddDecision(given *game.Decision) {
	decision := Decision{
		Turn: given.Turn, Seat: given.Seat, Order: given.Order.(sim.Order),
		Source: SourceOf(given), LatencyMS: recording.LatencyMS(given),
	}
	for _, failure := range given.Failures {
		failure.Cause = publicCause(failure.Cause)
		failure.Detail = game.Cut(strings.TrimSpace(failure.Detail), recording.MaxDetail)
		decision.Failures = append(decision.Failures, recording.Failure(failure))
	}
	r.decisions = append(r.decisions, decision)
}

// publicCause maps a cause onto the five that results count.
func publicCause(cause game.Cause) game.Cause {
	switch cause {
	case game.CauseIllegal:
		return game.CauseParse
	case game.CauseKeyRefused:
		return game.CauseNoCredentials
	}
	return recording.BasicCause(cause)
}

// AddKeyframe samples the world, before a tick whose number is a multiple of sim.KeyframeTicks.
func (r *Recording) AddKeyframe(w *sim.World) {
	if len(r.spareCrates) == 0 {
		r.spareCrates = make([][3]int16, ((w.Ticks()-w.Tick)/sim.KeyframeTicks+1)*w.CrateCount)
	}
	r.keyframes = append(r.keyframes, Keyframe{})
	r.keyframes[len(r.keyframes)-1].sample(w, r.spareCrates)
	r.spareCrates = r.spareCrates[w.CrateCount:]
}

// AddTick records the controls of a tick that has run.
func (r *Recording) AddTick(controls *sim.Controls) { r.controls = append(r.controls, *controls) }

// End records why play stopped.
func (r *Recording) End(rule EndRule) { r.endRule = rule }

// Report is a recording with the world that it has led to, and implements game.Record. A match and a
// re-simulation both make one, so their results, events, story and file come from the same code.
type Report struct {
	*Recording
	world *sim.World
}

// Report pairs the recording with the world that it has led to.
func (r *Recording) Report(w *sim.World) *Report { return &Report{r, w} }
