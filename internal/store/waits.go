package store

import (
	"context"

	"cogarena/model"
)

// waitsTable holds each run's latest pause for its provider, so that other commands can tell it from slow play.
const waitsTable = `waits (
	run   INTEGER PRIMARY KEY,
	until INTEGER NOT NULL,
	cause TEXT NOT NULL
) STRICT`

// waitColumn lets a wait stand for two seconds more, which covers the failed call before the next wait.
const waitColumn = `ifnull((SELECT cause FROM waits WHERE waits.run = id AND until + 2 >= unixepoch()), '')`

// NoteWait stores a run's pause. A step's is its parent's too.
func (s *Store) NoteWait(ctx context.Context, run int, wait model.Wait) error {
	_, err := s.db.ExecContext(ctx,
		"REPLACE INTO waits SELECT ?1, ?2, ?3 UNION SELECT parent, ?2, ?3 FROM steps WHERE run = ?1",
		run, wait.Until.Unix(), wait.Cause)
	return err
}
