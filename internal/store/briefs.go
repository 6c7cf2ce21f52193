package store

import (
	"context"
	"database/sql"

	"cogarena/internal/version"
)

// briefsTable saves a list of runs from reading their episodes. A row holds while its run has that state and that many
// episodes, and for the release that worded it.
const briefsTable = `briefs (
	run     INTEGER PRIMARY KEY,
	state   TEXT NOT NULL,
	played  INTEGER NOT NULL,
	version TEXT NOT NULL,
	brief   TEXT NOT NULL
) STRICT`

// KeepBrief stores what a list says of a run, unless the run is being played or the store can only be read.
func (s *Store) KeepBrief(ctx context.Context, run Heading, brief []byte) error {
	if s.readOnly != nil || run.State == Running {
		return nil
	}
	_, err := s.db.ExecContext(ctx, "REPLACE INTO briefs VALUES (?, ?, ?, ?, ?)",
		run.ID, run.State, run.Played, version.Number, string(brief))
	return err
}

// Briefs returns, by run, the kept briefs that still hold for these headings.
func (s *Store) Briefs(ctx context.Context, headings ...Heading) (map[int][]byte, error) {
	briefs, byID := map[int][]byte{}, map[int]Heading{}
	if len(headings) == 0 {
		return briefs, nil
	}
	first, last := headings[0].ID, headings[0].ID
	for _, h := range headings {
		byID[h.ID], first, last = h, min(first, h.ID), max(last, h.ID)
	}
	err := s.each(ctx, func(rows *sql.Rows) error {
		var kept Heading
		var brief []byte
		err := rows.Scan(&kept.ID, &kept.State, &kept.Played, &brief)
		if now := byID[kept.ID]; now.State == kept.State && now.Played == kept.Played {
			briefs[kept.ID] = brief
		}
		return err
	}, "SELECT run, state, played, brief FROM briefs WHERE version = ? AND run BETWEEN ? AND ?",
		version.Number, first, last)
	return briefs, err
}
