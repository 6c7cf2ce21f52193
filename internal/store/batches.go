package store

import (
	"context"
	"database/sql"
	"fmt"
)

// batchesTable lists the workflows that are out on a cluster.
const batchesTable = `batches (
	workflow  TEXT PRIMARY KEY,
	run       INTEGER NOT NULL,
	address   TEXT NOT NULL,
	namespace TEXT NOT NULL,
	queue     TEXT NOT NULL
) STRICT`

// Cluster is where a batch was sent. It holds no key.
type Cluster struct {
	HostPort, Namespace, Queue string
}

// OpenBatch records a workflow that is about to play part of a run.
func (s *Store) OpenBatch(ctx context.Context, run *Run, id string, c Cluster) error {
	_, err := s.db.ExecContext(ctx, "INSERT INTO batches VALUES (?, ?, ?, ?, ?)",
		id, run.ID, c.HostPort, c.Namespace, c.Queue)
	if err != nil {
		return fmt.Errorf("storing a batch's address: %w", err)
	}
	return nil
}

// CloseBatch forgets a workflow whose replies have been stored.
func (s *Store) CloseBatch(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM batches WHERE workflow = ?", id)
	return err
}

// AbandonBatches forgets all of a run's workflows.
func (s *Store) AbandonBatches(ctx context.Context, run *Run) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM batches WHERE run = ?", run.ID)
	return err
}

// OpenBatches lists the workflows that may hold replies for which a run has paid.
func (s *Store) OpenBatches(ctx context.Context, run *Run) (map[Cluster][]string, error) {
	open := map[Cluster][]string{}
	err := s.each(ctx, func(rows *sql.Rows) error {
		var id string
		var c Cluster
		err := rows.Scan(&id, &c.HostPort, &c.Namespace, &c.Queue)
		open[c] = append(open[c], id)
		return err
	}, "SELECT workflow, address, namespace, queue FROM batches WHERE run = ?", run.ID)
	return open, err
}
