package tandem

import (
	"slices"

	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// tape is everything that a replay records. Its slices only grow.
type tape struct {
	config  *Config
	course  *sim.Course
	entries []Entry
	hashes  []tickHash
}

// tickHash is the hash of the state that a step left, under the number of ticks run.
type tickHash struct {
	tick int
	hash uint64
}

// LastTick is the number of ticks that the tape covers.
func (t *tape) LastTick() int {
	if len(t.hashes) == 0 {
		return 0
	}
	return t.hashes[len(t.hashes)-1].tick
}

// Entry is something that happened between two steps.
type Entry struct {
	// Tick is the one that was about to be stepped.
	Tick int
	// Fact is a *view.Record of an order, a *Registration, a *Fallback, a
	// *BudgetGuard, or one of this package's own changes to the roster and the clock.
	Fact any
}

// Registration says which policy holds a seat.
type Registration struct {
	Seat     int    `json:"seat"`
	Alias    string `json:"alias"`
	Policy   string `json:"policy"`
	Kind     string `json:"kind"`
	Baseline string `json:"baseline"`
}

// Fallback is a failed attempt at a decision.
type Fallback struct {
	Turn    int    `json:"turn"`
	Seat    int    `json:"seat"`
	Attempt int    `json:"attempt"`
	Cause   string `json:"cause"`
	Detail  string `json:"detail"`
}

// BudgetGuard marks the turn from which no model is called.
type BudgetGuard struct {
	Turn      int `json:"turn"`
	Remaining int `json:"remaining_s"`
}

// A join appends to the roster, and a leave deletes from it, at the given index.
type (
	join struct {
		index int
		name  string
	}
	leave struct{ index int }
)

// halt is the host's ending of play. A file has no record of it but the results.
type halt struct{ rule sim.EndRule }

// seatState is what the entries so far say of a seat.
type seatState struct {
	name, kind                string
	order                     *view.Record
	damageAtOrder             int64
	modelTurns, fallbackTurns int
}

// episode is a tape in play: a match writes the tape as it goes, and a walker follows one.
type episode struct {
	*tape
	// World is the true state, for reading.
	World *sim.World
	seats [sim.Seats]seatState
}

func newEpisode(t *tape) episode { return episode{tape: t, World: sim.New(t.config.rules(), t.course)} }

func (e *episode) apply(fact any) {
	switch fact := fact.(type) {
	case *view.Record:
		seat := &e.seats[fact.Seat]
		seat.order, seat.damageAtOrder = fact, e.World.Damage
		switch game.Source(fact.Source) {
		case game.FromModel:
			seat.modelTurns++
		case game.FromFallback:
			seat.fallbackTurns++
		}
		e.World.Give(fact.Seat, fact.Turn, sim.OrderOf(fact.Q))
	case *Registration:
		e.seats[fact.Seat].kind = fact.Kind
	case join:
		e.seats[fact.index].name = fact.name
		e.World.Join()
	case leave:
		e.World.Leave(fact.index)
	case halt:
		e.World.End(fact.rule)
	}
}

// Over reports whether the last tick has run. After a fault of the host none follows.
func (e *episode) Over() bool { return e.World.Done || e.World.EndRule == sim.EndHostError }

// View is what a seat would see if a turn began now.
func (e *episode) View(seat int) *view.View {
	return view.Build(e.World, seat, e.seats[seat].order, e.seats[seat].damageAtOrder)
}

// Order is a seat's standing order, or nil before its first.
func (e *episode) Order(seat int) *view.Record { return e.seats[seat].order }

// Player gives a seat's public name and its kind of policy: "scripted", "llm" or "external".
func (e *episode) Player(seat int) (name, kind string) {
	name, kind = e.config.names()[seat], string(game.FromBot)
	if slices.Contains(e.World.Roster, seat) {
		name = e.seats[seat].name
		if e.seats[seat].kind != "" {
			kind = e.seats[seat].kind
		}
	}
	return name, kind
}
