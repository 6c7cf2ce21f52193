package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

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
	Played  int `json:"played"`
	Planned int `json:"planned"`
	// Finished says that nothing is left to play.
	Finished bool  `json:"finished"`
	State    State `json:"state"`
	// Reason says why a run that is not running ended as it did. It quotes no prompt, reply or provider.
	Reason string `json:"reason"`
	// Waiting is the outage or rate limit that holds up a running run, if one does.
	Waiting string `json:"waiting,omitempty"`
}

// Run is a stored run.
type Run struct {
	Heading
	Status
	// UID tells it from the runs of other stores.
	UID      string
	Schedule *schedule.Schedule
	Limit    spend.Amount
}

// Counting reads every episode, so a finished run's count is taken from its brief.
// The last column finds a single episode that release 0.1.0 stored as finished although it was cut short.
const (
	headingColumns = `id, started, version, headline, planned, finished, ifnull(state, ''), ifnull(reason, ''),
		` + waitColumn + `,
		coalesce(
			(SELECT played FROM briefs WHERE briefs.run = id AND briefs.state IN ('finished', 'withheld')),
			(SELECT count(*) FROM episodes WHERE episodes.run IN (
				SELECT id UNION SELECT run FROM steps WHERE parent = id AND name NOT LIKE '%coach%'))),
		CASE WHEN state ISNULL AND planned = 1 AND plan ->> 'kind' = 'play' AND plan ->> '$.setup.hosted_timing' ISNULL
			THEN EXISTS (SELECT 1 FROM episodes WHERE episodes.run = id AND result ->> 'cut') ELSE 0 END`
	fromRuns = " FROM runs LEFT JOIN statuses ON statuses.run = id "
)

func (s *Store) scanHeading(row interface{ Scan(...any) error }, h *Heading, more ...any) error {
	var started int64
	var cutShort bool
	columns := []any{
		&h.ID, &started, &h.Version, &h.Headline, &h.Planned, &h.Finished, &h.State, &h.Reason, &h.Waiting,
		&h.Played, &cutShort,
	}
	if err := row.Scan(append(columns, more...)...); err != nil {
		return err
	}
	h.Started = time.Unix(started, 0)
	s.settleState(h, cutShort)
	if h.State != Running {
		h.Waiting = ""
	}
	return nil
}

// Create enters a new run.
func (s *Store) Create(ctx context.Context, p *schedule.Schedule, limit spend.Amount, status Status) (*Run, error) {
	if s.readOnly != nil {
		return nil, s.readOnly
	}
	document, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	begun, err := json.Marshal(status)
	if err != nil {
		return nil, err
	}
	var id string
	err = s.transact(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx,
			`INSERT INTO runs (uid, started, version, headline, planned, max_calls, max_cost, plan)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
			rand.Text(), time.Now().Unix(), version.Number, p.Headline(), p.Size(), limit.Calls, limit.Cost,
			string(document),
		).Scan(&id)
		if err == nil && p.Step != nil {
			_, err = tx.ExecContext(ctx, "INSERT INTO steps VALUES (?, ?, ?)", id, p.Step.Parent, p.Step.Name)
		}
		if err == nil {
			// Whatever becomes of this process, the run is then known to be this build's.
			_, err = tx.ExecContext(ctx, "INSERT INTO statuses VALUES (?, ?, '', ?)", id, Running, string(begun))
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("storing the run: %w", err)
	}
	return s.Run(ctx, id)
}

// Run finds a run by its number, or as LastRun.
func (s *Store) Run(ctx context.Context, name string) (*Run, error) {
	run := &Run{}
	var document, status []byte
	err := s.find(ctx, name, ", uid, max_calls, max_cost, plan, ifnull(status, '{}')",
		&run.Heading, &run.UID, &run.Limit.Calls, &run.Limit.Cost, &document, &status)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(json.Unmarshal(document, &run.Schedule), json.Unmarshal(status, &run.Status)); err != nil {
		return nil, fmt.Errorf("reading run %s: %w", name, err)
	}
	return run, nil
}

// find reads a run's heading, and any more columns.
func (s *Store) find(ctx context.Context, name, columns string, h *Heading, more ...any) error {
	id, _ := strconv.Atoi(name)
	if name == LastRun {
		last := s.db.QueryRowContext(ctx, "SELECT ifnull(max(id), 0) FROM runs WHERE"+notAStep)
		if err := last.Scan(&id); err != nil {
			return fmt.Errorf("reading run %s: %w", name, err)
		}
	}
	query := "SELECT " + headingColumns + columns + fromRuns + "WHERE id = ?"
	err := s.scanHeading(s.db.QueryRowContext(ctx, query, id), h, more...)
	if err == nil && h.seemsAbandoned() {
		err = s.scanHeading(s.db.QueryRowContext(ctx, query, id), h, more...)
	}
	if errors.Is(err, sql.ErrNoRows) {
		return usage.Errorf("there is no run %q in %s; `cogarena runs` lists them", name, s.Dir)
	} else if err != nil {
		return fmt.Errorf("reading run %s: %w", name, err)
	}
	return nil
}

// Heading is Run without the reading of a schedule, which may hold many seeds.
func (s *Store) Heading(ctx context.Context, name string) (h Heading, err error) {
	err = s.find(ctx, name, "", &h)
	return h, err
}

// Runs lists every run, newest first.
func (s *Store) Runs(ctx context.Context) ([]Heading, error) {
	headings := []Heading{}
	err := s.each(ctx, func(rows *sql.Rows) error {
		headings = append(headings, Heading{})
		return s.scanHeading(rows, &headings[len(headings)-1])
	}, "SELECT "+headingColumns+fromRuns+"WHERE"+notAStep+"ORDER BY id DESC")
	for i, h := range headings {
		if err == nil && h.seemsAbandoned() {
			headings[i], err = s.Heading(ctx, strconv.Itoa(h.ID))
		}
	}
	return headings, err
}
