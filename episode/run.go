package episode

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cogarena/game"
	"cogarena/internal/usage"
)

// Spec says how to Run an episode. With its zero value no clock runs, and the episode always finishes.
type Spec struct {
	// Rules replaces the game's system prompt.
	Rules string
	// StrictReplies reads replies as the strictest form of the game's protocol does, if it has Info.StrictReplies.
	StrictReplies bool
	// Effort is how much a reasoning model thinks. Empty is the least that it allows.
	Effort string
	// Flex asks for the provider's slow, half-price tier.
	Flex bool
	// RepeatOrders keeps the fallback bot from playing for a model or a player: when a turn fails, the seat's last
	// usable reply is read again and stands if it is still legal. The turn counts as undecided all the same.
	RepeatOrders bool

	// Only, if set, asks models only within one part of the episode. The fallback bot plays for them in the rest.
	Only *Part

	// Started is when the hosted clock began to run. While it is zero the wall
	// clock decides nothing, and PlayerTimeout is the only deadline.
	Started time.Time
	// PlayerTimeout is how long a player may take when no clock is running.
	PlayerTimeout time.Duration
	// Strict makes a failed model call, or the end of the context, an error.
	// Otherwise the episode always finishes, on bots if need be.
	Strict bool

	// Observer is shown the match as it goes. It may be nil.
	Observer Observer
	// Log receives each order and plan, in the order in which the match does.
	Log func(Entry)
	// Progress is told each tick that play reaches.
	Progress func(tick int)
}

// run is an episode with its clock, its calls in flight and its tallies.
type run struct {
	*Episode
	spec    Spec
	timing  *game.Timing
	tallies []Tally
	replies []game.Object // each seat's last usable one

	asked      []*query // for plans, and not yet delivered
	planners   sync.WaitGroup
	plansBegan time.Time
	relays     bool // some seat is game.Relayed

	stopped, guarded bool
	keyRefused       atomic.Bool
	calls            callHistory
}

// Run plays on to the end, asking the seats' models and players, and returns each seat's tally. After an error the
// match is over, as a fault, so that a server can still write its artifacts.
func (e *Episode) Run(ctx context.Context, spec Spec) ([]Tally, error) {
	if spec.Observer == nil {
		spec.Observer = NoObserver{}
	}
	r := &run{Episode: e, spec: spec, timing: &e.terms.Timing}
	r.tallies, r.replies = make([]Tally, len(e.seats)), make([]game.Object, len(e.seats))
	r.relays = slices.ContainsFunc(e.seats, func(seat seatState) bool { return seat.Kind == game.Relayed })
	ctx, dropPlans := context.WithCancel(ctx)
	defer r.planners.Wait()
	defer dropPlans()

	spec.Observer.Lock()
	defer spec.Observer.Unlock()
	err := r.play(ctx)
	if err != nil && !e.match.Over() {
		e.match.Stop(game.EndFault)
		e.requests = nil
	}
	return r.tallies, err
}

// PlayBots runs an episode in which the named bots fill the seats in order. The observer may be nil.
func PlayBots(
	ctx context.Context, g game.Game, config game.Config, observer func(game.Match) Observer, bots ...string,
) (game.Match, error) {
	e, err := New(g, config, Bots(config.Terms().Seats(), bots...))
	if err != nil {
		return nil, err
	}
	spec := Spec{Strict: true}
	if observer != nil {
		spec.Observer = observer(e.match)
	}
	_, err = e.Run(ctx, spec)
	return e.match, err
}

func (r *run) play(ctx context.Context) (err error) {
	defer catchFault(&err, r.match.Tick)
	inTime := ctx
	if r.clocked() {
		var cancel context.CancelFunc
		inTime, cancel = context.WithDeadline(ctx, r.spec.Started.Add(r.timing.Budget))
		defer cancel()
	}
	for !r.match.Over() {
		if !r.opened {
			if err := r.betweenTicks(ctx, inTime); err != nil {
				return err
			}
			if r.match.Over() {
				break
			}
		}
		if err := r.step(ctx); err != nil {
			return err
		}
	}
	r.show()
	if _, amends := r.past.(*amended); amends {
		return nil // Amend has found its turn, which may be the last.
	}
	for i := range r.seats {
		if until := r.seats[i].followsUntil; r.past != nil && until != WholeReplay && r.latestTurn < until {
			return usage.Errorf("play cannot go on from turn %d: the replay's last is turn %d", until, r.latestTurn)
		}
	}
	return nil
}

// catchFault, when deferred, turns a panic into an error, so that the episode still gets its artifacts.
func catchFault(err *error, tick func() int) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("internal fault at tick %d: %v", tick(), fault)
	}
}

// betweenTicks delivers plans, lets the observer catch up, and stops the match once inTime has ended.
func (r *run) betweenTicks(ctx, inTime context.Context) error {
	r.deliverDuePlans(r.spec.Observer)
	if err := r.collectPlans(ctx); err != nil {
		return err
	}
	if err := r.startPlansEarly(ctx); err != nil {
		return err
	}
	r.show()
	r.spec.Observer.Pace(inTime)
	if r.spec.Strict && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if inTime.Err() != nil && !r.stopped && !r.match.Over() {
		r.stopped = true
		r.match.Stop(game.EndDeadline)
		if r.match.Over() {
			r.requests = nil
		}
	}
	return nil
}

func (r *run) step(ctx context.Context) error {
	r.open()
	if r.turn {
		r.checkGuard()
		if err := r.decideTurn(ctx); err != nil {
			return err
		}
		r.answer()
		r.spec.Observer.Answered(r.decisions)
	}
	limit := r.spec.Observer.Stride()
	if len(r.asked) > 0 {
		limit = min(limit, r.asked[0].Due-r.match.Tick())
	}
	r.advance(limit)
	return nil
}

func (r *run) show() {
	r.spec.Observer.Show()
	if r.spec.Progress != nil {
		r.spec.Progress(r.match.Tick())
	}
}

func (r *run) checkGuard() {
	if !r.clocked() || r.guarded || r.timing.Guard == 0 {
		return
	}
	remaining := r.timeLeft()
	r.guarded = remaining < r.timing.Guard
	if recorder, ok := r.match.(game.GuardRecorder); ok && r.guarded {
		recorder.Guard(remaining)
	}
}

func (r *run) clocked() bool { return !r.spec.Started.IsZero() }

func (r *run) timeLeft() time.Duration { return r.timing.Budget - time.Since(r.spec.Started) }

// unlocked lets the observer serve its sockets during a wait.
func (r *run) unlocked(wait func()) {
	r.spec.Observer.Unlock()
	defer r.spec.Observer.Lock()
	wait()
}

func sleep(ctx context.Context, wait time.Duration) {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
}
