package bots

import "cogarena/games/cooking/sim"

var (
	// longestDetour is the most extra ticks that a cook walks to get round a team-mate.
	longestDetour = 4
	// jamAfter is how long a cook pushes before it makes room instead.
	jamAfter = 4
	// laneMargin is how far beyond its stop a cook looks before going against a lane's traffic.
	laneMargin = 1
)

// traffic is what a cook remembers of being held up.
type traffic struct {
	// held counts the ticks in a row on which a team-mate stood in the way.
	held int
	// pauseUntil is the step up to which it leaves a team-mate room to pass.
	pauseUntil int
	detour     field
}

// approach takes a step toward a station or a counter, or uses it from beside it.
func (c *Cook) approach(target sim.Cell) sim.Action {
	me, t := c.me(), &c.traffic
	if me.stirred == c.step {
		t.held = 0
	}
	if use := moveTo(me.at, target); use != sim.Noop {
		return use
	}
	if c.step < t.pauseUntil {
		return sim.Noop
	}
	route := c.routes.to(target)
	move := c.downhill(route, me.at)
	if c.floor.upstream[me.at][move] && c.oncoming(route) {
		return c.stepAside()
	}
	blocker := c.mateOn(me.at.Toward(move))
	if blocker == nil {
		return move
	}
	t.held++
	headOn := blocker.heading == reverse[move]
	if t.held == 1 && (blocker.heading == move || headOn && !c.yieldsTo(blocker)) {
		return move
	}
	if around, found := c.detour(target); found {
		return around
	}
	if t.held >= jamAfter+c.dice(jamAfter) || headOn && c.yieldsTo(blocker) {
		t.pauseUntil = c.step + 2
		return c.stepAside()
	}
	return move
}

// downhill is a first step of a shortest route, onto free floor if there is a choice.
func (c *Cook) downhill(route *field, from sim.Cell) sim.Action {
	best, least := sim.Noop, never
	for _, move := range sim.Moves {
		next := from.Toward(move)
		if !c.floor.isFloor(next) || int(route[next])+c.floor.stepCost(from, move) != int(route[from]) {
			continue
		}
		if cost := c.congestion(next); cost < least {
			best, least = move, cost
		}
	}
	return best
}

// congestion rates how likely a cell is to be wanted by somebody else.
func (c *Cook) congestion(cell sim.Cell) (rating int) {
	if c.floor.busy[cell] {
		rating++
	}
	for slot := range c.cogs {
		switch mate := &c.cogs[slot]; {
		case slot == c.slot || mate.seen != c.step:
		case mate.at == cell:
			rating += 8
		case mate.at.Toward(mate.heading) == cell:
			rating += 2
		}
	}
	return rating
}

// oncoming reports whether following a route against the traffic would meet a team-mate.
func (c *Cook) oncoming(route *field) bool {
	for cell := c.me().at; ; {
		move := c.downhill(route, cell)
		if !c.floor.upstream[cell][move] {
			return false
		}
		if cell = cell.Toward(move); c.mateOn(cell) != nil {
			return true
		}
	}
}

// yieldsTo settles who makes room when two meet head-on: the one that has room, or else the higher seat.
func (c *Cook) yieldsTo(mate *cog) bool {
	if mine, theirs := c.floor.narrow[c.me().at], c.floor.narrow[mate.at]; mine || theirs {
		return !mine
	}
	for slot := range c.slot {
		if mate == &c.cogs[slot] {
			return true
		}
	}
	return false
}

// detour is the first step of a way round everybody in sight, if there is a short one.
func (c *Cook) detour(target sim.Cell) (sim.Action, bool) {
	here, obstacles := c.me().at, c.routes.idlers
	for slot := range c.cogs {
		if mate := &c.cogs[slot]; slot != c.slot && mate.seen == c.step {
			obstacles[slot] = mate.at
		}
	}
	route := &c.traffic.detour
	c.floor.flood(route, target, obstacles[:], false)
	return c.downhill(route, here), int(route[here]) <= c.routes.walk(here, target)+longestDetour
}

// stepAside moves to the neighbouring tile that is least in anybody's way. In a lane, that is on with the traffic.
func (c *Cook) stepAside() sim.Action {
	here, best, least := c.me().at, sim.Noop, never
	for i := range sim.Moves {
		move := sim.Moves[(i+c.dice(len(sim.Moves)))%len(sim.Moves)]
		next := here.Toward(move)
		if !c.floor.isFloor(next) || c.mateOn(next) != nil {
			continue
		}
		cost := c.congestion(next) + 2*c.floor.stepCost(here, move)
		if c.floor.narrow[next] {
			cost++
		}
		if cost < least {
			best, least = move, cost
		}
	}
	return best
}

// dice is a number below n that depends only on the step and the seat. It breaks symmetry between cooks that think alike.
func (c *Cook) dice(n int) int {
	const golden = 0x9E3779B1
	mixed := uint32(c.step*sim.Seats+c.slot) * golden
	return int((mixed ^ mixed>>15) * golden >> 16 % uint32(n))
}
