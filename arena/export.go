package arena

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"cogarena/episode"
	"cogarena/internal/store"
)

const exportsPerCore = 4

// Export writes every stored episode of a run in the platform's trajectory format.
func (s *Service) Export(ctx context.Context, w io.Writer, name string) error {
	db, run, err := s.find(ctx, name)
	if err != nil {
		return err
	}
	if err := refuseDrill(run, "export"); err != nil {
		return err
	}
	indexes, err := db.Stored(ctx, run)
	if err != nil {
		return err
	}
	// Episodes are rebuilt on every core, a few at a time so that memory stays level.
	cores := runtime.GOMAXPROCS(0)
	for batch := range slices.Chunk(indexes, exportsPerCore*cores) {
		var group errgroup.Group
		group.SetLimit(cores)
		lines, failures := make([][]byte, len(batch)), make([]error, len(batch))
		for i, index := range batch {
			group.Go(func() error {
				lines[i], failures[i] = s.trajectory(ctx, db, run, index)
				return nil
			})
		}
		_ = group.Wait()
		for i, index := range batch {
			if failures[i] == nil {
				_, failures[i] = w.Write(lines[i])
			}
			if failures[i] != nil {
				return fmt.Errorf("exporting episode %d.%d: %w", run.ID, index, failures[i])
			}
		}
	}
	return nil
}

func (s *Service) trajectory(ctx context.Context, db *store.Store, run *store.Run, index int) ([]byte, error) {
	opened, err := s.openEpisode(ctx, db, run, index)
	if err != nil {
		return nil, err
	}
	recording, err := opened.Replay()
	if err != nil {
		return nil, err
	}
	var log []episode.Entry
	record, err := recording.Verify()
	if err = errors.Join(err, opened.ScanLog(func(entry episode.Entry) { log = append(log, entry) })); err != nil {
		return nil, err
	}
	terms := recording.Config().Terms()
	return episode.Trajectory{
		EpisodeID: fmt.Sprintf("%s-%d", run.UID, index), Game: recording.Protocol.Traits().PlatformName,
		GameVersion: run.Version, Seed: terms.Seed, Names: terms.Names, Outcome: record.Outcome(),
		Results: record.Results(), Log: log, Replay: recording.Replay,
	}.Encode(), nil
}
