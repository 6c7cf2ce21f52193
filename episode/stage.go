package episode

import (
	"context"
	"math"
	"sync"

	"cogarena/game"
)

// Stage is an episode's audience. The loop holds its lock at all times, except
// while it waits for a decision.
type Stage interface {
	sync.Locker
	// Stride is the most ticks to run before the next Show.
	Stride() int
	// Show follows every advance, and comes once before the first.
	Show()
	// Pace holds play back until the audience is ready or ctx ends. It lets go
	// of the lock while it waits.
	Pace(ctx context.Context)
	Answered([]game.Decision)
	Landed(game.Decision)
}

// Offstage is the Stage of an episode that nobody watches.
type Offstage struct{}

// Lock has nobody to keep out.
func (Offstage) Lock() {}

// Unlock has nobody to let in.
func (Offstage) Unlock() {}

// Stride runs from turn to turn.
func (Offstage) Stride() int { return math.MaxInt32 }

// Show shows nothing.
func (Offstage) Show() {}

// Pace never waits.
func (Offstage) Pace(context.Context) {}

// Answered tells nobody.
func (Offstage) Answered([]game.Decision) {}

// Landed tells nobody.
func (Offstage) Landed(game.Decision) {}
