// Package arena plays runs and keeps them: many episodes, on this machine or on a cluster, within limits on spending.
//
// A [Service] turns a [Request] into a schedule, estimates it, starts, resumes, cancels and watches runs,
// reports on them, and opens their episodes. The command line and the pages are its two clients.
package arena

import (
	"cmp"
	"context"
	"io"
	"os"
	"sync"

	"al.essio.dev/pkg/shellescape"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/game/protocol"
	"cogarena/internal/store"
	"cogarena/internal/usage"
	"cogarena/internal/version"
	"cogarena/model"
	"cogarena/model/route"
)

const (
	// DefaultDir is where runs are kept unless the user says otherwise.
	DefaultDir = store.DefaultDir
	// LastRun names the newest run, wherever a run's number will do.
	LastRun = store.LastRun
)

// Heading is what a list of runs shows of one.
type Heading = store.Heading

// Service is the arena of one store. It is safe for concurrent use, and its fields must not change once it is in use.
// It makes no store until it has something to keep.
type Service struct {
	Games protocol.Games
	// Dir holds the store. Empty is DefaultDir.
	Dir string
	// Connect returns the client of a model such as "anthropic/claude-haiku-4-5".
	// If it is nil, keys and addresses come from the environment.
	Connect func(name string) (model.Client, error)
	// Stderr takes the output of exec: policies, and notices about a cluster. It may be nil.
	Stderr io.Writer

	mu    sync.Mutex
	store *store.Store
	// jobs and reviews are by run.
	jobs, reviews map[int]*job
	// liveBriefs holds a liveBrief by run.
	liveBriefs sync.Map
}

// Close cancels the runs that the service is playing, waits for them to be stored, and closes the store.
func (s *Service) Close() error {
	s.CancelAll()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.store == nil {
		return nil
	}
	return s.store.Close()
}

// HasStore reports whether a folder holds a store.
func HasStore(dir string) bool { return store.Exists(dir) }

func (s *Service) dir() string { return cmp.Or(s.Dir, DefaultDir) }

func (s *Service) openStore(ctx context.Context) (_ *store.Store, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.store == nil {
		s.store, err = store.Open(ctx, s.dir())
	}
	return s.store, err
}

// find returns a stored run by its number, or as LastRun.
func (s *Service) find(ctx context.Context, name string) (*store.Store, *store.Run, error) {
	db, err := s.storeOf(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	run, err := db.Run(ctx, name)
	return db, run, err
}

// storeOf opens the store to look for a run, and so makes none.
func (s *Service) storeOf(ctx context.Context, name string) (*store.Store, error) {
	if !HasStore(s.dir()) {
		return nil, usage.Errorf("cannot find %s: no runs are stored in %s", name, s.dir())
	}
	return s.openStore(ctx)
}

// CommandLine is a command that the user can paste, on this store.
func (s *Service) CommandLine(words string) string { return CommandLine(s.dir(), words) }

// CommandLine is a command that the user can paste, on the store in a folder.
func CommandLine(dir, words string) string {
	if dir != DefaultDir {
		words += " --store " + shellescape.Quote(dir)
	}
	return version.Program() + " " + words
}

func (s *Service) connect(name string) (model.Client, error) {
	if s.Connect != nil {
		return s.Connect(name)
	}
	return route.Named(name, os.Getenv)
}

func (s *Service) stderr() io.Writer { return cmp.Or(s.Stderr, io.Discard) }

// Runs lists every run, newest first.
func (s *Service) Runs(ctx context.Context) ([]Heading, error) {
	if !HasStore(s.dir()) {
		return []Heading{}, nil
	}
	db, err := s.openStore(ctx)
	if err != nil {
		return nil, err
	}
	return db.Runs(ctx)
}

// Heading finds one run.
func (s *Service) Heading(ctx context.Context, run string) (Heading, error) {
	db, err := s.storeOf(ctx, run)
	if err != nil {
		return Heading{}, err
	}
	return db.Heading(ctx, run)
}

// Report reports on a run as it stands.
func (s *Service) Report(ctx context.Context, run string) (*report.Report, error) {
	db, found, err := s.find(ctx, run)
	if err != nil {
		return nil, err
	}
	figures, err := loadReport(ctx, db, found)
	if err != nil {
		return nil, err
	}
	// A store may hold runs of a game that this program lacks.
	if p, err := s.Games.Find(figures.Game); err == nil {
		figures.SetGame(p.Game().Info())
		if figures.Resumable() && s.needsItsOwnBuild(found) {
			figures.SetBegunElsewhere()
		}
	}
	keepBrief(ctx, db, found.Heading, figures)
	if figures.Improvement == nil && found.Played > len(figures.Results) {
		figures.Unscored, err = db.Unscored(ctx, found)
	}
	return figures, err
}

func loadReport(ctx context.Context, db *store.Store, run *store.Run) (*report.Report, error) {
	if run.Schedule.Kind == schedule.Improve {
		return loadImprovement(ctx, db, run)
	}
	results, err := db.Results(ctx, run)
	if err != nil {
		return nil, err
	}
	spent, err := db.Spent(ctx, run)
	if err != nil {
		return nil, err
	}
	return report.Build(run, results, spent), nil
}
