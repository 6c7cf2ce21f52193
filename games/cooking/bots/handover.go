package bots

import "cogarena/games/cooking/sim"

// What a hand-over must be like, in ticks.
const (
	// handOverWithin is the farthest that a cook walks to make one.
	handOverWithin = 4
	// handOverDelay is the most by which it may delay the item.
	handOverDelay = 3
	// handOverLapses is how long the item is left for the team-mate.
	handOverLapses = 12
)

// receivers marks the seats to which the cook would hand an item that is bound for a station.
func (c *Cook) receivers(station sim.Cell) seats {
	if c.plan.handoff == nobody && (c.handsOver || c.plan.zoned() && !c.plan.inZone(c.floor, station)) {
		return everybody
	}
	return c.plan.handoff
}

// handOver finds a counter from which a free team-mate, who is nearer the station, could take the cook's item on.
func (c *Cook) handOver(station sim.Cell) (best sim.Cell, found bool) {
	receivers, mine := c.receivers(station), c.walk(station)
	if receivers == nobody {
		return 0, false
	}
	least := mine + handOverDelay + 1
	for slot := range c.cogs {
		mate := &c.cogs[slot]
		if !receivers[slot] || !c.inSight(mate) || !c.free(mate) ||
			c.routes.ticks(mate.at, station, mateHeadway) >= mine {
			continue
		}
		for _, cell := range c.floor.usableCounters {
			if c.counters[cell] != sim.Nothing || c.walk(cell) > min(handOverWithin, mine-handOverWithin) {
				continue
			}
			met := max(c.walk(cell), c.routes.ticks(mate.at, cell, mateHeadway))
			if ticks := met + c.routes.ticks(cell, station, mateHeadway); ticks < least {
				best, found, least = cell, true, ticks
			}
		}
	}
	if found {
		c.handed.at, c.handed.until = best, c.step+handOverLapses
	}
	return best, found
}
