package replay

import (
	"slices"

	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// seatState is what the facts so far say of a seat.
type seatState struct {
	name, kind                string
	order                     *view.Record
	damageAtOrder             int64
	modelTurns, fallbackTurns int
}

// Position is the world, with what the facts so far say of each seat. A match and a walker each move one on.
type Position struct {
	// World is the true state.
	World *sim.World
	setup *Setup
	seats [sim.Seats]seatState
}

// NewPosition returns the position before any fact or tick.
func (r *Recording) NewPosition() Position {
	return Position{World: sim.New(r.setup.Rules, r.course), setup: r.setup}
}

// Copy returns a position that shares nothing that changes.
func (p *Position) Copy() Position { return Position{p.World.Clone(), p.setup, p.seats} }

// Apply carries out one of the facts that an Entry may hold.
func (p *Position) Apply(fact any) {
	switch fact := fact.(type) {
	case *view.Record:
		seat := &p.seats[fact.Seat]
		seat.order, seat.damageAtOrder = fact, p.World.Damage
		switch game.Source(fact.Source) {
		case game.FromModel:
			seat.modelTurns++
		case game.FromFallback:
			seat.fallbackTurns++
		}
		p.World.Give(fact.Seat, fact.Turn, sim.OrderOf(fact.Q))
	case *Registration:
		p.seats[fact.Seat].kind = fact.Kind
	case Join:
		p.seats[fact.Index].name = fact.Name
		p.World.Join()
	case Leave:
		p.World.Leave(fact.Index)
	case Halt:
		p.World.End(fact.Rule)
	}
}

// Seed is the course's.
func (p *Position) Seed() int64 { return p.setup.Seed }

// Over reports whether the last tick has run. After a fault of the host none follows.
func (p *Position) Over() bool { return p.World.Done || p.World.EndRule == sim.EndHostError }

// View is what a seat would see if a turn began now.
func (p *Position) View(seat int) *view.View {
	return view.Build(p.World, seat, p.seats[seat].order, p.seats[seat].damageAtOrder)
}

// Order is a seat's standing order, or nil before its first.
func (p *Position) Order(seat int) *view.Record { return p.seats[seat].order }

// Policy gives a seat's public name and its kind of policy: "scripted", "llm" or "external".
func (p *Position) Policy(seat int) (name, kind string) {
	name, kind = p.setup.Names[seat], string(game.FromBot)
	if slices.Contains(p.World.Roster, seat) {
		name = p.seats[seat].name
		if p.seats[seat].kind != "" {
			kind = p.seats[seat].kind
		}
	}
	return name, kind
}
