package bots

import "cogarena/games/cooking/sim"

const (
	// longestHeadway is the headway of a cog that has nobody behind it.
	longestHeadway = 21
	// headwayMargin is for how long a short cut may hold up the cog behind.
	headwayMargin = 6
	// longLane is the haul from the chopping station to the pass beyond which a cut lane is worked as a relay. Its
	// first cog then carries nothing further than stayWithin from its stations, unless the whole way is a shortCarry.
	longLane, stayWithin, shortCarry = 18, 3, 6
)

// lanesCut reports whether the floor is all lanes, with somebody standing in them.
func (c *chef) lanesCut() bool { return c.floor.allLanes && !c.lanesOpen() }

// measureHeadways finds how long each cog has for a short cut against the traffic. That is longer when the cog behind
// it has a stop to make first, and shorter once team-mates have been seen not to wait.
func (c *chef) measureHeadways() {
	const longestStop = 8
	for slot := range c.team {
		toHere, headway := c.routes.withTraffic(c.cogs[slot].at).ticks, longestHeadway
		for other := range c.team {
			mate, m := &c.cogs[other], &c.team[other]
			ticks := int(toHere[mate.at]) - (c.step - mate.seen)
			if other == slot || !m.counted || ticks < 0 || ticks > 2*headway {
				continue
			}
			if m.goal != 0 && c.ticksTo(other, m.goal) <= ticks+1 {
				ticks += min(max(m.wait, 0), longestStop) + m.uses
			}
			headway = min(headway, ticks+headwayMargin-c.walker.caution/cautionPerTick)
		}
		c.team[slot].headway = headway
	}
}

// inTheWay returns the nearest team-mate that stands on a cog's way to a target, if any, and how far off it is.
func (c *chef) inTheWay(slot int, target sim.Cell) (nearest *cog, gap int) {
	from, gap := c.cogs[slot].at, never
	ticks := c.way(slot, from, target).ticks
	for other := range c.cogs {
		mate := &c.cogs[other]
		if c.recent(mate) && ticks[mate.at] < ticks[from] && from.Distance(mate.at) < gap &&
			c.ticksTo(slot, mate.at) <= int(ticks[from]-ticks[mate.at]) {
			nearest, gap = mate, from.Distance(mate.at)
		}
	}
	return nearest, gap
}

// placeInLane counts the team-mates that were last seen nearer a station than a cog is, and the rest. Cogs cannot pass
// in a lane that is cut, so an old sighting mostly still tells.
func (c *chef) placeInLane(slot int, station sim.Tile) (ahead, behind int) {
	target := c.floor.Place[station]
	for other := range c.cogs {
		switch {
		case other == slot || c.routes.around[other] != 0:
		case c.ticksTo(other, target) < c.ticksTo(slot, target):
			ahead++
		default:
			behind++
		}
	}
	return ahead, behind
}

// lanePrice is what a cut lane adds to an errand's price. Each cog is best left to its own stretch of it.
func (c *chef) lanePrice(slot int, e *errand) (price int) {
	if mate, _ := c.inTheWay(slot, e.at); mate != nil && mate.at.Distance(e.at) > 1 {
		price = c.beyondPrice
	}
	if c.floor.Tiles[e.at] != sim.Counter {
		_, behind := c.placeInLane(slot, sim.Pass)
		price += c.behindPrice * behind
	} else if e.to != sim.ChopStation {
		ahead, _ := c.placeInLane(slot, e.to)
		price += aheadPrice * ahead
	}
	return price
}

// turnsBack reports whether a cog is the first of a relay, and should leave its item for the next. Nobody else can get
// at the chopping station and the plates, which stand idle while it is away.
func (c *chef) turnsBack(slot int, e *errand, walk int) bool {
	if c.tuning != &inLongLane || e.to == sim.ChopStation || e.item == sim.DirtyPlate || walk <= shortCarry {
		return false
	}
	ahead, behind := c.placeInLane(slot, e.to)
	away := min(c.ticksTo(slot, c.floor.Place[sim.ChopStation]), c.ticksTo(slot, c.floor.Place[sim.PlateStation]))
	return ahead > 0 && behind == 0 && away > stayWithin
}

// arrangeHandOvers is for lanes that are cut, in which cogs cannot get past each other but items can. A cog with full
// hands walks up to a team-mate that is in its way and not going the same way, and leaves the item for it.
func (c *chef) arrangeHandOvers() {
	var drops seats
	for slot := range c.team {
		w := &c.team[slot]
		if w.goal == 0 || c.cogs[slot].holding == sim.Nothing {
			continue
		}
		mate, gap := c.inTheWay(slot, w.goal)
		if mate == nil || mate.seen != c.step {
			continue
		}
		m := &c.team[mate.slot]
		stuck := slot == c.slot && c.walker.held > 1 && c.worklist.processing[mate.slot] == sim.Outside
		if m.goal != 0 && m.item != sim.Nothing && !stuck {
			if oncoming, _ := c.inTheWay(mate.slot, m.goal); oncoming != &c.cogs[slot] {
				continue
			}
		}
		w.meets[mate.slot], m.meets[slot], drops[slot] = true, true, gap <= c.handOverGap
	}
	for slot := range c.team {
		w := &c.team[slot]
		if !drops[slot] {
			continue
		}
		w.goal, w.wait, w.uses = c.counterNear(slot, w.to, 0), 0, 1
		// If every counter on its side is full, the team-mate has to back off.
		if mate, _ := c.inTheWay(slot, w.goal); mate != nil {
			w.cornered, w.meets[mate.slot], c.team[mate.slot].meets[slot] = true, false, false
		}
	}
}
