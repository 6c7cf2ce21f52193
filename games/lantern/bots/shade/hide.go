package shade

import (
	"math"
	"slices"
	"sync"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// hidingSpots has a corner beside a room's doorway for each rank. Light reaches it only from the doorway or from inside
// the room.
var hidingSpots = [sim.TeamSize]sim.Point{{X: 212, Y: 404}, {X: 740, Y: 204}, {X: 1020, Y: 252}}

const (
	// fineSpacing puts nodes into the narrowest passages.
	fineSpacing = 8
	// homeRange is how close to its hiding spot a hider must be to stop there.
	homeRange = 12
	// A hider tries fanSize directions and every routeStride-th node of its
	// route, and looks a second turn ahead from the best beamWidth of them.
	fanSize     = 16
	routeStride = 4
	beamWidth   = 6
	// crateCost rules out a way that leads through a crate.
	crateCost = 4000
)

// hidingMap holds the walking distance from every node to each hiding spot.
type hidingMap struct {
	*grid
	distances [sim.TeamSize]costField
}

var loadHidingMap = sync.OnceValue(func() *hidingMap {
	b := &hidingMap{grid: newGrid(fineSpacing)}
	for rank, spot := range hidingSpots {
		home := b.nearest(spot)
		b.distances[rank] = b.flood(func(node int) int {
			if node == home {
				return 0
			}
			return unreachable
		})
	}
	return b
})

// leg is one simulated turn of walking.
type leg struct {
	order sim.Order
	cost  int // how far from the hiding spot it ends
	end   cogState
}

// hide looks two turns ahead for the best way to the seat's hiding spot, and keeps still once it is there. No view
// shows a cog's speed, so that is taken from the last leg, if the cog ended up where that leg predicted.
func hide(v *view.Hider, last *leg) leg {
	seat, pos := seatOf(v.You.Alias), sim.At(v.You.Pos)
	s := newSimulator(v.Moment, len(v.Crates))
	me := s.initialState(seat)
	me.cog.Place(pos.Times(sim.Fine))
	if last.end.cog.Pos == pos && last.end.cog.Hider && last.end.seat == seat {
		me = last.end
	}
	s.parkCogs()
	for _, crate := range v.Crates {
		s.setCrate(crate)
	}
	if pos.Dist(hidingSpots[seat/2]) <= homeRange && !inCrate(&s.base, pos) {
		wait := sim.Order{Intent: sim.Wait, Target: pos, Crate: sim.NoCrate, Note: "keeping still in the corner"}
		return leg{order: wait}
	}
	first, start := legs(s, &me), s.base
	best := leg{cost: math.MaxInt}
	for _, opening := range first[:min(beamWidth, len(first))] {
		s.startTrial(&me, opening.order)
		s.run(start.TurnTicks)
		s.base = s.trial
		// Of two ways that end as well, the one that is further on after a turn wins.
		if cost := 2*legs(s, &opening.end)[0].cost + opening.cost/2; cost < best.cost {
			best = leg{opening.order, cost, opening.end}
		}
		s.base = start
	}
	best.order.Note = "making for a blind corner"
	return best
}

// legs simulates a turn's walk in many directions, and lists the best first.
func legs(s *simulator, a *cogState) []leg {
	b, rank, from := loadHidingMap(), a.seat/2, a.cog.Pos
	stride := s.base.TurnTicks * sim.MaxStride
	targets := []sim.Point{hidingSpots[rank]}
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
		cog := s.startTrial(a, order)
		penalty := 0
		for range s.base.TurnTicks {
			s.run(1)
			if inCrate(&s.trial, cog.Pos) {
				penalty = crateCost
			}
		}
		tried[i] = leg{order, int(b.distances[rank][b.nearest(cog.Pos)]) + penalty, s.trialState(a.seat)}
	}
	slices.SortStableFunc(tried, func(a, b leg) int { return a.cost - b.cost })
	return tried
}

func inCrate(w *sim.World, p sim.Point) bool {
	return slices.ContainsFunc(w.Crates(), func(c sim.Crate) bool {
		return c.State != sim.Broken && c.Box().Contains(p)
	})
}
