package store

import (
	"context"
	"database/sql"
)

// stepsTable lists the runs that are steps of another. They are left out of lists, and are never LastRun.
const stepsTable = `steps (
	run    INTEGER PRIMARY KEY,
	parent INTEGER NOT NULL,
	name   TEXT NOT NULL,
	UNIQUE (parent, name)
) STRICT`

const notAStep = " id NOT IN (SELECT run FROM steps) "

// Step is a run within another.
type Step struct {
	Run  int    `json:"run"`
	Name string `json:"name"`
}

// Steps lists a run's steps, in the order in which they began.
func (s *Store) Steps(ctx context.Context, parent *Run) (steps []Step, err error) {
	err = s.each(ctx, func(rows *sql.Rows) error {
		var step Step
		err := rows.Scan(&step.Run, &step.Name)
		steps = append(steps, step)
		return err
	}, "SELECT run, name FROM steps WHERE parent = ? ORDER BY run", parent.ID)
	return steps, err
}
