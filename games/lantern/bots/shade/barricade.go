package shade

import (
	"cogarena/game/intmath"
	"cogarena/games/lantern/sim"
)

// shuts reports whether a crate is where it closes the doorway.
func (r *room) shuts(crate *sim.Crate) bool {
	gap := crate.Pos.Sub(r.shut)
	return max(intmath.Abs(gap.X), intmath.Abs(gap.Y)) <= shutSlack
}

// barricade finds the next order toward locking a room's crate across its doorway: the lock, a push that takes the
// crate there, or a walk to where such a push can begin.
func (h hider) barricade(r *room, id sim.CrateID) (leg, bool) {
	if crate := &h.base.Crates()[id]; r.shuts(crate) && r.Floor.Contains(h.me.cog.Pos) {
		tried, shut := h.tryToShut(r,
			sim.Order{Intent: sim.Lock, Crate: id, Target: crate.Pos, Note: "locking the door"})
		return tried, shut && h.trial.Crates()[id].State == sim.Locked
	}
	if r.Floor.Contains(h.me.cog.Pos) {
		if tried, found := h.push(r, id); found {
			return tried, true
		}
	}
	const spacing, margin = 26, 8
	next := newSimulator(&h.trial)
	defer simulators.Put(next)
	for y := margin; y < r.Floor.H; y += spacing {
		for x := margin; x < r.Floor.W; x += spacing {
			// Seen from its doorway, each room has its crate on the left. The search starts from the right.
			order := walk(true, sim.Point{X: r.Floor.X + x, Y: r.Floor.Y + r.Floor.H - y})
			if r.Door.X > r.shut.X {
				order.Target = sim.Point{X: r.Floor.X + r.Floor.W - x, Y: r.Floor.Y + y}
			}
			order.Note = "getting behind the crate"
			opening, sank := h.try(order)
			if sank || !r.Floor.Contains(opening.end.cog.Pos) {
				continue
			}
			if _, found := (hider{next, opening.end}).push(r, id); found {
				return opening, true
			}
		}
	}
	return leg{}, false
}

// push looks for a target that leaves the crate in the doorway. The controller circles a crate as it pushes, and so
// seldom leaves it just where it is told.
func (h hider) push(r *room, id sim.CrateID) (leg, bool) {
	for _, offset := range pushOffsets {
		target := r.shut.Add(offset.Times(intmath.Sign(r.shut.X - r.Door.X)))
		order := sim.Order{Intent: sim.Push, Crate: id, Target: target, Note: "closing the door"}
		if tried, shut := h.tryToShut(r, order); shut {
			return tried, true
		}
	}
	return leg{}, false
}

// pushOffsets are those from the west room's shut place that most often work. The east room's are their opposites.
var pushOffsets = [...]sim.Point{{}, {X: -36, Y: -48}, {X: -48, Y: -12}, {X: 12, Y: 24}, {X: -36, Y: 24}}

func (h hider) tryToShut(r *room, order sim.Order) (tried leg, shut bool) {
	tried, sank := h.try(order)
	return tried, !sank && r.shuts(&h.trial.Crates()[order.Crate]) && r.Floor.Contains(tried.end.cog.Pos)
}
