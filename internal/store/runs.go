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

// The last column finds a single episode that release 0.1.0 stored as finished although it was cut short.
const (
	headingColumns = `id, started, version, headline, planned, finished, ifnull(state, ''), ifnull(reason, ''),
		(SELECT count(*) FROM episodes WHERE episodes.run IN (
			SELECT id UNION SELECT run FROM steps WHERE parent = id AND name NOT LIKE '%coach%')),
		CASE WHEN state ISNULL AND planned = 1 AND plan ->> 'kind' = 'play' AND plan ->> '$.setup.hosted_timing' ISNULL
			THEN EXISTS (SELECT 1 FROM episodes WHERE episodes.run = id AND result ->> 'cut') ELSE 0 END`
	fromRuns = " FROM runs LEFT JOIN statuses ON statuses.run = id "
)

func (s *Store) scanHeading(row interface{ Scan(...any) error }, h *Heading, more ...any) error {
	var started int64
	var cutShort bool
	columns := []any{
		&h.ID, &started, &h.Version, &h.Headline, &h.Planned, &h.Finished, &h.State, &h.Reason, &h.Played, &cutShort,
	}
	if err := row.Scan(append(columns, more...)...); err != nil {
		return err
	}
	h.Started = time.Unix(started, 0)
	s.settleState(h, cutShort)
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
	id, _ := strconv.Atoi(name)
	row := s.db.QueryRowContext(ctx, "SELECT "+headingColumns+", uid, max_calls, max_cost, plan, ifnull(status, '{}')"+
		fromRuns+"WHERE id = ? OR ? AND"+notAStep+"ORDER BY id DESC LIMIT 1", id, name == LastRun)
	run := &Run{}
	var document, status []byte
	err := s.scanHeading(row, &run.Heading, &run.UID, &run.Limit.Calls, &run.Limit.Cost, &document, &status)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, usage.Errorf("there is no run %q in %s; `cogarena runs` lists them", name, s.Dir)
	}
	if err == nil {
		err = errors.Join(json.Unmarshal(document, &run.Schedule), json.Unmarshal(status, &run.Status))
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
		return s.scanHeading(rows, &headings[len(headings)-1])
	}, "SELECT "+headingColumns+fromRuns+"WHERE"+notAStep+"ORDER BY id DESC")
	return headings, err
}
