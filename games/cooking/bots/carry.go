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
	if c.keepsPlate(&c.errand) {
		return c.waitBy(c.errand.to)
	}
	target, found := c.dropOff(&c.errand, needed)
	if !found {
		target, found = c.dump()
	}
	if !found {
		return c.standBy()
	}
	if instead, must := c.holdBack(target); must {
		return instead
	}
	return c.approach(target)
}

// dropOff chooses where an errand ends for this cook: at its station if that
// will take the item by the time that it gets there, and otherwise on a counter.
func (c *Cook) dropOff(e *errand, needed bool) (sim.Cell, bool) {
	station := c.floor.Place[e.to]
	if c.plan.hold {
		return c.dump()
	}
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
