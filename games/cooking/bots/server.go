package bots

import "cogarena/games/cooking/sim"

// maxPlateCarry is how many ticks a server carries a plate before it gives up on a dish for it.
const maxPlateCarry = 30

// serves reports whether the cook acts as the server: the pass is its duty and it
// can stand by with a plate, and no team-mate in a lower seat is carrying one.
func (c *Cook) serves() bool {
	duties, _ := c.duties()
	if duties&setOf(sim.Pass) == 0 || c.floor.allLanes || !c.reaches(c.floor.Place[sim.Pass]) {
		return false
	}
	for slot := range c.slot {
		if mate := &c.cogs[slot]; mate.holding == sim.CleanPlate && c.recent(mate) {
			return false
		}
	}
	return c.step-c.emptyHanded <= maxPlateCarry
}

// keepsPlate reports whether a server should hold on to a plate whose dish is not ready, where others would put it
// down.
func (c *Cook) keepsPlate(e *errand) bool {
	station := c.floor.Place[e.to]
	return c.worklist.serves && e.item == sim.CleanPlate && c.reaches(station) && e.wait > c.walk(station)+maxStoveWait
}
