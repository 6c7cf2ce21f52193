package bots

import "cogarena/games/cooking/sim"

// staleAfter is how long a cook with nothing to do leaves a station unseen.
var staleAfter = 10

// standBy is for a cook with no errand: it keeps out of the way, and its memory fresh.
func (c *Cook) standBy() sim.Action {
	me := c.me()
	stalest := sim.Board
	for _, station := range sim.Stations {
		if c.seen[station] < c.seen[stalest] && c.routes.walk(me.at, c.floor.Place[station]) != unreachable {
			stalest = station
		}
	}
	if place := c.floor.Place[stalest]; c.step-c.seen[stalest] > staleAfter && c.routes.walk(me.at, place) != unreachable {
		return c.approach(place)
	}
	if c.floor.narrow[me.at] || c.floor.busy[me.at] || c.crowded() {
		return c.stepAside()
	}
	return sim.Noop
}

// crowded reports whether a team-mate that is at work stands next to the cook.
func (c *Cook) crowded() bool {
	for _, move := range sim.Moves {
		if mate := c.mateOn(c.me().at.Toward(move)); mate != nil && !c.idle(mate) {
			return true
		}
	}
	return false
}
