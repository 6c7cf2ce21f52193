package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/segmentio/encoding/json"

	"cogarena/arena/schedule"
	"cogarena/internal/usage"
)

// Episode is a played episode, ready to store.
type Episode struct {
	schedule.Result
	// Replay and Decisions come from Pack. Either may be left out where it can be rebuilt.
	Replay    []byte `json:"replay,omitempty"`
	Decisions []byte `json:"decisions,omitempty"`
}

var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20))
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil)
		return decoder
	})
)

// Pack compresses a document.
func Pack(data []byte) []byte { return packer().EncodeAll(data, nil) }

// Unpack undoes Pack.
func Unpack(packed []byte) ([]byte, error) { return unpacker().DecodeAll(packed, nil) }

// Commit stores episodes, all of them whole or none.
func (s *Store) Commit(ctx context.Context, run *Run, episodes []Episode) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		insert, err := tx.PrepareContext(ctx, "INSERT INTO episodes VALUES (?, ?, ?)")
		if err != nil {
			return err
		}
		defer insert.Close()
		if run.Schedule.Kind == schedule.Play && len(episodes) > 0 {
			// An episode that was cut short gives way to the same one, resumed.
			const failed = " WHERE run = ?1 AND (SELECT result ->> 'failed' FROM episodes WHERE run = ?1);"
			_, err := tx.ExecContext(ctx, "DELETE FROM recordings"+failed+"DELETE FROM episodes"+failed, run.ID)
			if err != nil {
				return err
			}
		}
		for _, e := range episodes {
			result, err := json.Marshal(&e.Result)
			if err == nil {
				_, err = insert.ExecContext(ctx, run.ID, e.Index, string(result))
			}
			if err == nil && e.Replay != nil {
				_, err = tx.ExecContext(ctx, "INSERT INTO recordings VALUES (?, ?, ?, ?)",
					run.ID, e.Index, e.Replay, e.Decisions)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("storing episodes: %w", err)
	}
	return nil
}

// Results returns a run's results by index, with nil for each episode that has not been played to its end.
func (s *Store) Results(ctx context.Context, run *Run) ([]*schedule.Result, error) {
	results := make([]*schedule.Result, run.Schedule.Size())
	err := s.each(ctx, func(rows *sql.Rows) error {
		var index int
		var document []byte
		if err := rows.Scan(&index, &document); err != nil {
			return err
		}
		err := json.Unmarshal(document, &results[index])
		if err == nil && run.failed(results[index]) {
			results[index] = nil
		}
		return err
	}, "SELECT number, result FROM episodes WHERE run = ? AND number < ?", run.ID, len(results))
	return results, err
}

// failed also knows the episodes that release 0.1.0 cut short, by the state that it gives their runs.
func (r *Run) failed(result *schedule.Result) bool {
	return result.Failed || result.Cut && r.State == Failed && r.Sources.Build == ""
}

// Episode returns one episode, still packed.
func (s *Store) Episode(ctx context.Context, run *Run, index int) (e Episode, err error) {
	var result []byte
	err = s.db.QueryRowContext(ctx,
		`SELECT result, replay, decisions FROM episodes LEFT JOIN recordings USING (run, number)
		WHERE run = ? AND number = ?`,
		run.ID, index).Scan(&result, &e.Replay, &e.Decisions)
	if errors.Is(err, sql.ErrNoRows) {
		return e, usage.Errorf("run %d has no episode %d; it has %d, counted from 0", run.ID, index, run.Played)
	}
	if err == nil {
		err = json.Unmarshal(result, &e.Result)
	}
	e.Failed = run.failed(&e.Result)
	return e, err
}

// Stored lists the indexes of a run's stored episodes, also of those that were cut short.
func (s *Store) Stored(ctx context.Context, run *Run) ([]int, error) {
	return s.indexes(ctx, run, "true")
}

// Unscored lists the indexes of just those that were cut short.
func (s *Store) Unscored(ctx context.Context, run *Run) ([]int, error) {
	return s.indexes(ctx, run, "result ->> 'failed'")
}

func (s *Store) indexes(ctx context.Context, run *Run, condition string) (indexes []int, err error) {
	err = s.each(ctx, func(rows *sql.Rows) error {
		indexes = append(indexes, 0)
		return rows.Scan(&indexes[len(indexes)-1])
	}, "SELECT number FROM episodes WHERE run = ? AND "+condition+" ORDER BY number", run.ID)
	return indexes, err
}
