package bots

import "cogarena/games/cooking/sim"

// The longest that a cook stands at a station with full hands, in ticks.
const (
	maxPassWait  = 2
	maxStoveWait = 6
)

// heldErrand returns the errand for the item that the cook holds. An item that no dish needs yet goes to its usual next
// station.
func (c *Cook) heldErrand() (e errand, needed bool) {
	me := c.me()
	for _, e := range c.worklist.errands {
		if e.holder == me {
			return e, true
		}
	}
	e = errand{piece: piece{me.holding, me.at, me}, to: items[me.holding].next, wait: never, rank: never}
	if e.to == sim.ChopStation || e.to == sim.Sink {
		e.wait = c.worklist.processWait(e.to)
	}
	return e, false
}

// carry takes a step toward getting rid of what the cook holds.
func (c *Cook) carry() sim.Action {
	var needed bool
	c.errand, needed = c.heldErrand()
	if c.keepsPlate(&c.errand) {
		return c.waitBy(c.errand.to)
	}
	target, found := c.dropOff(&c.errand, needed)
	if !found {
		target, found = c.nearestFreeCounter()
	}
	if !found {
		return c.standBy()
	}
	if instead, must := c.avoidLosingItem(target); must {
		return instead
	}
	return c.approach(target)
}

// dropOff chooses where an errand ends for this cook: at its station if that
// will take the item by the time that it gets there, and otherwise on a counter.
func (c *Cook) dropOff(e *errand, needed bool) (sim.Cell, bool) {
	station := c.floor.Place[e.to]
	if c.plan.hold {
		return c.nearestFreeCounter()
	}
	if !c.reaches(station) {
		return c.stagingCounter(e)
	}
	if e.item == sim.DirtyPlate && !needed {
		if counter, found := c.counterForDirtyPlate(station); found {
			return counter, true
		}
	}
	if counter, found := c.handOver(station); found {
		return counter, true
	}
	if e.wait <= c.walk(station)+c.maxWait(e.to) {
		return station, true
	}
	return c.stagingCounter(e)
}

// maxWait is how long the cook would wait at a station. In a lane, that is only until the cog behind it arrives.
func (c *Cook) maxWait(station sim.Tile) int {
	if station == sim.Pass {
		return min(maxPassWait, c.traffic.headway)
	}
	return min(maxStoveWait, c.traffic.headway)
}
