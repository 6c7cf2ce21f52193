package arena

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"cogarena/model"
)

var errCancelled = errors.New("the run was cancelled")

// Progress is how far a run has come.
type Progress struct {
	// Stage names the step of an improvement that Played and Planned are of.
	Stage           string
	Played, Planned int
	// Wait is the latest pause for an outage or a rate limit, which may be over.
	Wait model.Wait
}

// job is a run that the service is playing, or has played.
type job struct {
	cancel context.CancelCauseFunc
	// done is closed once the run is stored, and err set.
	done chan struct{}
	err  error

	mu       sync.Mutex
	progress Progress
	changed  chan struct{}
}

func (s *Service) inBackground(ctx context.Context, run Heading, play func(context.Context, *job) error) {
	ctx, cancel := context.WithCancelCause(ctx)
	j := &job{
		cancel: cancel, done: make(chan struct{}), changed: make(chan struct{}),
		progress: Progress{Played: run.Played, Planned: run.Planned},
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.jobs == nil {
		s.jobs = map[int]*job{}
	}
	s.jobs[run.ID] = j
	go func() {
		defer close(j.done)
		defer cancel(nil)
		j.err = play(ctx, j)
	}()
}

func (s *Service) job(run int) *job {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.jobs[run]
}

func (s *Service) allJobs() []*job {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.jobs))
}

// Cancel stops a run that this service is playing. What it has paid for is kept, and it can be resumed.
func (s *Service) Cancel(run int) {
	if j := s.job(run); j != nil {
		j.cancel(errCancelled)
	}
}

// Watch follows a run that this service started or resumed, until it is over or ctx ends, and returns the error that
// stopped it. Show, unless it is nil, is given the progress at once and then as it changes; a slow one misses steps.
func (s *Service) Watch(ctx context.Context, run int, show func(Progress)) error {
	j := s.job(run)
	if j == nil {
		return nil
	}
	for over := false; ; {
		j.mu.Lock()
		progress, changed := j.progress, j.changed
		j.mu.Unlock()
		if show != nil {
			show(progress)
		}
		if over {
			return j.err
		}
		select {
		case <-changed:
		case <-j.done:
			over = true
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (j *job) reach(played int) { j.change(func() { j.progress.Played = played }) }

func (j *job) waiting(wait model.Wait) {
	j.change(func() {
		if wait.Until.After(j.progress.Wait.Until) {
			j.progress.Wait = wait
		}
	})
}

func (j *job) change(edit func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	edit()
	close(j.changed)
	j.changed = make(chan struct{})
}
