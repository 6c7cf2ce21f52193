package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/usage"
	"cogarena/internal/version"
)

// LastRun names the newest run.
const LastRun = "last"

// Heading is what a list of runs shows of one.
type Heading struct {
	ID       int       `json:"run"`
	Started  time.Time `json:"started"`
	Version  string    `json:"version"`
	Headline string    `json:"headline"`
	// Played counts the stored episodes, of at most Planned.
	Played   int  `json:"played"`
	Planned  int  `json:"planned"`
	Finished bool `json:"finished"`
}

// Run is a stored run.
type Run struct {
	Heading
	// UID tells it from the runs of other stores.
	UID      string
	Schedule *schedule.Schedule
	Limit    spend.Amount
}

const headingColumns = "id, started, version, headline, planned, finished, (SELECT count(*) FROM episodes WHERE run = id)"

func scanHeading(row interface{ Scan(...any) error }, h *Heading, more ...any) error {
	var started int64
	err := row.Scan(append([]any{&h.ID, &started, &h.Version, &h.Headline, &h.Planned, &h.Finished, &h.Played}, more...)...)
	h.Started = time.Unix(started, 0)
	return err
}

// Create enters a new run.
func (s *Store) Create(ctx context.Context, p *schedule.Schedule, limit spend.Amount) (*Run, error) {
	document, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	var id string
	err = s.db.QueryRowContext(ctx,
		"INSERT INTO runs (uid, started, version, headline, planned, max_calls, max_cost, plan) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
		rand.Text(), time.Now().Unix(), version.Number, p.Headline(), p.Size(), limit.Calls, limit.Cost, string(document)).Scan(&id)
	if err != nil {
		return nil, fmt.Errorf("storing the run: %w", err)
	}
	return s.Run(ctx, id)
}

// Run finds a run by its number, or as LastRun.
func (s *Store) Run(ctx context.Context, name string) (*Run, error) {
	id, _ := strconv.Atoi(name)
	row := s.db.QueryRowContext(ctx,
		"SELECT "+headingColumns+", uid, max_calls, max_cost, plan FROM runs WHERE id = ? OR ? ORDER BY id DESC LIMIT 1", id, name == LastRun)
	run := &Run{}
	var document []byte
	err := scanHeading(row, &run.Heading, &run.UID, &run.Limit.Calls, &run.Limit.Cost, &document)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, usage.Errorf("there is no run %q in %s; `cogarena runs` lists them", name, s.Dir)
	}
	if err == nil {
		err = json.Unmarshal(document, &run.Schedule)
	}
	if err != nil {
		return nil, fmt.Errorf("reading run %s: %w", name, err)
	}
	return run, nil
}

// Runs lists every run, newest first.
func (s *Store) Runs(ctx context.Context) ([]Heading, error) {
	headings := []Heading{}
	err := s.each(ctx, func(rows *sql.Rows) error {
		headings = append(headings, Heading{})
		return scanHeading(rows, &headings[len(headings)-1])
	}, "SELECT "+headingColumns+" FROM runs ORDER BY id DESC")
	return headings, err
}

// Update stores a run's limit, and whether it is finished.
func (s *Store) Update(ctx context.Context, run *Run) error {
	_, err := s.db.ExecContext(ctx, "UPDATE runs SET finished = ?, max_calls = ?, max_cost = ? WHERE id = ?", run.Finished, run.Limit.Calls, run.Limit.Cost, run.ID)
	return err
}

// Claim makes this process the only one that plays a run, until it calls release or dies.
func (s *Store) Claim(run *Run) (release func(), err error) {
	lock := flock.New(filepath.Join(s.Dir, fmt.Sprintf("run-%d.lock", run.ID)))
	if free, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !free {
		return nil, fmt.Errorf("run %d is being played by another command", run.ID)
	}
	return func() {
		if run.Finished {
			// Nobody will play it again, so a rival that locks a new file does no harm.
			_ = os.Remove(lock.Path())
		}
		lock.Close()
	}, nil
}

// Status says in words whether the run is finished.
func (h Heading) Status() string {
	if h.Finished {
		return "finished"
	}
	return fmt.Sprintf("unfinished, of %d", h.Planned)
}
