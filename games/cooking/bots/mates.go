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
	// settledAfter is how long before the kitchen's supply lines are redrawn around it.
	settledAfter = 30
	// recall is how long one that is out of sight is taken to be where and as it was.
	recall = 18
	// strollAfter is how long one may go empty-handed before errands are no longer left to it.
	strollAfter = 40
)

// A cook with somewhere to go mostly walks straight on, while a cog that moves
// at random turns back just as often. Trust rises by 1 with the first and falls with the second.
const (
	fullTrust    = 40
	turnBackCost = 3
)

// cog is what a cook remembers of a team-mate, or of itself.
type cog struct {
	slot    int
	at      sim.Cell
	holding sim.Item
	// heading is the step that it took on the last tick, if any, and facing the last that it took at all.
	heading, facing sim.Action
	// The steps at which it was last seen, and last seen to have moved or changed hands.
	seen, stirred int
	// carried is the last step at which it was seen with something in its hands.
	carried int
	trust   int
	// opposedUntil is the step up to which it counts as a wall, after a meeting in a dead end.
	opposedUntil int
}

// nearing reports whether the cog's last step took it closer to a field's target.
func (c *cog) nearing(target *field) bool {
	return target[c.at] < target[c.at.Toward(reverse[c.heading])]
}

// meet records a sighting.
func (m *memory) meet(c *cog, at sim.Cell, holding sim.Item) {
	if c.seen == m.step-1 && c.holding.IsDish() && holding == sim.DirtyPlate {
		m.board.served(c.holding.Recipe())
	}
	if at != c.at || holding != c.holding {
		c.stirred = m.step
	}
	if holding != sim.Nothing {
		c.carried = m.step
	}
	heading := moveTo(c.at, at)
	if heading != sim.Noop {
		switch c.facing = heading; c.heading {
		case heading:
			c.trust = min(c.trust+1, fullTrust)
		case reverse[heading]:
			c.trust = max(c.trust-turnBackCost, -fullTrust/2)
		}
	}
	c.at, c.holding, c.heading, c.seen = at, holding, heading, m.step
}

// missAbsentees stops walking round team-mates whose last known tile is seen to be empty.
func (m *memory) missAbsentees() {
	for slot := range m.cogs {
		if c := &m.cogs[slot]; c.seen != m.step && view.Sees(m.me().at, c.at) {
			c.stirred, c.opposedUntil = max(c.seen, 1), 0
		}
	}
}

// idle reports whether a team-mate has stopped. Out of sight, it is expected
// to stay for as long again as it was seen to stand.
func (m *memory) idle(c *cog) bool {
	if c.stirred == 0 {
		return c.seen >= absentAfter
	}
	stood := c.seen - c.stirred
	return stood >= idleAfter && m.step-c.seen <= stood
}

// settled reports whether a team-mate seems to have stopped for good.
func (m *memory) settled(c *cog) bool {
	return m.idle(c) && (c.stirred == 0 || c.seen-c.stirred >= settledAfter)
}

// obstructs reports whether routes should go round a team-mate. In a lane, a wanderer is as good as a wall.
func (m *memory) obstructs(c *cog) bool {
	return m.idle(c) || m.step < c.opposedUntil || m.floor.allLanes && c.trust <= 0 && m.recent(c)
}

// working reports whether a cog can be counted on for its share of the errands.
func (m *memory) working(c *cog) bool {
	return c.slot == m.slot || m.recent(c) && c.trust > 0 && !m.idle(c) && m.step-c.carried <= strollAfter
}

func (m *memory) recent(c *cog) bool { return m.step-c.seen <= recall }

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
