package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// maxDemands bounds the dishes that a cook thinks about at once.
const maxDemands = 10

// Cook plays one seat for one episode. It is not safe for concurrent use.
type Cook struct {
	name string
	style
	memory
	plan     plan
	routes   routes
	worklist worklist
	traffic  traffic
	// chef is nil unless the champion is playing.
	chef *chef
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

	// These are reused from tick to tick, to save allocations.
	demands []demand
	open    []*errand
}

// Clone returns a copy that shares nothing that changes.
func (c *Cook) Clone() *Cook {
	clone := new(Cook)
	clone.copyFrom(c)
	if s := c.search(); s != nil {
		clone.chef.search = s.clone()
	}
	return clone
}

// copyFrom makes a cook the same as another, except that a chef does not search. It keeps its own buffers, whose
// contents are worked out again from the memory.
func (c *Cook) copyFrom(from *Cook) {
	routes, worklist, demands, open, planner := c.routes, c.worklist, c.demands, c.open, c.chef
	if routes.floor == nil {
		routes = newRoutes(from.floor)
	}
	*c = *from
	c.routes, c.worklist, c.demands, c.open = routes, worklist, demands, open
	c.worklist.memory = &c.memory
	if holder := from.errand.holder; holder != nil {
		c.errand.holder = &c.cogs[holder.slot]
	}
	if from.chef != nil {
		if planner == nil {
			planner = new(chef)
		}
		*planner = *from.chef
		planner.Cook, planner.search, c.chef = c, nil, planner
	}
}

// Act chooses the action for a step. Steps must rise, and may skip. Tokens that came over a socket must first pass
// [view.Observation.Fits].
func (c *Cook) Act(step int, obs *view.Observation) sim.Action {
	c.observe(step, obs)
	return c.respond()
}

// respond chooses the action for the step that the cook has just observed.
func (c *Cook) respond() sim.Action {
	if c.served.IsDish() && c.served == c.me().holding && c.seen[sim.Board] != c.step {
		c.board.refused(c.served.Recipe())
	}
	action := c.decide()
	if s := c.search(); s != nil {
		s.chose = action
	}
	c.Did(action)
	return action
}

// Did tells a cook that only watches, or is overruled, which action its seat really took after the last Act.
func (c *Cook) Did(action sim.Action) {
	c.served = sim.Nothing
	if me := c.me(); me.at.Toward(action) == c.floor.Place[sim.Pass] {
		c.served = me.holding
	}
	// A chef that only watches is spared the cost of searching.
	if s := c.search(); s != nil && action != s.chose {
		s.startOver()
	}
}

// StopSearching makes a chef go by its plan alone, which beside brigades is weaker and some twenty times cheaper.
func (c *Cook) StopSearching() {
	if c.chef != nil {
		c.chef.search = nil
	}
}

// search is nil unless a chef is playing, and may search.
func (c *Cook) search() *search {
	if c.chef == nil {
		return nil
	}
	return c.chef.search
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
	if c.chef != nil {
		return c.chef.act()
	}
	c.routes.avoid(c.matesWho(c.obstructs))
	c.measureHeadway()
	c.worklist.previous, c.worklist.serves = c.errand, c.serves()
	c.worklist.fill(c.listDemands())
	if c.me().holding != sim.Nothing {
		return c.carry()
	}
	c.emptyHanded = c.step
	if station := c.worklist.processing[c.slot]; station != sim.Outside {
		return c.process(station)
	}
	c.errand = errand{}
	if c.plan.hold || c.plan.station == sim.Board && c.stale(sim.Board) {
		return c.standBy()
	}
	var found bool
	c.errand, found = c.choose()
	if !found {
		return c.standBy()
	}
	return c.approach(c.errand.at)
}

// listDemands lists the dishes to work on, most urgent first.
func (c *Cook) listDemands() []demand {
	c.demands = c.board.appendLive(c.demands[:0])
	for place := 1; place <= c.horizon(); place++ {
		if next, comes := c.board.forecast(c.step, place); comes {
			c.demands = append(c.demands, next)
		}
	}
	if c.plan.recipe != anyRecipe {
		c.favourRecipe()
	}
	// Each unfinished dish takes up about one and a half counters, and with none free nobody could put an item down.
	return c.demands[:min(len(c.demands), maxDemands, 1+c.freeCounters()*2/3)]
}
