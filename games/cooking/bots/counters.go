package bots

import "cogarena/games/cooking/sim"

const (
	// washWithin is the most ticks that a cook goes out of its way to wash a plate that nobody needs.
	washWithin = 12
	// spareCounters are never taken up by dirty plates that could be washed.
	spareCounters = 15
	// maxDirtyHatches leaves the other hatches for food.
	maxDirtyHatches = 3
)

// freeCounters counts the empty counters, in the fuller room if there are two.
func (m *memory) freeCounters() int {
	least := never
	for room := range m.floor.roomSets {
		least = min(least, m.floor.roomSets[room].countWithout(&m.stocked))
	}
	return least
}

// dirtyHatches counts the hatches that hold a dirty plate.
func (m *memory) dirtyHatches() (n int) {
	for _, cell := range m.floor.usableCounters {
		if m.counters[cell] == sim.DirtyPlate && m.floor.isHatch(cell) {
			n++
		}
	}
	return n
}

// stagingCounter finds a free counter on which to leave an errand's item: as near to its station as the cook can get
// without a detour, or a hatch if the station is in the other room.
func (c *Cook) stagingCounter(e *errand) (best sim.Cell, found bool) {
	across := c.floor.split && !c.reaches(c.floor.Place[e.to])
	if across && e.item == sim.DirtyPlate && c.dirtyHatches() >= maxDirtyHatches {
		return 0, false
	}
	least, weight := never, c.haulWeight(across)
	for _, cell := range c.itemRoutes.staging[e.to] {
		cost := weight * c.haul(cell, e.to)
		if cost >= least || found && !across && c.tooFar(e, cell) {
			break
		}
		if c.counters[cell] != sim.Nothing || c.floor.isHatch(cell) != across || !c.reaches(cell) {
			continue
		}
		cost += c.walk(cell)
		if cost < least {
			best, found, least = cell, true, cost
		}
	}
	return best, found
}

// haulWeight is how many ticks the cook will walk to save the next carrier one.
func (c *Cook) haulWeight(across bool) int {
	switch {
	case c.floor.allLanes:
		// It is going that way in any case.
		return 2
	case across && c.reaches(c.floor.Place[sim.ChopStation]):
		// The room that chops is the busy one.
		return 0
	}
	return 1
}

// nearestFreeCounter finds the nearest free counter, and takes a hatch only if there is no other.
func (c *Cook) nearestFreeCounter() (best sim.Cell, found bool) {
	least := never
	for _, cell := range c.floor.usableCounters {
		if c.counters[cell] != sim.Nothing || !c.reaches(cell) {
			continue
		}
		cost := c.walk(cell)
		if c.floor.isHatch(cell) {
			cost += unreachable
		}
		if cost < least {
			best, found, least = cell, true, cost
		}
	}
	return best, found
}

// counterForDirtyPlate finds a counter for a dirty plate, if the sink is far and there are counters to spare.
func (c *Cook) counterForDirtyPlate(sink sim.Cell) (sim.Cell, bool) {
	if c.walk(sink) <= washWithin {
		return 0, false
	}
	counter, found := c.nearestFreeCounter()
	return counter, found && c.freeCounters() > spareCounters && c.walk(counter)+washWithin < c.walk(sink)
}
