package lantern

import (
	"slices"

	"cogarena/games/lantern/sim"
)

// The sources of an order, as events spell them.
const (
	SourceModel    = "llm"
	SourceBot      = "scripted"
	SourceFallback = "fallback"
)

// The rules by which a match ends.
const (
	fullTime  = "full_time"
	wallClock = "wall_clock"
	simFault  = "sim_fault"
	hostError = "host_error"
)

var reasons = map[string]string{fullTime: "complete", wallClock: "deadline", simFault: "fault", hostError: "fault"}

// Decision is a seat's order for a turn, and how it came about.
type Decision struct {
	Turn, Seat int
	Order      sim.Order
	Source     string
	LatencyMS  int64
	Fallbacks  []Fallback
}

// Fallback is an attempt at a decision that failed.
type Fallback struct {
	Attempt int    `json:"attempt"`
	Cause   string `json:"cause"`
	Detail  string `json:"detail"`
}

// Keyframe is a sample of the state, by which a replay is checked.
type Keyframe struct {
	Tick       int                 `json:"t"`
	Digest     uint32              `json:"d"`
	Cogs       [sim.Seats][4]int16 `json:"cogs"`
	Crates     [][3]int16          `json:"crates"`
	Heartbeats [sim.TeamSize]int16 `json:"hb"`
	Hidden     [sim.Seats]int16    `json:"hid"`
}

// sample fills the keyframe from w, and its crates into the given room.
func (k *Keyframe) sample(w *sim.World, crates [][3]int16) {
	k.Tick, k.Digest, k.Crates = w.Tick, w.Digest(), crates[:w.CrateCount]
	for seat := range w.Cogs {
		cog := &w.Cogs[seat]
		k.Cogs[seat] = [4]int16{int16(cog.Pos.X), int16(cog.Pos.Y), int16(cog.Aim), int16(cog.Code())}
		k.Hidden[seat] = int16(w.Totals[seat].Hidden)
	}
	for id, crate := range w.Crates() {
		k.Crates[id] = [3]int16{int16(crate.Pos.X), int16(crate.Pos.Y), int16(crate.State)}
	}
	for rank, seat := range w.Seekers() {
		k.Heartbeats[rank] = int16(w.Heartbeat(seat))
	}
}

// difference names the first part in which two keyframes differ, or nothing.
func (k *Keyframe) difference(other *Keyframe) string {
	switch {
	case k.Tick != other.Tick:
		return "tick"
	case k.Digest != other.Digest:
		return "digest"
	case k.Cogs != other.Cogs:
		return "list of cogs"
	case !slices.Equal(k.Crates, other.Crates):
		return "list of crates"
	case k.Heartbeats != other.Heartbeats:
		return "list of heartbeats"
	case k.Hidden != other.Hidden:
		return "list of hidden ticks"
	}
	return ""
}

// tape is what a replay stores; the rest follows from it. Its lists only grow,
// so a copy can be read while the match goes on.
type tape struct {
	config    Public
	kinds     [sim.Seats]string
	controls  []sim.Controls
	keyframes []Keyframe
	decisions []Decision
	// turnsOpened may count one that opened on the tick at which play stopped.
	turnsOpened int
	guard       *guardEvent
	endRule     string // empty while play goes on
}

// episode is a tape with the state that it has led to. Playing and re-simulating
// both build one, so their events, results and story come from the same code.
type episode struct {
	tape
	world *sim.World
	turns []turnStart
}

// turnStart is how things stood when a turn opened.
type turnStart struct {
	eventsBefore int
	hidden       [2]int
	hidersLeft   int
}

// ticksPerEvent is how often the simulation reports something in a busy match.
const ticksPerEvent = 6

func newEpisode(t tape) episode {
	rules := t.config.Rules()
	return episode{
		tape:  t,
		world: sim.New(rules, t.config.Seed, make([]sim.Event, 0, rules.Ticks()/ticksPerEvent)),
		turns: make([]turnStart, 0, rules.Turns()),
	}
}

func (e *episode) openTurn() {
	w := e.world
	w.Begin()
	e.turns = append(e.turns, turnStart{len(w.Events), [2]int{w.HiddenTicks(0), w.HiddenTicks(1)}, w.HidersLeft()})
}
