package arena

import (
	"context"
	"errors"
	"slices"
	"time"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/internal/store"
)

const (
	// commitInterval is how long episodes of bots, which cost nothing to play again, may wait to share a commit.
	commitInterval = 100 * time.Millisecond
	// botBacklog is how many episodes of bots are queued for each job, so that none idles during a commit.
	botBacklog = 64
	// lookahead is how far a comparison may play past its first open round, in multiples of its jobs.
	lookahead = 2
)

// Executor plays episodes somewhere.
type Executor interface {
	// BatchSize is how many episodes of bots to hand over at once.
	BatchSize() int
	// Execute plays a batch. It returns the episodes that it finished, also with an error.
	Execute(context.Context, []Assignment) ([]store.Episode, error)
}

// Local plays episodes in this process.
type Local struct{ *Player }

// BatchSize is small, since handing over costs little.
func (Local) BatchSize() int { return 1 }

// Execute plays the batch in order.
func (l Local) Execute(ctx context.Context, batch []Assignment) (played []store.Episode, err error) {
	for _, assignment := range batch {
		e, err := l.Play(ctx, assignment)
		if err != nil {
			return played, err
		}
		played = append(played, e)
	}
	return played, nil
}

// Runner plays whatever a stored run still lacks.
type Runner struct {
	Store    *store.Store
	Run      *store.Run
	Executor Executor
	// Jobs bounds the batches in play.
	Jobs int
	// Progress is told how many episodes have been played.
	Progress func(played, planned int)

	results   []*schedule.Result
	referee   *report.Referee
	pending   []store.Episode
	committed time.Time
	// next is the first episode that has not been handed out, and judged the first that the referee has not seen.
	next, judged int
}

type batchOutcome struct {
	played []store.Episode
	err    error
}

// errSettled ends the episodes that a comparison turns out not to need.
var errSettled = errors.New("the comparison is settled")

// Play goes on until the run is finished or something fails. Either way, every episode that was played is stored.
func (r *Runner) Play(ctx context.Context) (err error) {
	keeping := context.WithoutCancel(ctx)
	if r.results, err = r.Store.Results(ctx, r.Run); err != nil {
		return err
	}
	r.referee = report.NewReferee(r.Run.Schedule)
	r.Progress(r.Run.Played, r.Run.Planned)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	backlog := r.Jobs
	if r.Run.Schedule.OnlyBots() {
		backlog *= max(botBacklog/r.Executor.BatchSize(), 1)
	}
	batches, outcomes := make(chan []int, backlog), make(chan batchOutcome, backlog)
	defer close(batches)
	for range r.Jobs {
		go r.work(ctx, batches, outcomes)
	}
	for inPlay := 0; ; inPlay-- {
		if r.judge() {
			stop(errSettled)
		}
		for ; inPlay < backlog && ctx.Err() == nil; inPlay++ {
			batch := r.nextBatch()
			if len(batch) == 0 {
				break
			}
			batches <- batch
		}
		if inPlay == 0 {
			break
		}
		outcome := <-outcomes
		if err := errors.Join(r.take(keeping, outcome.played), outcome.err); err != nil {
			stop(err)
		}
	}

	if err := r.commit(keeping); err != nil {
		return err
	}
	if r.Run.Finished = r.judge() || r.judged == len(r.results); !r.Run.Finished {
		return context.Cause(ctx)
	}
	return r.Store.Update(keeping, r.Run)
}

func (r *Runner) work(ctx context.Context, batches <-chan []int, outcomes chan<- batchOutcome) {
	for indexes := range batches {
		var outcome batchOutcome
		var batch []Assignment
		if batch, outcome.err = r.assign(ctx, indexes); outcome.err == nil {
			outcome.played, outcome.err = r.Executor.Execute(ctx, batch)
		}
		outcomes <- outcome
	}
}

func (r *Runner) assign(ctx context.Context, indexes []int) (batch []Assignment, err error) {
	for _, index := range indexes {
		a := Assignment{Index: index, Episode: r.Run.Schedule.Episode(index)}
		if !workbench.OnlyBots(a.Episode.Seats) {
			a.Key = r.Run.Schedule.Key(index)
			if a.Known, err = r.Store.Replies(ctx, a.Key); err != nil {
				return nil, err
			}
		}
		batch = append(batch, a)
	}
	return batch, nil
}

// nextBatch hands out the next unplayed episodes, in planned order.
func (r *Runner) nextBatch() (batch []int) {
	p, size, end := r.Run.Schedule, 1, len(r.results)
	if p.OnlyBots() && !p.Setup.HostedTiming {
		size = r.Executor.BatchSize()
	}
	if p.Kind == schedule.Compare {
		// Large batches would play most of the plan before the first pair came back.
		size = min(size, p.RoundSize())
		end = min(end, r.judged+p.RoundSize()+lookahead*r.Jobs*size)
	}
	for ; r.next < end && len(batch) < size; r.next++ {
		if r.results[r.next] == nil {
			batch = append(batch, r.next)
		}
	}
	return batch
}

// judge shows the referee each round that is complete, in planned order, and reports whether it has seen enough.
func (r *Runner) judge() bool {
	for size := r.Run.Schedule.RoundSize(); r.judged < len(r.results) && !r.referee.Settled(); r.judged += size {
		round := r.results[r.judged : r.judged+size]
		if slices.Contains(round, nil) {
			break
		}
		r.referee.Take(round)
	}
	return r.referee.Settled()
}

func (r *Runner) take(ctx context.Context, played []store.Episode) error {
	for _, e := range played {
		result := e.Result
		r.results[e.Index] = &result
	}
	r.pending = append(r.pending, played...)
	if r.Run.Schedule.OnlyBots() && time.Since(r.committed) < commitInterval {
		return nil
	}
	return r.commit(ctx)
}

func (r *Runner) commit(ctx context.Context) error {
	if err := r.Store.Commit(ctx, r.Run, r.pending); err != nil {
		return err
	}
	r.Run.Played += len(r.pending)
	r.pending, r.committed = nil, time.Now()
	r.Progress(r.Run.Played, r.Run.Planned)
	return nil
}
