package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// plan is a standing order in the executor's terms.
type plan struct{ duty stations }

// Follow replaces the cook's standing order.
func (c *Cook) Follow(p view.Plan) {
	c.plan = plan{}
	for _, station := range sim.Stations {
		if station.String() == p.Station {
			c.plan.duty = setOf(station)
		}
	}
}

func (p *plan) leaning(_ *floorplan, e *errand) int {
	if e.concerns(p.duty) {
		return -20
	}
	return 0
}
