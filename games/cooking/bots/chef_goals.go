package bots

import "cogarena/games/cooking/sim"

const (
	// chopPatience is the longest that a cog waits with full hands at the chopping station.
	chopPatience = 6
	// haulPrice is for each tick between a counter and its station, where a tick of walking there is [tickCost].
	haulPrice = 11
	// leastGain is the least by which moving an item between counters must shorten its haul.
	leastGain = 7
	// Dirty plates never take up a room's last keptCounters, or lastCounters if the sink is in the other room.
	keptCounters = 7
	lastCounters = 5
)

// setGoals decides where each cog in sight goes next.
func (c *chef) setGoals() {
	shares := c.shareErrands()
	for slot := range c.team {
		who, w := &c.cogs[slot], &c.team[slot]
		w.meets, w.cornered, w.wait, w.uses = nobody, false, 0, 1
		switch e, station := shares[slot], c.worklist.processing[slot]; {
		case who.seen != c.step || !w.counted:
			w.goal = 0
		case who.holding != sim.Nothing:
			c.setDropOff(who, w)
		case station != sim.Outside:
			w.goal, w.uses = c.floor.Place[station], 2
		case e != nil:
			w.item, w.to, w.goal = e.item, e.to, e.at
			if c.isStaged(e) {
				w.wait = e.wait - c.haul(e.at, e.to) + 1 - c.patience(e.to)
			}
		default:
			w.item, w.goal, w.wait = sim.Nothing, c.stalestStation(slot), never
		}
	}
	if c.lanesCut() {
		c.arrangeHandOvers()
	}
}

// stalestStation is where a cog with nothing to do goes to look. A chef does not know what others have seen.
func (c *chef) stalestStation(slot int) (goal sim.Cell) {
	oldest := c.step - staleAfter
	for _, station := range sim.Stations {
		if slot == c.slot && c.seen[station] < oldest && c.canReach(slot, station) {
			goal, oldest = c.floor.Place[station], c.seen[station]
		}
	}
	return goal
}

// patience is the longest that a cog waits at a station with full hands, rather than leave its item on a counter.
func (c *chef) patience(station sim.Tile) int {
	switch station {
	case sim.Pass:
		return c.passPatience
	case sim.ChopStation:
		return chopPatience
	}
	return c.stovePatience
}

// errandOf returns the errand for the item that a cog holds, and whether an order needs it.
func (c *chef) errandOf(who *cog) (e errand, needed bool) {
	for i := range c.worklist.errands {
		if c.worklist.errands[i].holder == who {
			return c.worklist.errands[i], true
		}
	}
	e = errand{piece: piece{who.holding, who.at, who}, to: items[who.holding].next, wait: never}
	if e.to == sim.ChopStation || e.to == sim.Sink {
		e.wait = c.processWait(e.piece)
	} else if e.item == sim.CleanPlate && c.haul(who.at, sim.ChopStation) < c.haul(who.at, sim.Pot) {
		e.to = sim.ChopStation
	}
	return e, false
}

// setDropOff sends a cog with full hands to its item's station, if that will take it in time, and else to a counter.
func (c *chef) setDropOff(who *cog, w *intent) {
	e, needed := c.errandOf(who)
	w.item, w.to = e.item, e.to
	station := c.floor.Place[e.to]
	walk := c.ticksTo(who.slot, station)
	switch {
	case e.item == sim.DirtyPlate && c.leavesUnwashed(who, needed, walk):
		w.goal = 0
	case c.turnsBack(who.slot, &e, walk):
		w.goal = c.counterNear(who.slot, e.to, 0)
	case walk == unreachable || e.wait > walk+c.patience(e.to)+1:
		w.goal = c.counterNear(who.slot, e.to, haulPrice)
	default:
		w.goal, w.wait = station, e.wait
		if e.item.IsRaw() || e.item == sim.DirtyPlate {
			w.uses = sim.DefaultRules.ChopTicks
		}
	}
	if w.goal == 0 {
		w.goal = c.counterOutOfTheWay(who.slot)
	}
}

// leavesUnwashed reports whether a cog should put its dirty plate on a counter for good. The plate station never runs
// out, but counters do.
func (c *chef) leavesUnwashed(who *cog, needed bool, toSink int) bool {
	free := c.freeInRoom(who.at)
	if toSink == unreachable {
		// One hatch is enough for dirty plates, and leaves the others for food.
		return c.dirtyHatches() > 0 && (!c.floor.split || free > lastCounters)
	}
	return !needed && toSink > c.sinkWithin && free > keptCounters
}

// freeInRoom counts the empty counters in the room of a floor cell.
func (c *chef) freeInRoom(cell sim.Cell) int {
	if c.floor.split && !c.floor.IsLeft(cell) {
		return c.floor.roomSets[1].countWithout(&c.stocked)
	}
	return c.floor.roomSets[0].countWithout(&c.stocked)
}

// counterOutOfTheWay finds a free counter that no station needs, on a cog's way back to the veg, and takes a hatch only
// if there is no other. It returns 0 if none is free.
func (c *chef) counterOutOfTheWay(slot int) (best sim.Cell) {
	const walkPrice, onwardPrice, clearWithin = 5, 3, 4
	least := never
	for _, cell := range c.floor.usableCounters {
		if c.counters[cell] != sim.Nothing {
			continue
		}
		walk := c.ticksTo(slot, cell)
		near := min(c.haul(cell, sim.Pot), c.haul(cell, sim.Fryer), c.haul(cell, sim.ChopStation))
		cost := walkPrice*walk + onwardPrice*c.haul(cell, sim.VegStation) + c.crowdingPrice*max(0, clearWithin-near)
		if c.floor.isHatch(cell) {
			cost += never / 2
		}
		if cost < least && walk != unreachable {
			best, least = cell, cost
		}
	}
	return best
}

// counterNear finds a free counter on which a cog can leave an item for a station, or a hatch if the station is in the
// other room. Each tick that the item has left to go from there costs perTick. It returns 0 if there is none.
func (c *chef) counterNear(slot int, station sim.Tile, perTick int) (best sim.Cell) {
	across := c.floor.split && !c.canReach(slot, station)
	if across && c.canReach(slot, sim.ChopStation) {
		if c.hatchesWithoutFood() < 2 {
			return 0 // the last is for dirty plates, or the other room could never be rid of them
		}
		// The room that chops is the busy one.
		perTick = 0
	}
	least := never
	for _, cell := range c.itemRoutes.staging[station] {
		cost := perTick * c.haul(cell, station)
		if cost >= least {
			break
		}
		if c.counters[cell] != sim.Nothing || c.floor.isHatch(cell) != across {
			continue
		}
		walk := c.ticksTo(slot, cell)
		cost += tickCost * walk
		if cost < least && walk != unreachable {
			best, least = cell, cost
		}
	}
	return best
}

func (c *chef) hatchesWithoutFood() (n int) {
	for _, cell := range c.floor.usableCounters {
		if item := c.counters[cell]; c.floor.isHatch(cell) && (item == sim.Nothing || item == sim.DirtyPlate) {
			n++
		}
	}
	return n
}

// isStaged reports whether an errand's item lies about as near to its station as it can.
func (c *chef) isStaged(e *errand) bool {
	if c.floor.Tiles[e.at] != sim.Counter || c.floor.isHatch(e.at) {
		return false
	}
	for _, cell := range c.itemRoutes.staging[e.to] {
		if c.counters[cell] == sim.Nothing {
			return c.haul(e.at, e.to)-c.haul(cell, e.to) < leastGain
		}
	}
	return true
}
