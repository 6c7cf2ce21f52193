package bots

import "cogarena/games/cooking/sim"

// What makes one errand more attractive than another, in ticks of walking.
var (
	rankCost    = 2
	stagingCost = 3
	roleBonus   = 4
	habitBonus  = 2
	// shelfGain is the least by which moving an item between counters must shorten its haul.
	shelfGain   = 3
	shelfWeight = 2
	haulWeight  = 0
)

// choose shares out the errands that nobody has in hand among the cooks with
// empty hands, cheapest pairing first, until one falls to this cook.
func (c *Cook) choose() (errand, bool) {
	open := c.open[:0]
	for i := range c.ledger.errands {
		if e := &c.ledger.errands[i]; e.holder == nil && c.routes.walk(c.me().at, e.at) != unreachable && c.worthwhile(e) {
			open = append(open, e)
		}
	}
	c.open = open
	var placed [sim.Seats]bool
	for len(open) > 0 {
		taker, taken, least := 0, 0, never
		for slot := range c.cogs {
			if who := &c.cogs[slot]; placed[slot] || who.holding != sim.Nothing || !c.working(who) {
				continue
			}
			for i, e := range open {
				if cost := c.cost(slot, e); cost < least {
					taker, taken, least = slot, i, cost
				}
			}
		}
		if taker == c.slot {
			return *open[taken], true
		}
		placed[taker], open = true, append(open[:taken], open[taken+1:]...)
	}
	return errand{}, false
}

// cost is how unattractive an errand is to a seat. Only this cook's own leanings are known.
func (c *Cook) cost(slot int, e *errand) int {
	cost := c.routes.walk(c.cogs[slot].at, e.at) + rankCost*e.rank + haulWeight*c.ledger.haul(e.at, e.to)/8
	if e.wait == never {
		cost += stagingCost
	}
	if slot != c.slot {
		return cost
	}
	if e.at == c.errand.at {
		cost -= habitBonus
	}
	if e.concerns(c.roles[slot]) {
		cost -= roleBonus
	}
	return cost + c.plan.leaning(c.floor, e)
}

// concerns reports whether an errand is the work of any of some stations.
func (e *errand) concerns(set stations) bool {
	return set&(1<<e.to|1<<origins[e.item].supply) != 0
}

// worthwhile reports whether picking a piece up would get it anywhere: into its station, or to a counter nearer it.
func (c *Cook) worthwhile(e *errand) bool {
	if c.floor.Tiles[e.at] != sim.Counter {
		return true
	}
	if c.handed.at == e.at && c.step < c.handed.until {
		return false
	}
	haul := c.ledger.haul(e.at, e.to)
	reachable := c.routes.walk(c.me().at, c.floor.Place[e.to]) != unreachable
	if reachable && e.wait <= haul+patience {
		return true
	}
	if !reachable && c.floor.divider[e.at] || haul <= shelfGain+1 {
		return false
	}
	shelf, found := c.shelf(e.to)
	return found && c.ledger.haul(shelf, e.to)+shelfGain <= haul
}

// shelf finds a free counter on which to leave something for a station.
func (c *Cook) shelf(station sim.Tile) (best sim.Cell, found bool) {
	least := unreachable
	for _, cell := range c.floor.shelves[station] {
		cost := shelfWeight * c.ledger.haul(cell, station)
		if cost >= least {
			break
		}
		if c.counters[cell] != sim.Nothing {
			continue
		}
		if cost += c.routes.walk(c.me().at, cell); cost < least {
			best, found, least = cell, true, cost
		}
	}
	return best, found
}

// nearestShelf finds the free counter that is quickest to get to, sparing the dividers.
func (c *Cook) nearestShelf() (best sim.Cell, found bool) {
	least := unreachable
	for _, cell := range c.floor.shelves[sim.Pass] {
		if c.counters[cell] != sim.Nothing {
			continue
		}
		if cost := c.routes.walk(c.me().at, cell); cost < least {
			best, found, least = cell, true, cost
		}
	}
	return best, found
}
