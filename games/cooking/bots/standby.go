package bots

import "cogarena/games/cooking/sim"

const (
	// staleAfter is how many ticks a cook with nothing to do leaves a station unseen.
	staleAfter = 8
	// waitWithin is how many ticks from a station it waits.
	waitWithin = 3
)

// standBy is for a cook with no errand: it keeps its memory fresh, and keeps out of the way.
func (c *Cook) standBy() sim.Action {
	switch base := c.plan.waitStation(); {
	case c.plan.hold || c.lanesOpen():
		return c.makeWay()
	case base != sim.Outside && c.stale(sim.Board):
		return c.approach(c.floor.Place[sim.Board])
	case base != sim.Outside && c.reaches(c.floor.Place[base]):
		return c.waitBy(base)
	}
	stalest := sim.Outside
	for _, station := range sim.Stations {
		if c.stale(station) && (stalest == sim.Outside || c.seen[station] < c.seen[stalest]) {
			stalest = station
		}
	}
	if stalest == sim.Outside {
		return c.makeWay()
	}
	return c.approach(c.floor.Place[stalest])
}

// waitBy walks up to a station, stopping short of where it is used.
func (c *Cook) waitBy(station sim.Tile) sim.Action {
	if place := c.floor.Place[station]; c.walk(place) > waitWithin {
		return c.approach(place)
	}
	return c.makeWay()
}

// makeWay stands still unless the cook is where somebody may want to be.
func (c *Cook) makeWay() sim.Action {
	here, move := c.me().at, c.stepAside()
	switch {
	case c.lanesOpen() && c.floor.upstream[here][move]:
		// It queues with the rest rather than turn back.
		return sim.Noop
	case c.lanesOpen(), c.floor.busy[here], c.mateAdjacent(), c.floor.narrow[here] && !c.floor.busy[here.Toward(move)]:
		return move
	}
	return sim.Noop
}

// stale reports whether a station is due another look, and can be walked to.
func (c *Cook) stale(station sim.Tile) bool {
	return c.step-c.seen[station] > staleAfter && c.reaches(c.floor.Place[station])
}

// mateAdjacent reports whether a team-mate that is not idle stands next to the cook.
func (c *Cook) mateAdjacent() bool {
	for _, move := range sim.Moves {
		if mate := c.mateOn(c.me().at.Toward(move)); mate != nil && !c.idle(mate) {
			return true
		}
	}
	return false
}
