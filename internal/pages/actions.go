package pages

import (
	"context"

	"cogarena/arena"
)

// runRequest names the run that a button acts on.
type runRequest struct {
	Run string `json:"run"`
}

type resumeRequest struct {
	runRequest
	arena.Limits
}

// done answers an action. Next, if set, is the page to go on to.
type done struct {
	Next string `json:"next,omitempty"`
}

func (s *site) start(ctx context.Context, draft arena.Draft) (done, error) {
	started, err := s.service.StartDraft(ctx, draft)
	return done{RunPath(started.Run)}, err
}

func (s *site) stop(ctx context.Context, r runRequest) (done, error) {
	return done{}, s.service.Stop(ctx, r.Run)
}

func (s *site) resume(ctx context.Context, r resumeRequest) (done, error) {
	_, err := s.service.ResumeCapped(ctx, r.Run, r.Limits)
	return done{}, err
}

func (s *site) review(ctx context.Context, r runRequest) (done, error) {
	return done{}, s.service.StartReview(ctx, r.Run, arena.DefaultReviewed)
}

func (s *site) stopReview(ctx context.Context, r runRequest) (done, error) {
	return done{}, s.service.StopReview(ctx, r.Run)
}
