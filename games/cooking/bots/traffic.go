package bots

import "cogarena/games/cooking/sim"

// The limits by which cooks get past each other, in ticks.
const (
	// maxHeadway is the headway of a cook that sees nobody behind it.
	maxHeadway = 26
	// longestDetour is the most that a cook adds to its walk to get round a team-mate.
	longestDetour = 8
	// A blocked cook keeps trying for at least jamAfter ticks. It then steps aside, and waits there for pause ticks.
	jamAfter = 3
	pause    = 1
	// In a lane that an obstacle has cut, it keeps trying for opposeAfter ticks, and then treats the team-mate as a
	// wall for opposeFor.
	opposeAfter = 2
	opposeFor   = 8
)

// traffic is a cook's state for getting past its team-mates.
type traffic struct {
	// headway is how many ticks it has, in a lane, before the cog behind it arrives.
	headway int
	// held counts the ticks in a row on which a team-mate stood in its way.
	held       int
	pauseUntil int
	detour     distanceField
}

// measureHeadway finds the nearest team-mate behind the cook.
func (c *Cook) measureHeadway() {
	c.traffic.headway = maxHeadway
	if !c.floor.allLanes {
		return
	}
	toHere := c.routes.withTraffic(c.me().at).ticks
	for slot := range c.cogs {
		if mate := &c.cogs[slot]; c.inSight(mate) {
			c.traffic.headway = min(c.traffic.headway, int(toHere[mate.at])+1)
		}
	}
}

// clearPassage keeps a cook out of a passage between rooms while a team-mate
// comes through it. If they are both inside, the one going upstream backs out.
func (c *Cook) clearPassage(move sim.Action) (instead sim.Action, must bool) {
	here, f := c.me().at, c.floor
	next := here.Toward(move)
	switch {
	case f.allLanes:
		return move, false
	case f.narrow[here]:
		return reverse[move], f.upstream[here][move] && c.comingThrough(next, move)
	case f.narrow[next]:
		return c.stepAside(), c.comingThrough(next, move)
	}
	for _, into := range sim.Moves {
		if c.comingThrough(next.Toward(into), into) {
			return sim.Noop, true
		}
	}
	return move, false
}

// comingThrough reports whether a walk along narrow floor from a cell would meet a team-mate head-on.
func (c *Cook) comingThrough(cell sim.Cell, move sim.Action) bool {
	for ; c.floor.narrow[cell]; cell = cell.Toward(move) {
		if mate := c.mateOn(cell); mate != nil {
			return mate.facing == reverse[move] && !c.idle(mate)
		}
	}
	return false
}

// getPast deals with a team-mate on the tile that a move aims at. Trying the move anyway costs nothing, and works
// whenever the team-mate happens to move first.
func (c *Cook) getPast(blocker *cog, move sim.Action, target sim.Cell, way route) sim.Action {
	t := &c.traffic
	t.held++
	yields := c.yieldsTo(blocker, move)
	if t.held >= opposeAfter && c.inDeadEnd(blocker, move) {
		blocker.opposedUntil = c.step + opposeFor
	}
	if t.held == 1 && (blocker.heading == move || !yields && blocker.heading != sim.Noop) {
		return move
	}
	if t.held == 1 || c.twoInThree() {
		if around, found := c.detour(target, way); found {
			return around
		}
	}
	if t.held >= jamAfter+c.random(jamAfter) || yields && blocker.heading == reverse[move] {
		t.pauseUntil = c.step + pause
		return c.stepAside()
	}
	return move
}

// inDeadEnd reports whether two cogs have met in a lane that an obstacle has
// cut, so that they can never pass. Each then leaves its item for the other.
func (c *Cook) inDeadEnd(mate *cog, move sim.Action) bool {
	headOn := c.floor.upstream[c.me().at][move] || mate.facing == reverse[move]
	return headOn && c.floor.allLanes && !c.lanesOpen()
}

// lanesOpen reports whether the floor is all lanes, with nothing standing in them.
func (c *Cook) lanesOpen() bool { return c.floor.allLanes && c.routes.around == obstacles{} }

// yieldsTo settles who makes room when two meet: the one going upstream, the one that has room to, or else the higher
// seat.
func (c *Cook) yieldsTo(mate *cog, move sim.Action) bool {
	here := c.me().at
	if c.floor.narrow[here] {
		return c.floor.upstream[here][move]
	}
	return c.floor.narrow[mate.at] || mate.slot < c.slot || c.plan.yieldTo[mate.slot] && c.twoInThree()
}

// detour is the first step of a way round everybody in sight, if there is a short one.
func (c *Cook) detour(target sim.Cell, way route) (sim.Action, bool) {
	here, around := c.me().at, route{&c.traffic.detour, way.costs}
	inTheWay := c.matesWho(func(mate *cog) bool { return c.inSight(mate) || c.obstructs(mate) })
	c.floor.flood(around.ticks, target, around.costs, inTheWay)
	return c.nextStep(around), int(around.ticks[here]) <= int(way.ticks[here])+longestDetour
}

// twoInThree is true on two ticks in three. Two cooks that always dodged would mirror each other for ever.
func (c *Cook) twoInThree() bool { return c.random(3) > 0 }
