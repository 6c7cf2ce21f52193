package tandem

import (
	"cogarena/game"
	"cogarena/games/tandem/explain"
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
