package bots

import (
	"slices"

	"cogarena/games/cooking/sim"
)

// refine goes on with a chop or a wash.
func (c *Cook) refine(station sim.Tile) sim.Action {
	c.errand = errand{piece: piece{item: sim.DirtyPlate}, to: station}
	if station == sim.ChopStation {
		c.errand.item = c.chop.Item
	}
	return moveTo(c.me().at, c.floor.Place[station])
}

// holdBack keeps a cook with full hands from a use that could end a chop or a wash, which would lose its product.
func (c *Cook) holdBack(target sim.Cell) (instead sim.Action, must bool) {
	switch station := c.floor.Tiles[target]; {
	case !touches(c.me().at, target):
		return sim.Noop, false
	case station == sim.Sink:
		// An abandoned wash is let go, as plates are endless.
		return sim.Noop, slices.Contains(c.ledger.refining[:], station)
	case station != sim.ChopStation:
		return sim.Noop, false
	case c.chop.Progress > 0:
		return sim.Noop, true
	}
	return c.giveChopperRoom(target)
}

// giveChopperRoom deals with team-mates who could start a chop and bring it to
// its last stroke within this very tick. All step back but the first with a raw item.
func (c *Cook) giveChopperRoom(chopper sim.Cell) (instead sim.Action, must bool) {
	strokes, first := 0, never
	for slot := range c.cogs {
		if mate := &c.cogs[slot]; c.inSight(mate) && touches(mate.at, chopper) && !c.settled(mate) {
			strokes++
			if mate.holding.IsRaw() {
				first = min(first, slot)
			}
		}
	}
	if c.chop.Item != sim.Nothing {
		// One of them would have to take that out.
		strokes--
	}
	if first == never || strokes < max(1, int(c.furthestChop)) {
		return sim.Noop, false
	}
	if c.me().holding.IsRaw() && c.slot < first {
		return sim.Noop, true
	}
	return c.stepAside(), true
}
