package bots

import "cogarena/games/cooking/sim"

// taker is a cog that could take on an errand, starting from a cell after some ticks.
type taker struct {
	slot  int
	from  sim.Cell
	after int
}

// appendTakers appends the cogs whose hands are empty, and those that will empty them into a stove. Leaving an errand
// to the next cog to arrive saves another from turning back for it.
func (c *chef) appendTakers(takers []taker) []taker {
	for slot := range c.cogs {
		if c.team[slot].counted && c.cogs[slot].holding == sim.Nothing && c.worklist.processing[slot] == sim.Outside {
			takers = append(takers, taker{slot, c.cogs[slot].at, 0})
		}
	}
	if len(takers) == 0 || c.floor.split {
		return takers
	}
	for i := range c.worklist.errands {
		if e := &c.worklist.errands[i]; e.holder != nil && e.item.IsChopped() && e.to != sim.ChopStation {
			after := max(1, c.haul(e.at, e.to)-(c.step-e.holder.seen))
			takers = append(takers, taker{e.holder.slot, c.floor.Place[e.to], after})
		}
	}
	return takers
}

// shareErrands pairs the errands that nobody has in hand with the takers, cheapest pairing first.
func (c *chef) shareErrands() (shares [sim.Seats]*errand) {
	takers := c.appendTakers(make([]taker, 0, sim.Seats))
	if len(takers) == 0 {
		return shares
	}
	type offer struct {
		errand *errand
		prices [sim.Seats]int32
	}
	offers := make([]offer, 0, 32)
	for i := range c.worklist.errands {
		e := &c.worklist.errands[i]
		staged := e.holder == nil && c.isStaged(e)
		if e.holder != nil || staged && e.wait == never || len(offers) == cap(offers) {
			continue
		}
		o := offer{errand: e}
		for j, t := range takers {
			o.prices[j] = int32(c.price(t, e, staged))
		}
		offers = append(offers, o)
	}
	for range takers {
		least, slot, taken := int32(never), 0, 0
		for j, t := range takers {
			for i := 0; i < len(offers) && shares[t.slot] == nil; i++ {
				if price := offers[i].prices[j]; price < least {
					least, slot, taken = price, t.slot, i
				}
			}
		}
		if least == never {
			break
		}
		shares[slot], offers[taken].prices = offers[taken].errand, [sim.Seats]int32{never, never, never, never}
	}
	return shares
}

// price is how unattractive an errand is to a taker, or never if it cannot do it.
func (c *chef) price(t taker, e *errand, staged bool) int {
	ticks := c.way(t.slot, t.from, e.at).ticks
	walk, onCounter := int(ticks[t.from]), c.floor.Tiles[e.at] == sim.Counter
	if walk == unreachable || onCounter && !c.wouldAdvance(t.slot, e) {
		return never
	}
	price := e.rank + busyPrice*t.after + tickCost*walk
	switch {
	case staged:
		price += stagedPrice + c.waitPrice*max(0, e.wait-t.after-walk-c.haul(e.at, e.to)+1)
	case e.item.IsRaw() && !onCounter:
		price += c.supplyPrice + (supplyTickPrice-tickCost)*walk
	case e.wait == never && c.floor.isHatch(e.at):
		price += hatchPrice
	}
	if t.after > 0 {
		return price
	}
	who := &c.cogs[t.slot]
	nearing := who.nearing(ticks)
	if nearing {
		price += nearingPrice
	}
	// A team-mate that walks away from the goal that it was given has another.
	if c.team[t.slot].goal == e.at && (who == c.me() || nearing || who.heading == sim.Noop) {
		price += c.goalPrice
	}
	if c.lanesCut() {
		price += c.lanePrice(t.slot, e)
	}
	return price
}

// wouldAdvance reports whether a cog that took an errand's item off its counter could get it any further.
func (c *chef) wouldAdvance(slot int, e *errand) bool {
	switch w := &c.team[slot]; {
	case w.left == e.at && c.step < w.leftAt+c.leaveFor:
		return false
	case c.canReach(slot, e.to):
		// What cannot be used soon stays on its hatch if the room is filling up. That tells the other room to stop.
		return e.wait <= c.haul(e.at, e.to)+c.patience(e.to) || !c.floor.isHatch(e.at) ||
			c.freeInRoom(c.cogs[slot].at) >= minFreeCounters
	case c.floor.isHatch(e.at), e.item == sim.DirtyPlate && c.dirtyHatches() > 0:
		return false
	}
	counter := c.counterNear(slot, e.to, haulPrice)
	return counter != 0 && (c.floor.split || c.haul(e.at, e.to)-c.haul(counter, e.to) >= leastGain)
}
