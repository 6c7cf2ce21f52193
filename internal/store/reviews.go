package store

import (
	"context"
	"database/sql"
)

// reviewsTable is added to any store that lacks it, as statusesTable is. A review depends on the build's bots, so
// another build's is never read, and gives way to this one's.
const reviewsTable = `reviews (
	run    INTEGER NOT NULL,
	number INTEGER NOT NULL,
	seat   INTEGER NOT NULL,
	build  TEXT NOT NULL,
	review BLOB NOT NULL,
	PRIMARY KEY (run, number, seat)
) STRICT`

// Side is one side of one of a run's episodes, by its first seat.
type Side struct{ Episode, Seat int }

// KeepReview stores a review, unless the store can only be read: it can always be made again.
func (s *Store) KeepReview(ctx context.Context, run *Run, side Side, build string, review []byte) error {
	if s.readOnly != nil {
		return nil
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)",
			run.ID, side.Episode, side.Seat, build, Pack(review))
		return err
	})
}

// Reviews returns those that one build made of a run. It asks which build only if there are any.
func (s *Store) Reviews(ctx context.Context, run *Run, build func() string) (map[Side][]byte, error) {
	reviews := map[Side][]byte{}
	err := s.each(ctx, func(rows *sql.Rows) (err error) {
		var side Side
		var madeBy string
		var packed []byte
		if err = rows.Scan(&side.Episode, &side.Seat, &madeBy, &packed); err == nil && madeBy == build() {
			reviews[side], err = Unpack(packed)
		}
		return err
	}, "SELECT number, seat, build, review FROM reviews WHERE run = ?", run.ID)
	return reviews, err
}
