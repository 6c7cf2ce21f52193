package episode

import (
	"context"
	"math"
	"sync"

	"cogarena/game"
)

// Observer is shown a match as Run plays it, and sets the pace. Run holds its lock at all times, except while it
// waits for a decision.
type Observer interface {
	sync.Locker
	// Stride is the most ticks to run before the next Show.
	Stride() int
	// Show follows every advance, and comes once before the first.
	Show()
	// Pace holds play back until the observer is ready or ctx ends. It lets go
	// of the lock while it waits.
	Pace(ctx context.Context)
	// Answered follows Match.Answer, and PlanDelivered follows DeliverPlan.
	Answered([]game.Decision)
	PlanDelivered(game.Decision)
}

// NoObserver is the Observer of an episode that nobody watches.
type NoObserver struct{}

// Lock has nobody to keep out.
func (NoObserver) Lock() {}

// Unlock has nobody to let in.
func (NoObserver) Unlock() {}

// Stride runs from turn to turn.
func (NoObserver) Stride() int { return math.MaxInt32 }

// Show shows nothing.
func (NoObserver) Show() {}

// Pace never waits.
func (NoObserver) Pace(context.Context) {}

// Answered tells nobody.
func (NoObserver) Answered([]game.Decision) {}

// PlanDelivered tells nobody.
func (NoObserver) PlanDelivered(game.Decision) {}
