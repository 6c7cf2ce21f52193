package bots

import (
	"slices"

	"cogarena/games/cooking/sim"
)

const (
	// pathTicks is how far ahead paths are planned.
	pathTicks = 8
	// giveWayAfter is how many ticks a chef is held up before it doubts that it has the right of way.
	giveWayAfter = 2
	// restlessAfter is how long it stands still at most, since team-mates would soon take it to have stopped.
	restlessAfter = 4
	// pauseAfter is how many ticks it spends getting nowhere before it stands still now and then.
	pauseAfter = 10
	// Being held up on a short cut against the traffic adds cautionGain to a chef's caution, which loses one part in
	// cautionFades on every tick. Each cautionPerTick of it takes a tick off all headways.
	cautionGain    = 128
	cautionPerTick = 64
	cautionFades   = 128
)

// walker is a chef's state for getting past its team-mates.
type walker struct {
	// anyWay has every step on the floor, and withTraffic those that keep to the lanes' direction.
	anyWay, withTraffic exits
	// tried is its last move, and hurrying says that it meant to get nearer its goal.
	tried    sim.Action
	hurrying bool
	// held counts the ticks in a row on which it was hurrying and did not move.
	held int
	// It has been hurrying, and yet stayed around one cell, since a step.
	around  sim.Cell
	since   int
	caution int
}

func newWalker(floor *floorplan) (w walker) {
	for cell := range sim.Cell(sim.Cells) {
		for _, move := range sim.Moves {
			if !floor.isFloor(cell) || !floor.isFloor(cell.Toward(move)) {
				continue
			}
			w.anyWay[move] = w.anyWay[move].or(only(cell))
			if !floor.upstream[cell][move] {
				w.withTraffic[move] = w.withTraffic[move].or(only(cell))
			}
		}
	}
	return w
}

// path is where a cog will be on each tick from now. It ends beside the cog's goal, if it gets that far.
type path struct {
	cells [pathTicks + 1]sim.Cell
	ticks int
}

// timetable holds the cells that are taken on each tick from now.
type timetable [pathTicks + 2]floorSet

// take books a cell for some ticks, and for one more: whether a cog can follow on at once depends on who acts first.
func (t *timetable) take(cell sim.Cell, first, last int) {
	for tick := first; tick <= min(last, pathTicks)+1; tick++ {
		t[tick] = t[tick].or(only(cell))
	}
}

// walkOn takes a step toward the chef's goal, or out of the way. It plans the paths of the cogs that have the right of
// way, and then its own round them.
func (c *chef) walkOn() sim.Action {
	w, me := &c.walker, c.me()
	c.noteProgress()
	if c.step-w.since >= pauseAfter && c.random(3) == 0 {
		// Two cogs that keep dodging each other would otherwise do so for ever.
		w.tried = sim.Noop
		return w.tried
	}
	taken, crowd := c.bookOthers(w.held >= giveWayAfter && c.random(2) == 0)
	p := c.findPath(c.slot, &taken, crowd)
	switch {
	case p.ticks > 0 && p.cells[1] != me.at:
		w.tried = moveTo(me.at, p.cells[1])
	case p.ticks > 1 && c.mateOn(p.cells[2]) != nil:
		// Trying costs nothing, and works whenever the team-mate happens to move first.
		w.tried = moveTo(me.at, p.cells[2])
	case c.step-me.lastActive >= restlessAfter:
		w.tried = c.stepAside()
	default:
		w.tried = sim.Noop
	}
	return w.tried
}

// noteProgress counts the ticks for which the chef has been held up, and adjusts its caution.
func (c *chef) noteProgress() {
	w, me, mine := &c.walker, c.me(), &c.team[c.slot]
	w.held++
	w.caution -= (w.caution + cautionFades - 1) / cautionFades
	if me.lastActive == c.step || !w.hurrying {
		w.held = 0
	} else if c.lanesOpen() && c.floor.upstream[me.at][w.tried] {
		w.caution += cautionGain
	}
	if !w.hurrying || me.at.Distance(w.around) > 2 {
		w.around, w.since = me.at, c.step
	}
	w.hurrying = mine.goal != 0 && mine.wait <= c.ticksTo(c.slot, mine.goal)
}

