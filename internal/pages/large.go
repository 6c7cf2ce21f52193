package pages

import (
	"context"
	"sync"
	"time"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/internal/store"
)

const (
	// largeRun is the number of episodes from which a report takes long enough to be worth keeping.
	largeRun = 5000
	// restFactor keeps the reading of a large run that is being played to a small share of the time.
	restFactor = 10
)

// largeReport is the latest report of a large run, so that sorting and filtering its episodes does not read them again.
type largeReport struct {
	mu     sync.Mutex
	report *report.Report
	// until is how long it will do for a run that is still being played.
	until time.Time
}

func (l *largeReport) holdsFor(now arena.Heading) bool {
	if l.report == nil {
		return false
	}
	then := l.report.Stored().Heading
	return then == now || then.ID == now.ID && then.State == store.Running && now.State == store.Running &&
		time.Now().Before(l.until)
}

// report returns a run's report, with its prompts. The caller must not change it.
func (s *site) report(ctx context.Context, name string) (*report.Report, error) {
	heading, err := s.service.Heading(ctx, name)
	if err != nil {
		return nil, err
	}
	if heading.Played >= largeRun {
		s.large.mu.Lock()
		defer s.large.mu.Unlock()
		if s.large.holdsFor(heading) {
			return s.large.report, nil
		}
	}
	began := time.Now()
	figures, err := s.service.Report(ctx, name)
	if err == nil {
		err = s.service.ShowPrompts(ctx, figures)
	}
	if err == nil && heading.Played >= largeRun {
		s.large.report, s.large.until = figures, time.Now().Add(restFactor*time.Since(began))
	}
	return figures, err
}
