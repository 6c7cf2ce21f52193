package bots

import (
	"slices"

	"cogarena/games/cooking/sim"
)

// process goes on with a chop or a wash.
func (c *Cook) process(station sim.Tile) sim.Action {
	c.errand = errand{piece: piece{item: sim.DirtyPlate}, to: station}
	if station == sim.ChopStation {
		c.errand.item = c.chop.Item
	}
	return moveTo(c.me().at, c.floor.Place[station])
}

// avoidLosingItem stops a cook with full hands from finishing a chop or a wash, which would destroy the product.
func (c *Cook) avoidLosingItem(target sim.Cell) (instead sim.Action, must bool) {
	switch station := c.floor.Tiles[target]; {
	case !touches(c.me().at, target):
		return sim.Noop, false
	case station == sim.Sink:
		// A wash that nobody is working on may be lost, since the plate station never runs out.
		return sim.Noop, slices.Contains(c.worklist.processing[:], station)
	case station != sim.ChopStation:
		return sim.Noop, false
	case c.chop.Progress > 0:
		return sim.Noop, true
	}
	return c.giveChopperRoom(target)
}

// giveChopperRoom guards against team-mates starting a chop and all but finishing it within this very tick, which would
// leave the last use to this cook. Of the cooks at the station, all step back but the lowest seat that holds a raw
// item.
func (c *Cook) giveChopperRoom(chopper sim.Cell) (instead sim.Action, must bool) {
	uses, first := 0, never
	for slot := range c.cogs {
		if mate := &c.cogs[slot]; c.inSight(mate) && touches(mate.at, chopper) && !c.settled(mate) {
			uses++
			if mate.holding.IsRaw() {
				first = min(first, slot)
			}
		}
	}
	if c.chop.Item != sim.Nothing {
		// One of them would have to take that out.
		uses--
	}
	if first == never || uses < max(1, int(c.furthestChop)) {
		return sim.Noop, false
	}
	if c.me().holding.IsRaw() && c.slot < first {
		return sim.Noop, true
	}
	return c.stepAside(), true
}
