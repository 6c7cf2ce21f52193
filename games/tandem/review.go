package tandem

import (
	"cogarena/game"
	"cogarena/games/tandem/explain"
	"cogarena/games/tandem/sim"
)

// Accounts says what came of each order, from a turn on.
func (m *Match) Accounts(first int) []game.Account {
	return explain.Accounts(m.World, m.recording.Legs(), first)
}

// Knows sums up a seat's view.
func (m *Match) Knows(seat int) string { return explain.Knows(m.View(seat)) }

// SplitScore splits the score, which both seats share.
func (m *Match) SplitScore(int) []game.ScoreTerm { return explain.SplitScore(m.World) }

// Outline sketches the course.
func (m *Match) Outline() game.Outline { return explain.Outline(m.Seed(), m.World.Course) }

// Vary changes the movers' close choices. Nothing else in a carry is left to chance.
func (m *Match) Vary(variation int) {
	for seat := range m.movers {
		m.movers[seat].Vary(variation, m.World.Rules.MaxForce)
	}
	// Roll-outs of one number tend to end at the same doorway, so that the estimate's error cancels between them. Those
	// of the next end at another, so that it averages out.
	m.lastDoorway += (m.lastDoorway + variation) % 2
}

// A roll-out is played through rolloutDoorways or one more, but for no more than mostRolloutTurns.
const rolloutDoorways, mostRolloutTurns = 2, 10

// Estimate ends a roll-out once the couch is out of whatever trouble it began in. What follows depends so little on
// that beginning that playing it would add only noise.
func (m *Match) Estimate(_, turnsPlayed int) (score float64, ok bool) {
	w := m.World
	// The estimate knows the champion's pace under the default settings only.
	usual := w.Rules.MaxForce == usualForce && w.Rules.TurnTicks == usualTurnTicks
	if !usual || w.Phase != sim.Carrying || w.DoorsCleared < m.lastDoorway && turnsPlayed < mostRolloutTurns {
		return 0, false
	}
	return float64(explain.Expect(w)) / 1e6, true
}
