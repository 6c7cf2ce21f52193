package shade

import (
	"math"
	"slices"
	"sync"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// lairs are, by rank, the corners of three rooms that lie beside their doorways.
// Light reaches them only from the doorway or from inside.
var lairs = [sim.TeamSize]sim.Point{{X: 212, Y: 404}, {X: 740, Y: 204}, {X: 1020, Y: 252}}

const (
	// fineSpacing lets the lattice into the narrowest passages.
	fineSpacing = 8
	// homeRange is how close to its lair a hider must be to stop there.
	homeRange = 12
	// A hider tries fanSize directions and every routeStride-th node of its
	// route, and looks a second turn ahead from the best beamWidth of them.
	fanSize     = 16
	routeStride = 4
	beamWidth   = 6
	// crateCost rules out a way that leads through a crate.
	crateCost = 4000
)

// burrow is the way to each lair.
type burrow struct {
	*lattice
	distances [sim.TeamSize]field
}

var theBurrow = sync.OnceValue(func() *burrow {
	b := &burrow{lattice: newLattice(fineSpacing)}
	for rank, lair := range lairs {
		home := b.nearest(lair)
		b.distances[rank] = b.spread(func(node int) int {
			if node == home {
				return 0
			}
			return unreachable
		})
	}
	return b
})

// leg is a rehearsed turn of walking.
type leg struct {
	order sim.Order
	cost  int // how far from the lair it ends
	end   actor
}

// hide heads for the seat's lair by the two turns that get closest, and then keeps still.
// No view shows a cog's speed, so that comes from the last leg, if it ended as rehearsed.
func hide(v *view.Hider, last *leg) leg {
	seat, pos := seatOf(v.You.Alias), sim.At(v.You.Pos)
	s := newStage(v.Moment, len(v.Crates))
	me := s.cast(seat)
	if me.cog.Place(pos.Times(sim.Fine)); last.end.cog.Pos == pos && last.end.cog.Hider && last.end.seat == seat {
		me = last.end
	}
	s.clear()
	for _, crate := range v.Crates {
		s.note(crate)
	}
	if pos.Dist(lairs[seat/2]) <= homeRange && !inCrate(&s.empty, pos) {
		return leg{order: sim.Order{Intent: sim.Wait, Target: pos, Crate: sim.NoCrate, Note: "keeping still in the corner"}}
	}
	first, start := legs(s, &me), s.empty
	best := leg{cost: math.MaxInt}
	for _, opening := range first[:min(beamWidth, len(first))] {
		s.enter(&me, opening.order)
		s.run(start.TurnTicks)
		s.empty = s.trial
		// Of two ways that end as well, the one that is further on after a turn wins.
		if cost := 2*legs(s, &opening.end)[0].cost + opening.cost/2; cost < best.cost {
			best = leg{opening.order, cost, opening.end}
		}
		s.empty = start
	}
	best.order.Note = "making for a blind corner"
	return best
}

// legs rehearses a turn's walk in many directions, and lists the best first.
func legs(s *stage, a *actor) []leg {
	b, rank, from := theBurrow(), a.seat/2, a.cog.Pos
	stride := s.empty.TurnTicks * sim.MaxStride
	targets := []sim.Point{lairs[rank]}
	for i, node := range b.route(b.distances[rank], b.nearest(from)) {
		if i%routeStride == routeStride-1 && i*fineSpacing < 2*stride {
			targets = append(targets, node)
		}
	}
	for i := range fanSize {
		targets = append(targets, toward(from, uint8(i*sim.FullTurn/fanSize), 2*stride))
	}
	tried := make([]leg, len(targets))
	for i, target := range targets {
		order := walk(true, target)
		cog := s.enter(a, order)
		trespass := 0
		for range s.empty.TurnTicks {
			if s.run(1); inCrate(&s.trial, cog.Pos) {
				trespass = crateCost
			}
		}
		tried[i] = leg{order, int(b.distances[rank][b.nearest(cog.Pos)]) + trespass, s.exit(a.seat)}
	}
	slices.SortStableFunc(tried, func(a, b leg) int { return a.cost - b.cost })
	return tried
}

func inCrate(w *sim.World, p sim.Point) bool {
	return slices.ContainsFunc(w.Crates(), func(c sim.Crate) bool { return c.State != sim.Broken && c.Box().Contains(p) })
}
