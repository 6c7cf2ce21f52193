package shade

import (
	"iter"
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
		return b.rivalHide(v, last)
	}
	i, pos := chooseRoom(v, seatOf(v.You.Alias)/2), sim.At(v.You.Pos)
	r, corner, attempts := &rooms[i], loadCorners()[i], last.attempts
	if v.Clock.HuntLeft == 0 && !r.Floor.Contains(pos) && keepsCover(v, last, corner) {
		return rest(pos)
	}
	next, found := leg{}, false
	inTime := v.Clock.HuntLeft > 0 || r.Floor.Contains(pos) && len(v.Seekers) == 0
	id, near := r.looseCrate(v.Crates), pos.Dist(r.Door) <= approachRange
	if id != sim.NoCrate && near && inTime && attempts < maxAttempts && !r.locked(v.Crates) {
		next, found = b.barricade(v, last, r, id)
		if !found {
			attempts++
		}
	}
	if !found {
		next = b.approach(v, last, corner, fanSize, beamWidth)
	}
	next.attempts = attempts
	return next
}

// keepsCover reports whether a hider that the hunt finds outside its room is safer where it is than on the way there.
func keepsCover(v *view.Hider, last *leg, home *goal) bool {
	pos := sim.At(v.You.Pos)
	if last.order == rest(pos).order {
		return true
	}
	w := newWorld(v.Moment, len(v.Crates))
	for _, crate := range v.Crates {
		setCrate(w, crate)
	}
	return !w.InCrate(pos) && home.distanceFrom(pos) > walkPerExposure*exposure(w, pos, fineStride)
}

func rest(pos sim.Point) leg {
	return leg{order: sim.Order{Intent: sim.Wait, Target: pos, Crate: sim.NoCrate, Note: "keeping still"}}
}

// approach heads for a goal, and keeps still once it is there.
func (b *Bot) approach(v *view.Hider, last *leg, home *goal, fan, beam int) leg {
	pos := sim.At(v.You.Pos)
	holds := func(c view.Crate) bool {
		return c.State != sim.CrateStateNames[sim.Broken] && (&sim.Crate{Pos: sim.At(c.Pos)}).Box().Contains(pos)
	}
	if pos.Dist(home.place) <= homeRange && !slices.ContainsFunc(v.Crates, holds) {
		return rest(pos)
	}
	h := newHider(v, last)
	defer simulators.Put(h.simulator)
	problem := walkProblem{situation: h.situation(), home: home, fan: fan, beam: beam}
	return *b.Memo.solve(&problem, func() *leg { return new(h.head(home, fan, beam)) })
}

func (b *Bot) barricade(v *view.Hider, last *leg, r *room, id sim.CrateID) (leg, bool) {
	h := newHider(v, last)
	defer simulators.Put(h.simulator)
	next := b.Memo.solve(&walkProblem{situation: h.situation(), room: r, crate: id}, func() *leg {
		if next, found := h.barricade(r, id); found {
			return &next
		}
		return nil
	})
	if next == nil {
		return leg{}, false
	}
	return *next, true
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
	h := hider{newSimulator(w), me}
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
	order = order.Repaired(true, l.start.cog.Pos, l.world.Crates())
	order.Note = l.order.Note
	if order == l.order {
		return l.end
	}
	then := hider{newSimulator(l.world), l.start}
	defer simulators.Put(then.simulator)
	tried, _ := then.try(order)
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
	var first, second shortlist
	h.legs(&first, home, fan, crateCost)
	hemmedIn := first.legs[0].cost > 0 && first.legs[0].end.cog.Pos.Dist(h.me.cog.Pos) < leastStride
	if hemmedIn && beam > 0 {
		h.legs(&first, home, 3*fan, escapeCost)
	}
	if first.legs[0].cost == 0 {
		beam = 0
	}
	next := newSimulator(&h.trial)
	defer simulators.Put(next)
	best, least := first.legs[0], math.MaxInt
	for _, opening := range first.legs[:min(beam, first.count)] {
		h.try(opening.order)
		hider{next, opening.end}.legs(&second, home, 0, crateCost)
		// Of two ways that end as well, the one that is further on after a turn wins.
		if cost := 2*second.legs[0].cost + opening.cost/2; cost < least {
			best, least = opening, cost
		}
	}
	best.order.Note = "making for cover"
	return best
}

// shortlist holds the cheapest legs, the best first. Of two that cost the same, the earlier comes first.
type shortlist struct {
	legs  [beamWidth]leg
	count int
}

func (s *shortlist) offer(tried *leg) {
	place := s.count
	for place > 0 && tried.cost < s.legs[place-1].cost {
		place--
	}
	if place < len(s.legs) {
		s.count = min(s.count+1, len(s.legs))
		copy(s.legs[place+1:s.count], s.legs[place:])
		s.legs[place] = *tried
	}
}

// legs simulates a turn's walk in many directions, and keeps the best. A way through a crate costs sinkCost.
func (h hider) legs(best *shortlist, home *goal, fan, sinkCost int) {
	best.count = 0
	for target := range h.targets(home, fan) {
		tried, sank := h.try(walk(true, target))
		tried.cost = home.distanceFrom(tried.end.cog.Pos) + h.disturbance()
		if h.trial.InCrate(tried.end.cog.Pos) {
			tried.cost += crateCost
		} else if sank {
			tried.cost += sinkCost
		}
		best.offer(&tried)
		if tried.cost == 0 {
			return
		}
	}
}

// targets yields the goal, places along the way to it, and a fan of directions.
func (h hider) targets(home *goal, fan int) iter.Seq[sim.Point] {
	from, stride, every := h.me.cog.Pos, h.base.TurnTicks*sim.MaxStride, (routeStride-1)/home.spacing+1
	return func(yield func(sim.Point) bool) {
		more := yield(home.place)
		node := home.nearest(from)
		for i := 0; more && i*home.spacing < 2*stride; i++ {
			next := home.downhill(home.distances, node)
			if next == node {
				break
			}
			node = next
			more = i%every != every-1 || yield(home.nodes[node])
		}
		for i := 0; more && i < fan; i++ {
			more = yield(toward(from, uint8(i*sim.FullTurn/fan), 2*stride))
		}
	}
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
