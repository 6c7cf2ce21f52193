package bots

import "cogarena/games/cooking/sim"

// The penalties that decide between tiles that are equally near the target.
const (
	occupiedCost  = 8
	contestedCost = 3
	busyCost      = 2
	// againstCost is for stepping aside against the traffic.
	againstCost = 4
)

// walk is the ticks that the cook needs to get to a station or a counter and use it.
func (c *Cook) walk(target sim.Cell) int { return c.routes.ticks(c.me().at, target, c.traffic.headway) }

func (c *Cook) reaches(target sim.Cell) bool { return c.walk(target) != unreachable }

// approach takes a step toward a station or a counter, or uses it from beside it.
func (c *Cook) approach(target sim.Cell) sim.Action {
	me := c.me()
	if me.lastActive == c.step {
		c.traffic.held = 0
	}
	if use := moveTo(me.at, target); use != sim.Noop {
		return use
	}
	if c.step < c.traffic.pauseUntil {
		return sim.Noop
	}
	way := c.routes.between(me.at, target, c.traffic.headway)
	move := c.nextStep(way)
	if instead, must := c.clearPassage(move); must {
		return instead
	}
	if blocker := c.mateOn(me.at.Toward(move)); blocker != nil {
		return c.getPast(blocker, move, target, way)
	}
	if c.contested(me.at.Toward(move), c.plan.yieldTo) {
		return sim.Noop
	}
	return move
}

// nextStep is a first step along a route, onto the least congested tile if there is a choice.
func (c *Cook) nextStep(way route) sim.Action {
	here, best, least := c.me().at, sim.Noop, never
	for _, move := range sim.Moves {
		next := here.Toward(move)
		if !c.floor.isFloor(next) ||
			int(way.ticks[next])+c.floor.stepCost(here, move, way.costs) != int(way.ticks[here]) {
			continue
		}
		if cost := c.congestion(next); cost < least {
			best, least = move, cost
		}
	}
	return best
}

// stepAside moves to the neighbouring tile that is least in anybody's way. In a lane, that is on with the traffic.
func (c *Cook) stepAside() sim.Action {
	here, first, best, least := c.me().at, c.random(len(sim.Moves)), sim.Noop, never
	for i := range sim.Moves {
		move := sim.Moves[(first+i)%len(sim.Moves)]
		next := here.Toward(move)
		if !c.floor.isFloor(next) || c.mateOn(next) != nil {
			continue
		}
		cost := c.congestion(next)
		if c.floor.upstream[here][move] {
			cost += againstCost
		}
		if c.floor.narrow[next] {
			cost++
		}
		if cost < least {
			best, least = move, cost
		}
	}
	return best
}

// congestion rates how likely a tile is to be wanted by somebody else.
func (c *Cook) congestion(cell sim.Cell) (cost int) {
	if c.floor.busy[cell] {
		cost += busyCost
	}
	if c.mateOn(cell) != nil {
		cost += occupiedCost
	} else if c.contested(cell, everybody) {
		cost += contestedCost
	}
	return cost
}

// contested reports whether one of some team-mates will step on a tile if it walks straight on.
func (c *Cook) contested(cell sim.Cell, by seats) bool {
	for slot := range c.cogs {
		if mate := &c.cogs[slot]; by[slot] && mate.at.Toward(mate.heading) == cell && c.inSight(mate) {
			return true
		}
	}
	return false
}

// random is a number below n that depends only on the step and the seat. It stops cooks that follow the same rules from
// mirroring each other.
func (c *Cook) random(n int) int {
	const golden = 0x9E3779B1
	mixed := uint32(c.step*sim.Seats+c.slot) * golden
	return int((mixed ^ mixed>>15) * golden >> 16 % uint32(n))
}
