package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

var (
	// idleAfter is how long a cog may stand still before it counts as furniture.
	idleAfter = 12
	// absentAfter is the same for one that has never left its start.
	absentAfter = 4
	// recall is how long a team-mate out of sight is taken to be doing what it was.
	recall = 8
	// credit is how long a team-mate is relied on after it last showed skill.
	credit = 120
)

// cog is what a cook remembers of a team-mate, or of itself.
type cog struct {
	at      sim.Cell
	holding sim.Item
	// heading is the step that it took on the last tick, if any.
	heading sim.Action
	// The steps at which it was last seen, last moved or changed hands, and last showed skill.
	seen, stirred, proved int
}

// meet records a sighting.
func (m *memory) meet(c *cog, at sim.Cell, holding sim.Item) {
	if at != c.at || holding != c.holding {
		c.stirred = m.step
	}
	if c.seen == m.step-1 && c.holding.IsDish() && holding == sim.DirtyPlate {
		m.board.served(c.holding.Recipe())
	}
	// A cog that moves at random seldom gets hold of these, and keeps them when it does.
	if holding != c.holding && (holding.IsChopped() || holding.IsDish()) {
		c.proved = m.step
	}
	c.heading = sim.Noop
	if at != c.at {
		c.heading = moveTo(c.at, at)
	}
	c.at, c.holding, c.seen = at, holding, m.step
}

// missAbsentees notes that a team-mate has stirred when its last known tile is seen to be empty.
func (m *memory) missAbsentees() {
	for slot := range m.cogs {
		if c := &m.cogs[slot]; c.seen != m.step && c.stirred < c.seen && view.Sees(m.me().at, c.at) {
			c.stirred = c.seen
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

// idlers gives the cells of the idle team-mates, and 0 for the other seats.
func (m *memory) idlers() (cells [sim.Seats]sim.Cell) {
	for slot := range m.cogs {
		if c := &m.cogs[slot]; slot != m.slot && m.idle(c) {
			cells[slot] = c.at
		}
	}
	return cells
}

// working reports whether a cog can be counted on for its share of the errands.
func (m *memory) working(c *cog) bool {
	return c == m.me() || m.step-c.seen <= recall && m.step-c.proved <= credit && !m.idle(c)
}

// mateOn returns the team-mate seen on a cell at this step, or nil.
func (m *memory) mateOn(cell sim.Cell) *cog {
	for slot := range m.cogs {
		if c := &m.cogs[slot]; c.at == cell && c.seen == m.step && slot != m.slot {
			return c
		}
	}
	return nil
}
