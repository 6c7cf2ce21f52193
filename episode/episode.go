// Package episode plays one episode: it asks the seats, applies deadlines, the
// retry, the fallback and the budget guard, and logs every decision. The same
// loop serves the workbench, the server and workers.
package episode

import (
	"context"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"cogarena/game"
	"cogarena/internal/usage"
)

// WholeReplay is the Spec.Resume that repeats the whole of the past.
const WholeReplay = math.MaxInt32

// Spec is everything that an episode needs.
type Spec struct {
	Info  *game.Info
	Terms game.Terms
	// Match has been seated and has not been opened.
	Match game.Match
	Seats []Seat
	// Rules replaces the game's system prompt.
	Rules string
	// Effort is how much a reasoning model thinks. Empty is the least that it allows.
	Effort string
	// RepeatOrders keeps the fallback bot from playing for a model or a player: when a turn fails, the seat's last
	// usable reply is read again and stands if it is still legal. The turn counts as undecided all the same.
	RepeatOrders bool

	// Started is when the hosted clock began to run. While it is zero the wall
	// clock decides nothing, and PlayerTimeout is the only deadline.
	Started time.Time
	// PlayerTimeout is how long a remote player may take when no clock is running.
	PlayerTimeout time.Duration
	// Strict makes a failed model call, or the end of the context, an error.
	// Otherwise the episode always finishes, on bots if need be.
	Strict bool

	// Past supplies the decisions of every turn before Resume.
	Past   game.Replay
	Resume int

	// Observer is the episode's audience, if it has one.
	Observer Observer
	// Log receives each order and plan, in the order in which the match does.
	Log func(Entry)
	// Progress is told each tick that play reaches.
	Progress func(tick int)
}

// run is the state of one episode.
type run struct {
	Spec
	tallies    []Tally
	replies    []game.Object // each seat's last usable one
	decisions  []game.Decision
	plans      []*query
	planners   sync.WaitGroup
	plansBegan time.Time

	latestTurn       int
	stopped, guarded bool
	keyRefused       atomic.Bool
	calls            callHistory
}

// Run plays the match to its end and returns each seat's tally. After an error
// the match is over, as a fault, so that a server can still write its artifacts.
func Run(ctx context.Context, spec Spec) ([]Tally, error) {
	if spec.Observer == nil {
		spec.Observer = NoObserver{}
	}
	r := &run{Spec: spec, tallies: make([]Tally, len(spec.Seats)), replies: make([]game.Object, len(spec.Seats))}
	ctx, dropPlans := context.WithCancel(ctx)
	defer r.planners.Wait()
	defer dropPlans()

	r.Observer.Lock()
	defer r.Observer.Unlock()
	err := r.play(ctx)
	if err != nil && !r.Match.Over() {
		r.Match.Stop(game.EndFault)
	}
	return r.tallies, err
}

func (r *run) play(ctx context.Context) (err error) {
	defer catchFault(&err, r.Match.Tick)
	inTime := ctx
	if r.clocked() {
		var cancel context.CancelFunc
		inTime, cancel = context.WithDeadline(ctx, r.Started.Add(r.Terms.Timing.Budget))
		defer cancel()
	}
	for !r.Match.Over() {
		if err := r.landPlans(); err != nil {
			return err
		}
		r.show()
		r.Observer.Pace(inTime)
		if r.Strict && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if inTime.Err() != nil && !r.stopped && !r.Match.Over() {
			r.stopped = true
			r.Match.Stop(game.EndDeadline)
		}
		if r.Match.Over() {
			break
		}
		if err := r.step(ctx); err != nil {
			return err
		}
	}
	r.show()
	if r.Past != nil && r.Resume != WholeReplay && r.latestTurn < r.Resume {
		return usage.Errorf("play cannot go on from turn %d: the replay's last is turn %d", r.Resume, r.latestTurn)
	}
	return nil
}

// catchFault, when deferred, turns a panic into an error, so that the episode still gets its artifacts.
func catchFault(err *error, tick func() int) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("internal fault at tick %d: %v", tick(), fault)
	}
}

func (r *run) step(ctx context.Context) error {
	if requests, turn := r.Match.Open(); turn {
		r.checkGuard()
		if err := r.decideTurn(ctx, requests); err != nil {
			return err
		}
		r.Match.Answer(r.decisions)
		r.Observer.Answered(r.decisions)
	}
	r.Match.Advance(r.Observer.Stride())
	return nil
}

func (r *run) show() {
	r.Observer.Show()
	if r.Progress != nil {
		r.Progress(r.Match.Tick())
	}
}

func (r *run) checkGuard() {
	timing := r.Terms.Timing
	if !r.clocked() || r.guarded || timing.Guard == 0 {
		return
	}
	if remaining := timing.Budget - time.Since(r.Started); remaining < timing.Guard {
		r.guarded = true
		if recorder, ok := r.Match.(game.GuardRecorder); ok {
			recorder.Guard(remaining)
		}
	}
}

func (r *run) clocked() bool { return !r.Started.IsZero() }

// unlocked lets the observer serve its sockets during a wait.
func (r *run) unlocked(wait func()) {
	r.Observer.Unlock()
	defer r.Observer.Lock()
	wait()
}
