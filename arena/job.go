package arena

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"cogarena/internal/store"
	"cogarena/internal/usage"
	"cogarena/model"
)

var (
	errCancelled = errors.New("the run was cancelled")
	errStopped   = errors.New("the Stop button was pressed")
)

// Progress is how far a run has come.
type Progress struct {
	// Stage names the step of an improvement that Played and Planned are of.
	Stage           string
	Played, Planned int
	// Wait is the latest pause for an outage or a rate limit, which may be over.
	Wait model.Wait
}

// job is a run that the service is playing or reviewing, or has done with.
type job struct {
	cancel    context.CancelCauseFunc
	cancelled <-chan struct{}
	isStep    bool
	// done is closed once the run is stored, and err set.
	done chan struct{}
	err  error

	mu       sync.Mutex
	progress Progress
	changed  chan struct{}
}

func (s *Service) inBackground(ctx context.Context, run *store.Run, play func(context.Context, *job) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.jobs == nil {
		s.jobs = map[int]*job{}
	}
	s.jobs[run.ID] = startJob(ctx, Progress{Played: run.Played, Planned: run.Planned}, play)
	s.jobs[run.ID].isStep = run.Schedule.Step != nil
}

func startJob(ctx context.Context, progress Progress, work func(context.Context, *job) error) *job {
	ctx, cancel := context.WithCancelCause(ctx)
	j := &job{
		cancel: cancel, cancelled: ctx.Done(), done: make(chan struct{}), changed: make(chan struct{}),
		progress: progress,
	}
	go func() {
		defer cancel(nil)
		defer close(j.done)
		j.err = work(ctx, j)
	}()
	return j
}

// isActive is false for a nil job.
func (j *job) isActive() bool { return j != nil && !isClosed(j.done) }

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func (s *Service) job(run int) *job {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.jobs[run]
}

// CancelAll stops whatever the service is playing or reviewing, and waits until that is stored. It returns the runs
// that were interrupted, less the steps of improvements.
func (s *Service) CancelAll() (interrupted []int) {
	s.mu.Lock()
	playing, reviews := maps.Clone(s.jobs), slices.Collect(maps.Values(s.reviews))
	s.mu.Unlock()
	maps.DeleteFunc(playing, func(_ int, j *job) bool { return !j.isActive() })
	active := slices.AppendSeq(reviews, maps.Values(playing))
	for _, j := range active {
		j.cancel(errCancelled)
	}
	for _, j := range active {
		<-j.done
	}
	for _, run := range slices.Sorted(maps.Keys(playing)) {
		if j := playing[run]; !j.isStep && errors.Is(j.err, errCancelled) {
			interrupted = append(interrupted, run)
		}
	}
	return interrupted
}

// Cancel stops a run that this service is playing. What it has paid for is kept, and it can be resumed.
func (s *Service) Cancel(run int) {
	if j := s.job(run); j != nil {
		j.cancel(errCancelled)
	}
}

// Stop is Cancel for a page, which may not know who is playing the run. It refuses one that another command is.
func (s *Service) Stop(ctx context.Context, name string) error {
	run, err := s.Heading(ctx, name)
	if err != nil {
		return err
	}
	if j := s.job(run.ID); j.isActive() {
		j.cancel(errStopped)
	} else if run.State == store.Running {
		return usage.Errorf("run %d is being played by another command: press Ctrl-C there to stop it", run.ID)
	}
	return nil
}

// StopReview ends a review that StartReview began. The episodes that it has reviewed are kept.
func (s *Service) StopReview(ctx context.Context, name string) error {
	run, err := s.Heading(ctx, name)
	if err != nil {
		return err
	}
	s.mu.Lock()
	review := s.reviews[run.ID]
	s.mu.Unlock()
	if review != nil {
		review.cancel(errStopped)
		<-review.done
	}
	return nil
}

// Activity is what this service is doing with a run. Another command may be playing it all the same.
type Activity struct {
	// Stopping is set while a cancelled run stores the calls that were on their way.
	Playing, Stopping bool
	// ProviderSaidMore is set once a run has failed with words of the provider's that its reason leaves out.
	ProviderSaidMore bool
	// Reviewing is set from StartReview until the review ends, with ReviewError if it failed.
	Reviewing          bool
	Reviewed, ToReview int
	ReviewError        error
}

// Activity says what the service is doing with a run.
func (s *Service) Activity(run int) (a Activity) {
	s.mu.Lock()
	play, review := s.jobs[run], s.reviews[run]
	s.mu.Unlock()
	a.Playing, a.Reviewing = play.isActive(), review.isActive()
	a.Stopping = a.Playing && isClosed(play.cancelled)
	a.ProviderSaidMore = play != nil && !a.Playing && hasPrivateWords(play.err)
	if a.Reviewing {
		review.mu.Lock()
		defer review.mu.Unlock()
		a.Reviewed, a.ToReview = review.progress.Played, review.progress.Planned
	} else if review != nil && !errors.Is(review.err, errStopped) {
		a.ReviewError = review.err
	}
	return a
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

// waiting notes a pause, and reports whether it ends in a later second than any before.
func (j *job) waiting(wait model.Wait) (later bool) {
	j.change(func() {
		later = wait.Until.Unix() > j.progress.Wait.Until.Unix()
		if wait.Until.After(j.progress.Wait.Until) {
			j.progress.Wait = wait
		}
	})
	return later
}

func (j *job) change(edit func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	edit()
	close(j.changed)
	j.changed = make(chan struct{})
}