// bookOthers returns the cells that the chef must keep off, and those on which the cogs near it stand.
func (c *chef) bookOthers(givesWay bool) (taken timetable, crowd floorSet) {
	var turns [sim.Seats]int
	for slot := range c.cogs {
		who := &c.cogs[slot]
		turns[slot] = never
		stays := !c.team[slot].counted || c.team[c.slot].meets[slot] || givesWay && who.heading == sim.Noop
		if c.routes.around[slot] != 0 || stays && c.inSight(who) {
			taken.take(who.at, 0, pathTicks)
		} else if who.seen == c.step && who.at.Distance(c.me().at) <= pathTicks {
			turns[slot], crowd = c.turn(slot), crowd.or(only(who.at))
		}
	}
	if givesWay {
		turns[c.slot] = never - 1
	}
	for {
		slot := slices.Index(turns[:], slices.Min(turns[:]))
		if slot == c.slot {
			return taken, crowd
		}
		turns[slot] = never
		p := c.findPath(slot, &taken, crowd)
		for tick, cell := range p.cells[:p.ticks] {
			taken.take(cell, tick, tick)
		}
		taken.take(p.cells[p.ticks], p.ticks, p.ticks+c.team[slot].uses)
	}
}

// turn is lower for a cog whose path is planned earlier. First come those that are at their goal, then those that
// could not turn aside, then the nearest to its goal, and last those that have time to spare.
func (c *chef) turn(slot int) int {
	const cornered, walking, waiting, aimless = 100, 400, 700, 1000
	w, at := &c.team[slot], c.cogs[slot].at
	if w.goal == 0 {
		return aimless
	}
	switch ticks := c.ticksTo(slot, w.goal); {
	case w.wait > ticks:
		return waiting + min(w.wait, unreachable)
	case ticks == 1:
		return 0
	case w.cornered, c.floor.narrow[at] && !c.floor.allLanes,
		c.lanesOpen() && int(c.routes.withTraffic(w.goal).ticks[at]) > ticks:
		return cornered + ticks
	default:
		return walking + ticks
	}
}

// findPath finds the path that gets a cog to its goal soonest, but no sooner than it can use it, or else nearest to it.
func (c *chef) findPath(slot int, taken *timetable, crowd floorSet) (p path) {
	w, from, moves := &c.team[slot], c.cogs[slot].at, &c.walker.anyWay
	var way route
	var beside floorSet
	if w.goal != 0 {
		way = c.way(slot, from, w.goal)
		for _, move := range sim.Moves {
			beside = beside.or(only(w.goal.Toward(move)))
		}
		if way.costs == oneWay && w.wait <= int(way.ticks[from]) {
			moves = &c.walker.withTraffic
		}
	}
	// reach holds the cells on which it could be on each tick.
	reach := [pathTicks + 1]floorSet{only(from)}
	for p.ticks < pathTicks && (p.ticks+1 < w.wait || reach[p.ticks].and(beside).isEmpty()) {
		next := moves.spread(reach[p.ticks]).minus(taken[p.ticks+1])
		if next.isEmpty() {
			if moves == &c.walker.anyWay {
				break
			}
			moves, p.ticks = &c.walker.anyWay, 0
			continue
		}
		// While it waits, it leaves the goal free for others.
		if aside := next.minus(beside); p.ticks+2 < w.wait && !aside.isEmpty() {
			next = aside
		}
		p.ticks++
		reach[p.ticks] = next
	}
	ends := reach[p.ticks]
	if arrived := ends.and(beside); !arrived.isEmpty() {
		ends = arrived
	}
	p.cells[p.ticks] = c.bestEnd(ends, from, way)
	for tick := p.ticks; tick > 0; tick-- {
		p.cells[tick-1] = c.bestBefore(p.cells[tick], reach[tick-1], moves, crowd)
	}
	return p
}

// bestEnd picks the cell that is nearest the end of a route or, with no route, one that is in nobody's way.
func (c *chef) bestEnd(cells floorSet, from sim.Cell, way route) (best sim.Cell) {
	const farthest = 2 * pathTicks
	for least := never; !cells.isEmpty(); {
		cell := cells.first()
		cells = cells.minus(only(cell))
		cost := cell.Distance(from)
		if way.ticks != nil {
			cost += farthest * int(way.ticks[cell])
		} else if c.floor.busy[cell] || c.floor.narrow[cell] {
			cost += farthest
		}
		if cost < least {
			best, least = cell, cost
		}
	}
	return best
}

// bestBefore picks the cell to be on one tick before another. A path walks first and waits afterwards, and keeps off
// the tiles that others stand on or use stations from.
func (c *chef) bestBefore(cell sim.Cell, reach floorSet, moves *exits, crowd floorSet) (best sim.Cell) {
	if reach.has(cell) {
		return cell
	}
	least := never
	for _, move := range sim.Moves {
		before, cost := cell.Toward(reverse[move]), 0
		if !reach.and(moves[move]).has(before) {
			continue
		}
		if crowd.has(before) {
			cost += occupiedCost
		}
		if c.floor.busy[before] {
			cost += busyCost
		}
		if cost < least {
			best, least = before, cost
		}
	}
	return best
}
