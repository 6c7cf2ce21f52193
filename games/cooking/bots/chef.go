package bots

import "cogarena/games/cooking/sim"

// unmetAfter is how many ticks a chef plays in lanes before it takes a team-mate that it has never seen to be standing
// on its start tile. Only that explains why the traffic never brings it round.
const unmetAfter = 30

// chef is the champion's planner. It shares the cook's memory and routes, and replaces the rest of the executor.
//
// On every tick it plans for the whole team and plays its own part. It lists the tickets worth cooking for
// (chef_orders.go) and the errands that they need (chef_errands.go), shares those out (chef_shares.go), gives every
// cog a goal (chef_goals.go and chef_lanes.go), and finds the cogs paths that do not cross (chef_paths.go). Chefs that
// see the same kitchen make the same plan. For other team-mates the plan is only a forecast, and beside brigades it
// checks its own part by roll-outs (chef_search.go).
type chef struct {
	*Cook
	*tuning
	team     [sim.Seats]intent
	forecast forecast
	walker   walker
	// search is nil if it goes by its plan alone.
	search *search
	choice choice
	// played counts the ticks on which it has acted.
	played int
}

// intent is what a chef expects a cog to do, itself included.
type intent struct {
	// counted says that the cog can be given errands.
	counted bool
	// The errand is to take item to a station. Item is Nothing when there is none.
	item sim.Item
	to   sim.Tile
	// goal is the station or counter that it is walking to, or 0 for none.
	goal sim.Cell
	// wait is the ticks until the goal can be used, and uses is how many uses it then takes.
	wait, uses int
	// headway is how many ticks it has, in open lanes, before the cog behind it arrives.
	headway int
	// meets marks the cogs that it is walking up to for a hand-over.
	meets seats
	// cornered says that it has no free counter for a hand-over.
	cornered bool
	// held is what it had in its hands on the last tick.
	held sim.Item
	// left is where it last put an item down, at the step leftAt.
	left   sim.Cell
	leftAt int
}

func newChef(cook *Cook) *chef {
	return &chef{
		Cook: cook, forecast: newForecast(cook.board.lastStep), walker: newWalker(cook.floor), search: new(search),
	}
}

func (c *chef) act() sim.Action {
	c.played++
	c.forgive()
	c.routes.avoid(c.matesWho(c.isWall))
	c.tuning = c.tuningForFloor()
	c.followTeam()
	if c.search != nil {
		c.watchMates()
	}
	c.listErrands()
	c.setGoals()
	if c.search != nil {
		c.lookAhead()
	}
	c.keepToChoice()
	mine := &c.team[c.slot]
	c.errand = errand{piece: piece{item: mine.item}, to: mine.to}
	if mine.wait > 1 || !touches(c.me().at, mine.goal) {
		return c.walkOn()
	}
	c.walker.hurrying, c.walker.held = false, 0
	if c.me().holding != sim.Nothing {
		if instead, must := c.avoidLosingItem(mine.goal); must {
			return instead
		}
	}
	return moveTo(c.me().at, mine.goal)
}

// isWall reports whether routes should go round a team-mate.
func (c *chef) isWall(mate *cog) bool {
	return c.obstructs(mate) || c.floor.allLanes && mate.lastActive == 0 && c.played > unmetAfter
}

// followTeam brings the last tick's intents up to date.
func (c *chef) followTeam() {
	for slot := range c.team {
		who, intent := &c.cogs[slot], &c.team[slot]
		if intent.held != sim.Nothing && who.holding == sim.Nothing {
			intent.left, intent.leftAt = intent.goal, c.step
		}
		if intent.held.IsDish() && who.holding == sim.DirtyPlate && touches(who.at, c.floor.Place[sim.Pass]) {
			c.forecast.usual.served(intent.held.Recipe())
		}
		intent.counted, intent.held = c.working(who), who.holding
	}
	if c.lanesOpen() {
		c.measureHeadways()
	}
}

// way is a cog's route from a cell to a target.
func (c *chef) way(slot int, from, target sim.Cell) route {
	if c.lanesOpen() {
		return c.routes.between(from, target, c.team[slot].headway)
	}
	return c.routes.lookUp(&c.routes.twoWay, twoWay, target)
}

// ticksTo is the ticks that a cog needs to get to a station or a counter and use it.
func (c *chef) ticksTo(slot int, target sim.Cell) int {
	from := c.cogs[slot].at
	return int(c.way(slot, from, target).ticks[from])
}

func (c *chef) canReach(slot int, station sim.Tile) bool {
	return c.ticksTo(slot, c.floor.Place[station]) != unreachable
}
