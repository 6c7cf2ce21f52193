package runner

import (
	"context"
	"errors"
	"slices"
	"time"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/episode"
	"cogarena/internal/store"
)

// commitInterval is how long episodes of bots, which cost nothing to play again, may wait to share a commit.
const commitInterval = 100 * time.Millisecond

// Executor plays episodes somewhere.
type Executor interface {
	// BatchSize is how many episodes of bots to hand over at once.
	BatchSize() int
	// Execute plays a batch. It returns the episodes that it played, also with an error, when the last may be
	// marked as failed. If it can, it reports each decision as it is made.
	Execute(
		ctx context.Context, batch []Assignment, decided func(index int, entry episode.Entry),
	) ([]store.Episode, error)
}

// Runner plays whatever a stored run still lacks.
type Runner struct {
	Store    *store.Store
	Run      *store.Run
	Executor Executor
	// Meter is the executor's, and Estimate the run's.
	Meter    *spend.Meter
	Estimate Estimate
	// Jobs bounds the batches in play.
	Jobs int
	// Progress is told how many episodes have been played.
	Progress func(played int)
	// Check is asked before episodes are stored. After an error they are dropped, and the run stops.
	Check func() error

	results   []*schedule.Result
	referee   *report.Referee
	monitor   *monitor
	budget    *budget
	queue     *queue
	inPlay    map[*batch]bool
	pending   []store.Episode
	committed time.Time
	// judged is the first episode that the referee has not seen.
	judged int
}

// batch is some episodes on their way to the executor and back.
type batch struct {
	assignments []Assignment
	ctx         context.Context
	stop        context.CancelCauseFunc
	played      []store.Episode
	err         error
}

// errNotNeeded ends the episodes of a withdrawn policy, and those that a comparison turns out not to need.
var errNotNeeded = errors.New("the episode is no longer needed")

// Play goes on until nothing is left to play, or something fails. Either way, every finished episode is stored.
func (r *Runner) Play(ctx context.Context) error {
	if err := r.prepare(ctx); err != nil {
		return err
	}
	keeping := context.WithoutCancel(ctx)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	todo, done := make(chan *batch, r.queue.backlog), make(chan *batch, r.queue.backlog)
	defer close(todo)
	for range r.Jobs {
		go r.work(todo, done)
	}
	for {
		if r.isOver() {
			stop(errNotNeeded)
		}
		// With episodes in play, a round that cannot be paid for now may yet be.
		if err := r.dispatch(ctx, todo); err != nil && (len(r.inPlay) == 0 || !errors.Is(err, spend.ErrLimit)) {
			stop(err)
		}
		if len(r.inPlay) == 0 {
			break
		}
		select {
		case b := <-done:
			if err := r.take(keeping, b); err != nil {
				stop(err)
			}
		case <-r.monitor.changed:
			r.withdrawScoreless(false)
		}
	}
	r.Run.Samples = r.monitor.failedAttempts()
	if err := r.commit(keeping); err != nil || r.isOver() {
		return err
	}
	return context.Cause(ctx)
}

func (r *Runner) prepare(ctx context.Context) (err error) {
	if r.results, err = r.Store.Results(ctx, r.Run); err != nil {
		return err
	}
	s := r.Run.Schedule
	r.referee, r.monitor, r.inPlay = report.NewReferee(s), newMonitor(r.Run), map[*batch]bool{}
	r.budget = &budget{Runner: r, longest: map[int]int{}, buying: map[int]int{}}
	r.queue, r.Run.Played = newQueue(r), 0
	for _, result := range r.results {
		if result != nil {
			r.record(store.Episode{Result: *result})
			r.Run.Played++
		}
	}
	r.Progress(r.Run.Played)
	return nil
}

func (r *Runner) work(todo <-chan *batch, done chan<- *batch) {
	for b := range todo {
		b.played, b.err = r.Executor.Execute(b.ctx, b.assignments, r.monitor.decided)
		done <- b
	}
}

