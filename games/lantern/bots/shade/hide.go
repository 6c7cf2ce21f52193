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
	// A hider tries fanSize directions and a point every routeStride pixels of its
	// route, and looks a second turn ahead from the best beamWidth of them.
	fanSize     = 16
	routeStride = 32
	beamWidth   = 6
	// crateCost rules out a way that leads through a crate.
	crateCost = 4000
)

var loadHidingGoals = sync.OnceValue(func() (goals [sim.TeamSize]*goal) {
	g := newGrid(fineSpacing)
	for rank, spot := range hidingSpots {
		goals[rank] = g.toward(spot)
	}
	return goals
})

// leg is one simulated turn of walking.
type leg struct {
	order sim.Order
	cost  int // how far from the hiding spot it ends
	end   cogState
	// nextTurn is the turn after the one for which the leg was chosen.
	nextTurn int
}

func (s *style) hide(v *view.Hider, last *leg) leg {
	if s.rival {
		return s.rivalHide(v, last)
	}
	return newHider(v, last).head(loadHidingGoals()[seatOf(v.You.Alias)/2], fanSize, beamWidth)
}

// hider plans one seat's walk.
type hider struct {
	*simulator
	me cogState
}

// newHider sets up the seat's world. No view shows a cog's speed, so that is
// taken from the last leg, if the cog ended up where that leg predicted.
func newHider(v *view.Hider, last *leg) hider {
	seat, pos := seatOf(v.You.Alias), sim.At(v.You.Pos)
	w := newWorld(v.Moment, len(v.Crates))
	me := stateOf(w, seat)
	me.cog.Place(pos.Times(sim.Fine))
	if last.end.cog.Pos == pos && last.end.cog.Hider && last.end.seat == seat {
		me = last.end
	}
	parkCogs(w)
	for _, crate := range v.Crates {
		setCrate(w, crate)
	}
	return hider{&simulator{base: w}, me}
}

// head finds the best way to a goal, and keeps still once it is there. It
// tries fan directions, and looks a second turn ahead from the best beam ways.
func (h hider) head(home *goal, fan, beam int) leg {
	pos := h.me.cog.Pos
	if pos.Dist(home.place) <= homeRange && !h.base.InCrate(pos) {
		return leg{order: sim.Order{Intent: sim.Wait, Target: pos, Crate: sim.NoCrate, Note: "keeping still"}}
	}
	first := h.legs(home, fan)
	best, least := first[0], math.MaxInt
	for _, opening := range first[:min(beam, len(first))] {
		h.startTrial(&h.me, opening.order)
		h.trial.Rehearse(h.me.seat, h.base.TurnTicks)
		next := hider{&simulator{base: &h.trial}, opening.end}
		// Of two ways that end as well, the one that is further on after a turn wins.
		if cost := 2*next.legs(home, fan)[0].cost + opening.cost/2; cost < least {
			best, least = opening, cost
		}
	}
	best.order.Note = "making for cover"
	return best
}

// legs simulates a turn's walk in many directions, and lists the best first.
func (h hider) legs(home *goal, fan int) []leg {
	from, stride, every := h.me.cog.Pos, h.base.TurnTicks*sim.MaxStride, (routeStride-1)/home.spacing+1
	targets := []sim.Point{home.place}
	for i, node := range home.route(home.distances, home.nearest(from)) {
		if i%every == every-1 && i*home.spacing < 2*stride {
			targets = append(targets, node)
		}
	}
	for i := range fan {
		targets = append(targets, toward(from, uint8(i*sim.FullTurn/fan), 2*stride))
	}
	tried := make([]leg, len(targets))
	for i, target := range targets {
		order := walk(true, target)
		cog := h.startTrial(&h.me, order)
		sank := h.trial.Rehearse(h.me.seat, h.base.TurnTicks)
		tried[i] = leg{order: order, cost: int(home.distances[home.nearest(cog.Pos)]), end: stateOf(&h.trial, h.me.seat)}
		if sank {
			tried[i].cost += crateCost
		}
	}
	slices.SortStableFunc(tried, func(a, b leg) int { return a.cost - b.cost })
	return tried
}
