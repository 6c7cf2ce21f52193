package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// How team-mates are judged, in ticks.
const (
	// idleAfter is how long one may stand still before it is walked round and given no errands.
	idleAfter = 7
	// absentAfter is the same for one that has never left its start.
	absentAfter = 4
	// settledAfter is how long before items, too, are routed around it.
	settledAfter = 30
	// rememberFor is how long one that is out of sight is taken to be where and as it was.
	rememberFor = 18
	// maxEmptyHanded is how long one may go empty-handed before errands are no longer left to it.
	maxEmptyHanded = 40
)

// Trust tells team-mates that work from those that move at random. The first mostly walk straight on, which adds 1. The
// second turn back just as often, which costs turnBackCost.
const (
	fullTrust    = 40
	turnBackCost = 3
	// longStride is more steps in a row than one that moves at random makes in a lane, where most moves hit a wall.
	longStride = 8
)

// cog is what a cook remembers of a team-mate, or of itself.
type cog struct {
	slot    int
	at      sim.Cell
	holding sim.Item
	// heading is the step that it took on the last tick, if any, and facing the last that it took at all.
	heading, facing sim.Action
	// The steps at which it was last seen, and last seen to have moved or changed hands.
	seen, lastActive int
	// carried is the last step at which it was seen with something in its hands.
	carried int
	trust   int
	// stride counts the ticks in a row on which it has been seen to take a step.
	stride int
	// opposedUntil is the step up to which it counts as a wall, after a meeting in a dead end.
	opposedUntil int
}

// nearing reports whether the cog's last step took it closer to a field's target.
func (c *cog) nearing(target *distanceField) bool {
	return target[c.at] < target[c.at.Toward(reverse[c.heading])]
}

// recordSighting records a sighting.
func (m *memory) recordSighting(c *cog, at sim.Cell, holding sim.Item) {
	if c.seen == m.step-1 && c.holding.IsDish() && holding == sim.DirtyPlate {
		m.board.served(c.holding.Recipe())
	}
	if at != c.at || holding != c.holding {
		c.lastActive = m.step
	}
	if holding != sim.Nothing {
		c.carried = m.step
	}
	heading := moveTo(c.at, at)
	if heading == sim.Noop {
		c.stride = 0
	} else {
		c.stride++
		c.facing = heading
		switch c.heading {
		case heading:
			c.trust = min(c.trust+1, fullTrust)
		case reverse[heading]:
			c.trust = max(c.trust-turnBackCost, -fullTrust/2)
		}
	}
	c.at, c.holding, c.heading, c.seen = at, holding, heading, m.step
}

// forgive trusts again the team-mates that walk a lane without pause. Cooks that take each other for walls keep turning
// back, and would otherwise never earn trust, as when they take over from random play.
func (m *memory) forgive() {
	for slot := range m.cogs {
		if c := &m.cogs[slot]; m.floor.allLanes && c.stride >= longStride && c.trust <= 0 {
			c.trust = fullTrust / 2
		}
	}
}

// forgetMovedMates stops routing around team-mates whose last known tile is seen to be empty.
func (m *memory) forgetMovedMates() {
	for slot := range m.cogs {
		if c := &m.cogs[slot]; c.seen != m.step && view.Sees(m.me().at, c.at) {
			c.lastActive, c.opposedUntil = max(c.seen, 1), 0
		}
	}
}

// idle reports whether a team-mate has stopped. Out of sight, it is expected
// to stay for as long again as it was seen to stand.
func (m *memory) idle(c *cog) bool {
	if c.lastActive == 0 {
		return c.seen >= absentAfter
	}
	stood := c.seen - c.lastActive
	return stood >= idleAfter && m.step-c.seen <= stood
}

// settled reports whether a team-mate seems to have stopped for good.
func (m *memory) settled(c *cog) bool {
	return m.idle(c) && (c.lastActive == 0 || c.seen-c.lastActive >= settledAfter)
}

// obstructs reports whether routes should go round a team-mate. In a lane, one that moves at random counts as a wall.
func (m *memory) obstructs(c *cog) bool {
	return m.idle(c) || m.step < c.opposedUntil || m.floor.allLanes && c.trust <= 0 && m.recent(c)
}

// working reports whether a cog can be counted on for its share of the errands.
func (m *memory) working(c *cog) bool {
	return c.slot == m.slot || m.recent(c) && c.trust > 0 && !m.idle(c) && m.step-c.carried <= maxEmptyHanded
}

func (m *memory) recent(c *cog) bool { return m.step-c.seen <= rememberFor }

// inSight reports whether a cog is a team-mate in the window.
func (m *memory) inSight(c *cog) bool { return c.seen == m.step && c.slot != m.slot }

// matesWho gives the cells of the team-mates that pass a test.
func (m *memory) matesWho(test func(*cog) bool) (cells obstacles) {
	for slot := range m.cogs {
		if c := &m.cogs[slot]; slot != m.slot && test(c) {
			cells[slot] = c.at
		}
	}
	return cells
}

// mateOn returns the team-mate in sight on a cell, or nil.
func (m *memory) mateOn(cell sim.Cell) *cog {
	for slot := range m.cogs {
		if c := &m.cogs[slot]; c.at == cell && m.inSight(c) {
			return c
		}
	}
	return nil
}
