package bots

import (
	"slices"

	"cogarena/games/cooking/sim"
)

// The points that make up an errand's cost, on top of its rank.
const (
	// tickCost is for each tick of walking to it with empty hands.
	tickCost = 4
	// stagingCost is for one that can only end on a counter.
	stagingCost = 3
	// nearingBonus is for one that the cog has just stepped toward.
	nearingBonus = 5
	// roleBonus is for one that belongs to the cook's role.
	roleBonus = 16
)

const (
	// mateHeadway is the headway that a team-mate is assumed to have, when its route is estimated.
	mateHeadway = 4
	// stagingGain is the least by which moving an item between counters must shorten its haul.
	stagingGain = 14
	// relayGain is the same when the cook cannot reach the item's station, so that somebody else must take it on.
	relayGain = 6
	// minFreeCounters is how many counters a cook leaves empty in its room when it clears the hatches.
	minFreeCounters = 3
)

// choose shares out the errands that nobody has in hand among the cogs that
// are free, cheapest pairing first, until one falls to this cook. Team-mates
// that see the same kitchen come to the same shares.
func (c *Cook) choose() (errand, bool) {
	c.open = c.open[:0]
	for i := range c.worklist.errands {
		if e := &c.worklist.errands[i]; e.holder == nil && !c.declines(e) && c.reaches(e.at) && c.worthwhile(e) {
			c.open = append(c.open, e)
		}
	}
	free := make([]*cog, 0, sim.Seats)
	for slot := range c.cogs {
		if who := &c.cogs[slot]; c.free(who) {
			free = append(free, who)
		}
	}
	for len(c.open) > 0 {
		taker, taken := c.cheapestPairing(free)
		if free[taker] == c.me() {
			return *c.open[taken], true
		}
		free, c.open = slices.Delete(free, taker, taker+1), slices.Delete(c.open, taken, taken+1)
	}
	return errand{}, false
}

// free reports whether a cog could take on an errand.
func (c *Cook) free(who *cog) bool {
	return who.holding == sim.Nothing && c.worklist.processing[who.slot] == sim.Outside && c.working(who)
}

// cheapestPairing returns the indices of a free cog and an open errand.
func (c *Cook) cheapestPairing(free []*cog) (taker, taken int) {
	least := never
	for i, who := range free {
		for j, e := range c.open {
			if cost := c.cost(who, e); cost < least {
				taker, taken, least = i, j, cost
			}
		}
	}
	return taker, taken
}

// cost is how unattractive an errand is to a cog. The cook knows only its own role and plan.
func (c *Cook) cost(who *cog, e *errand) int {
	cost, headway := e.rank, mateHeadway
	if who == c.me() {
		cost, headway = cost+c.preference(e), c.traffic.headway
	}
	if e.wait == never {
		cost += stagingCost
	}
	ticks := c.routes.between(who.at, e.at, headway).ticks
	if who.nearing(ticks) {
		cost -= nearingBonus
		if who != c.me() && c.plan.yieldTo[who.slot] {
			cost -= yieldBonus
		}
	}
	return cost + tickCost*int(ticks[who.at])
}

// worthwhile reports whether picking a piece up would get it anywhere: into its station, or to a better counter.
func (c *Cook) worthwhile(e *errand) bool {
	haul, reaches := c.haul(e.at, e.to), c.reaches(c.floor.Place[e.to])
	switch {
	case c.floor.Tiles[e.at] != sim.Counter:
		return true
	case e.at == c.handed.at && c.step < c.handed.until:
		return false
	case reaches && e.wait <= haul+c.maxWait(e.to):
		return true
	case c.floor.isHatch(e.at):
		return reaches && c.freeCounters() > minFreeCounters
	case reaches && haul <= stagingGain && !c.tooFar(e, e.at):
		return false
	}
	counter, found := c.stagingCounter(e)
	gain := haul - c.haul(counter, e.to)
	return found && (c.floor.isHatch(counter) || gain >= stagingGain || !reaches && gain >= relayGain ||
		c.tooFar(e, e.at) && !c.tooFar(e, counter))
}