// dispatch starts as many batches as may start now.
func (r *Runner) dispatch(ctx context.Context, todo chan<- *batch) error {
	for len(r.inPlay) < r.queue.backlog && ctx.Err() == nil {
		assignments, err := r.queue.next(ctx)
		if len(assignments) == 0 {
			return err
		}
		b := &batch{assignments: assignments}
		b.ctx, b.stop = context.WithCancelCause(ctx)
		r.inPlay[b] = true
		todo <- b
	}
	return nil
}

// isOver shows the referee each round that is complete, in planned order, and reports whether the run needs no more.
func (r *Runner) isOver() bool {
	for r.judged < len(r.results) && !r.referee.Settled() {
		round, complete := report.Round(r.Run, r.results, r.judged)
		if !complete {
			break
		}
		r.referee.Take(round)
		r.judged += r.Run.Schedule.RoundSize()
	}
	return r.referee.Settled() || r.judged == len(r.results) || !report.GoesOn(r.Run)
}

// take stores what a batch played, and returns any error that must stop the run.
func (r *Runner) take(ctx context.Context, b *batch) error {
	delete(r.inPlay, b)
	r.queue.ended(b.assignments)
	defer b.stop(nil)
	if err := r.Check(); err != nil {
		return err
	}
	for _, e := range b.played {
		if !e.Failed {
			r.record(e)
			r.Run.Played++
		}
		// A single episode is kept however it ends, and so are those that show why a policy was withdrawn.
		if !e.Failed || r.Run.Schedule.Kind == schedule.Play || r.hasWithdrawn(e.Index) {
			r.pending = append(r.pending, e)
		}
	}
	r.withdrawScoreless(true)
	if !r.Run.Schedule.OnlyBots() || time.Since(r.committed) >= commitInterval {
		if err := r.commit(ctx); err != nil {
			return err
		}
	}
	if errors.Is(context.Cause(b.ctx), errNotNeeded) {
		return nil
	}
	if errors.Is(b.err, spend.ErrLimit) {
		// The call that met the limit is no more to blame than any other.
		return spend.ErrLimit
	}
	return b.err
}

func (r *Runner) record(e store.Episode) {
	result := e.Result
	r.results[e.Index] = &result
	r.monitor.finished(e)
	r.budget.finished(&result)
}

// withdrawScoreless stops paying for the policies that are sure to get no score.
func (r *Runner) withdrawScoreless(episodeEnded bool) {
	s := r.Run.Schedule
	if s.Kind == schedule.Play || s.OnlyBots() || r.isOver() {
		return
	}
	for policy := range s.Policies {
		tally, scoreless := r.monitor.scoreless(policy, episodeEnded)
		if _, withdrawn := r.Run.Withdrawn[policy]; withdrawn || !scoreless {
			continue
		}
		if r.Run.Withdrawn == nil {
			r.Run.Withdrawn = map[int]episode.Tally{}
		}
		r.Run.Withdrawn[policy] = tally
		for b := range r.inPlay {
			if r.hasWithdrawn(b.assignments[0].Index) {
				b.stop(errNotNeeded)
			}
		}
	}
}

func (r *Runner) hasWithdrawn(index int) bool {
	return slices.ContainsFunc(r.Run.Schedule.Lineup(index), func(policy int) bool {
		_, withdrawn := r.Run.Withdrawn[policy]
		return withdrawn
	})
}

func (r *Runner) commit(ctx context.Context) error {
	if len(r.Run.Withdrawn) > 0 {
		// The withdrawal comes first, or a resumed run would play its failed episodes again.
		if err := r.Store.Update(ctx, r.Run); err != nil {
			return err
		}
	}
	if err := r.Store.Commit(ctx, r.Run, r.pending); err != nil {
		return err
	}
	r.pending, r.committed = nil, time.Now()
	r.Progress(r.Run.Played)
	return nil
}
