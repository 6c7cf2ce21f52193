package arena

import (
	"context"
	"errors"
	"fmt"
	"io"

	"cogarena/episode"
	"cogarena/internal/store"
)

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
	for _, index := range indexes {
		t, err := s.trajectory(ctx, db, run, index)
		if err == nil {
			_, err = w.Write(t.Encode())
		}
		if err != nil {
			return fmt.Errorf("exporting episode %d.%d: %w", run.ID, index, err)
		}
	}
	return nil
}

func (s *Service) trajectory(
	ctx context.Context, db *store.Store, run *store.Run, index int,
) (*episode.Trajectory, error) {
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
	return &episode.Trajectory{
		EpisodeID: fmt.Sprintf("%s-%d", run.UID, index), Game: recording.Protocol.Traits().PlatformName,
		GameVersion: run.Version, Seed: terms.Seed, Names: terms.Names, Outcome: record.Outcome(),
		Results: record.Results(), Log: log, Replay: recording.Replay,
	}, nil
}
