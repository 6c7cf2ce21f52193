package bots

import "cogarena/games/cooking/sim"

// The longest that a cook stands at a station with full hands, in ticks.
const (
	passPatience  = 2
	stovePatience = 6
)

// inHand is the errand for what the cook holds. What no order needs is made ready for a later one.
func (c *Cook) inHand() (e errand, needed bool) {
	me := c.me()
	for _, e := range c.ledger.errands {
		if e.holder == me {
			return e, true
		}
	}
	e = errand{piece: piece{me.holding, me.at, me}, to: items[me.holding].next, wait: never, rank: never}
	if e.to == sim.ChopStation || e.to == sim.Sink {
		e.wait = c.ledger.refinerWait(e.to)
	}
	return e, false
}

// carry takes a step toward getting rid of what the cook holds.
func (c *Cook) carry() sim.Action {
	var needed bool
	c.errand, needed = c.inHand()
	target, found := c.dropOff(&c.errand, needed)
	if !found {
		target, found = c.dump()
	}
	switch {
	case !found:
		return c.standBy()
	case c.floor.Tiles[target] == sim.ChopStation && touches(c.me().at, target) && !c.mayLoadChopper():
		return sim.Noop
	}
	return c.approach(target)
}

// dropOff chooses where an errand ends for this cook: at its station if that
// will take the item by the time that it gets there, and otherwise on a counter.
func (c *Cook) dropOff(e *errand, needed bool) (sim.Cell, bool) {
	station := c.floor.Place[e.to]
	if !c.reaches(station) {
		return c.shelf(e)
	}
	if e.item == sim.DirtyPlate && !needed {
		if counter, found := c.dumpToSpareWalk(station); found {
			return counter, true
		}
	}
	if counter, found := c.handOver(station); found {
		return counter, true
	}
	if e.wait <= c.walk(station)+c.patience(e.to) {
		return station, true
	}
	return c.shelf(e)
}

// patience is how long the cook would wait at a station. In a lane, it holds nobody up.
func (c *Cook) patience(station sim.Tile) int {
	if station == sim.Pass {
		return min(passPatience, c.traffic.room)
	}
	return min(stovePatience, c.traffic.room)
}

// mayLoadChopper reports whether it is safe to use the chopping station with
// full hands. A chop that ends so is lost, and a team-mate may start one on
// this very tick, so those with a raw item go first, and cooks in seat order.
func (c *Cook) mayLoadChopper() bool {
	if c.chop.Item != sim.Nothing {
		return c.chop.Progress == 0
	}
	for slot := range c.cogs {
		mate := &c.cogs[slot]
		rival := c.inSight(mate) && mate.holding.IsRaw() && touches(mate.at, c.floor.Place[sim.ChopStation]) && !c.idle(mate)
		if rival && (slot < c.slot || !c.me().holding.IsRaw() || !c.working(mate)) {
			return false
		}
	}
	return true
}
