package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// mostOrders bounds the dishes that a cook thinks about at once.
const mostOrders = 10

// Cook plays one seat for one episode. It is not safe for concurrent use.
type Cook struct {
	name string
	style
	memory
	plan    plan
	routes  routes
	ledger  ledger
	traffic traffic
	// errand is the one that it is on. Its item is Nothing when there is none.
	errand errand
	// handed is the counter on which it last left an item for a team-mate.
	handed struct {
		at    sim.Cell
		until int
	}
	// emptyHanded is the last step at which it held nothing.
	emptyHanded int
	// served is the dish that its last action offered at the pass, if any.
	served sim.Item

	// These are kept only to spare allocations.
	orders []order
	open   []*errand
}

// Clone returns a copy that shares nothing that changes.
func (c *Cook) Clone() *Cook {
	clone := *c
	// The routes and the ledger's lists are worked out again from the memory.
	clone.routes = routes{floor: c.floor, around: c.routes.around}
	clone.ledger = ledger{memory: &clone.memory}
	clone.orders, clone.open = nil, nil
	if holder := c.errand.holder; holder != nil {
		clone.errand.holder = &clone.cogs[holder.slot]
	}
	return &clone
}

// Act chooses the action for a step. Steps must rise, and may skip. Tokens
// from a stranger must first pass [view.Observation.Fits].
func (c *Cook) Act(step int, obs *view.Observation) sim.Action {
	c.observe(step, obs)
	me := c.me()
	if c.served.IsDish() && c.served == me.holding && c.seen[sim.Board] != step {
		c.board.refused(c.served.Recipe())
	}
	c.routes.avoid(c.matesWho(c.obstructs))
	c.lookBehind()
	action := c.decide()
	c.served = sim.Nothing
	if me.at.Toward(action) == c.floor.Place[sim.Pass] {
		c.served = me.holding
	}
	return action
}

// Task says in a few words what the cook is doing.
func (c *Cook) Task() string {
	switch {
	case c.errand.item != sim.Nothing:
		return c.errand.item.String() + " to " + c.errand.to.String()
	case c.plan.hold:
		return "holding"
	}
	return "standing by"
}

func (c *Cook) decide() sim.Action {
	c.ledger.course, c.ledger.serves = c.errand, c.serves()
	c.ledger.draw(c.listOrders())
	if c.me().holding != sim.Nothing {
		return c.carry()
	}
	c.emptyHanded = c.step
	if station := c.ledger.refining[c.slot]; station != sim.Outside {
		return c.refine(station)
	}
	c.errand = errand{}
	if c.plan.hold || c.plan.post == sim.Board && c.stale(sim.Board) {
		return c.standBy()
	}
	var found bool
	if c.errand, found = c.choose(); !found {
		return c.standBy()
	}
	return c.approach(c.errand.at)
}

// listOrders lists the dishes to work on, most urgent first.
func (c *Cook) listOrders() []order {
	c.orders = c.board.appendLive(c.orders[:0])
	for place := 1; place <= c.horizon(); place++ {
		if next, comes := c.board.forecast(c.step, place); comes {
			c.orders = append(c.orders, next)
		}
	}
	if c.plan.recipe != anyRecipe {
		c.favourRecipe()
	}
	// A dish in the making takes up about a counter and a half, and with none left nobody can free their hands.
	return c.orders[:min(len(c.orders), mostOrders, 1+c.freeCounters()*2/3)]
}
