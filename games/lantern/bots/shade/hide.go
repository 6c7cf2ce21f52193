package shade

import (
	"math"
	"slices"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// leg is one simulated turn of walking.
type leg struct {
	order sim.Order
	cost  int // how far from the hiding spot it ends
	// The leg was simulated from start to end, in a world that never changes. A leg that was not has none of them.
	world      *sim.World
	start, end cogState
	// nextTurn is the turn after the one for which the leg was chosen.
	nextTurn int
	// attempts counts the turns on which the seat found no way to a barricade.
	attempts int
}

func (b *Bot) hide(v *view.Hider, last *leg) leg {
	switch {
	case b.style.rival && b.standsIn && v.Clock.HuntLeft == 0:
		// Whoever it stands in for has chosen this place.
		return rest(sim.At(v.You.Pos))
	case b.style.rival:
		return b.style.rivalHide(v, last)
	}
	i, pos := chooseRoom(v, seatOf(v.You.Alias)/2), sim.At(v.You.Pos)
	r, corner, attempts := &rooms[i], loadCorners()[i], last.attempts
	next, found := leg{}, false
	inTime := v.Clock.HuntLeft > 0 || r.Floor.Contains(pos) && len(v.Seekers) == 0
	id, near := r.looseCrate(v.Crates), pos.Dist(r.Door) <= approachRange
	if id != sim.NoCrate && near && inTime && attempts < maxAttempts && !r.locked(v.Crates) {
		next, found = newHider(v, last).barricade(r, id)
		if !found {
			attempts++
		}
	}
	if !found {
		next = approach(v, last, corner, fanSize, beamWidth)
	}
	next.attempts = attempts
	return next
}

func rest(pos sim.Point) leg {
	return leg{order: sim.Order{Intent: sim.Wait, Target: pos, Crate: sim.NoCrate, Note: "keeping still"}}
}

// approach heads for a goal, and keeps still once it is there.
func approach(v *view.Hider, last *leg, home *goal, fan, beam int) leg {
	pos := sim.At(v.You.Pos)
	holds := func(c view.Crate) bool {
		return c.State != sim.CrateStateNames[sim.Broken] && (&sim.Crate{Pos: sim.At(c.Pos)}).Box().Contains(pos)
	}
	if pos.Dist(home.place) <= homeRange && !slices.ContainsFunc(v.Crates, holds) {
		return rest(pos)
	}
	return newHider(v, last).head(home, fan, beam)
}

// hider plans one seat's walk.
type hider struct {
	*simulator
	me cogState
}

// newHider sets up the seat's world. No view shows a cog's speed, so that is taken from a
// simulation of the order that the cog has followed, if it ends where the cog is.
func newHider(v *view.Hider, last *leg) hider {
	seat, pos := seatOf(v.You.Alias), sim.At(v.You.Pos)
	w := newWorld(v.Moment, len(v.Crates))
	me := stateOf(w, seat)
	me.cog.Place(pos.Times(sim.Fine))
	parkCogs(w)
	for _, crate := range v.Crates {
		setCrate(w, crate)
	}
	h := hider{&simulator{base: w}, me}
	if end := last.followed(v); end.cog.Hider && end.cog.Pos == pos {
		h.me = end
	} else if atRest(v) {
		h.me.pilot.StandAt(pos)
	}
	h.me.cog.Locks = w.MaxLocks - min(v.You.LocksLeft, w.MaxLocks)
	return h
}

// followed is where the view's last order should have taken the cog, whoever gave it. It is zero if that is not known.
func (l *leg) followed(v *view.Hider) cogState {
	if v.LastOrder == nil || l.world == nil || l.nextTurn != v.Turn {
		return cogState{}
	}
	given := v.LastOrder
	order := sim.Order{
		Intent: sim.Intent(max(slices.Index(sim.IntentNames[:], given.Intent), 0)),
		Target: sim.At(given.Target), Crate: sim.NoCrate, Crawl: given.Crawl,
	}
	if given.Crate != nil {
		order.Crate = sim.CrateID(slices.Index(sim.CrateNames[:], *given.Crate))
	}
	then := hider{&simulator{base: l.world}, l.start}
	tried, _ := then.try(order.Repaired(true, l.start.cog.Pos, l.world.Crates()))
	return tried.end
}

// atRest guesses from the last order whether the cog has been standing still.
func atRest(v *view.Hider) bool {
	last := v.LastOrder
	return last == nil || last.Intent == sim.IntentNames[sim.Wait] || last.Intent == sim.IntentNames[sim.Lock] ||
		sim.At(last.Target).Dist(sim.At(v.You.Pos)) <= homeRange
}

// head finds the best way to a goal. It tries fan directions, and looks a second turn ahead from the best beam ways.
func (h hider) head(home *goal, fan, beam int) leg {
	first := h.legs(home, fan, crateCost)
	hemmedIn := first[0].cost > 0 && first[0].end.cog.Pos.Dist(h.me.cog.Pos) < leastStride
	if hemmedIn && beam > 0 {
		first = h.legs(home, 3*fan, escapeCost)
	}
	if first[0].cost == 0 {
		beam = 0
	}
	best, least := first[0], math.MaxInt
	for _, opening := range first[:min(beam, len(first))] {
		h.try(opening.order)
		next := hider{&simulator{base: &h.trial}, opening.end}
		// Of two ways that end as well, the one that is further on after a turn wins.
		if cost := 2*next.legs(home, 0, crateCost)[0].cost + opening.cost/2; cost < least {
			best, least = opening, cost
		}
	}
	best.order.Note = "making for cover"
	return best
}

// legs simulates a turn's walk in many directions, and lists the best first. A way through a crate costs sinkCost.
func (h hider) legs(home *goal, fan, sinkCost int) []leg {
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
		var sank bool
		tried[i], sank = h.try(walk(true, target))
		tried[i].cost = home.distanceFrom(tried[i].end.cog.Pos) + h.disturbance()
		if h.trial.InCrate(tried[i].end.cog.Pos) {
			tried[i].cost += crateCost
		} else if sank {
			tried[i].cost += sinkCost
		}
		if tried[i].cost == 0 {
			return tried[i : i+1]
		}
	}
	slices.SortStableFunc(tried, func(a, b leg) int { return a.cost - b.cost })
	return tried
}

// try simulates an order for a turn, and reports whether it takes the cog into a crate.
func (h hider) try(order sim.Order) (tried leg, sank bool) {
	h.startTrial(&h.me, order)
	sank = h.trial.Rehearse(h.me.seat, h.base.TurnTicks)
	return leg{order: order, world: h.base, start: h.me, end: stateOf(&h.trial, h.me.seat)}, sank
}

// disturbance is how far the last trial moved the crates inside rooms, which may be wanted where they are.
func (h hider) disturbance() (pixels int) {
	for id, crate := range h.base.Crates() {
		if moved := h.trial.Crates()[id].Pos; moved != crate.Pos && sim.RoomAt(crate.Pos) != nil {
			pixels += moved.Dist(crate.Pos)
		}
	}
	return pixels
}
