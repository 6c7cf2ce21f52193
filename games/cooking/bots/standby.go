package bots

import "cogarena/games/cooking/sim"

const (
	// staleAfter is how many ticks a cook with nothing to do leaves a station unseen.
	staleAfter = 8
	// postWithin is how many ticks from its plan's station it waits.
	postWithin = 3
)

// standBy is for a cook with no errand: it keeps its memory fresh, and keeps out of the way.
func (c *Cook) standBy() sim.Action {
	if station, found := c.sightToSee(); found {
		return c.approach(c.floor.Place[station])
	}
	here, move := c.me().at, c.stepAside()
	switch {
	case c.lanesOpen() && c.floor.upstream[here][move]:
		// It queues with the rest rather than turn back.
		return sim.Noop
	case c.lanesOpen(), c.floor.busy[here], c.jostled(), c.floor.narrow[here] && !c.floor.busy[here.Toward(move)]:
		return move
	}
	return sim.Noop
}

// sightToSee finds a station to walk toward meanwhile: the plan's, or else the one that has gone unseen longest.
func (c *Cook) sightToSee() (sim.Tile, bool) {
	if c.plan.hold {
		return sim.Outside, false
	}
	if post := c.plan.post; post != sim.Outside && !c.stale(sim.Board) && !c.floor.allLanes && c.reaches(c.floor.Place[post]) {
		return post, c.walk(c.floor.Place[post]) > postWithin
	}
	stalest, found := sim.Board, c.stale(sim.Board)
	for _, station := range sim.Stations {
		if c.plan.post == sim.Outside && c.stale(station) && (!found || c.seen[station] < c.seen[stalest]) {
			stalest, found = station, true
		}
	}
	return stalest, found
}

// stale reports whether a station is due another look, and can be walked to.
func (c *Cook) stale(station sim.Tile) bool {
	return c.step-c.seen[station] > staleAfter && c.reaches(c.floor.Place[station])
}

// jostled reports whether a team-mate that is up and about stands next to the cook.
func (c *Cook) jostled() bool {
	for _, move := range sim.Moves {
		if mate := c.mateOn(c.me().at.Toward(move)); mate != nil && !c.idle(mate) {
			return true
		}
	}
	return false
}
