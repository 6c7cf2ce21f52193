package arena

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"cogarena/episode"
	"cogarena/games"
	"cogarena/internal/store"
)

// Export writes every played episode of a run in the platform's trajectory format.
func Export(ctx context.Context, w io.Writer, s *store.Store, run *store.Run) error {
	results, err := s.Results(ctx, run)
	if err != nil {
		return err
	}
	for index, result := range results {
		if result == nil {
			continue
		}
		t, err := trajectory(ctx, s, run, index)
		if err == nil {
			_, err = w.Write(t.Encode())
		}
		if err != nil {
			return fmt.Errorf("exporting episode %d.%d: %w", run.ID, index, err)
		}
	}
	return nil
}

func trajectory(ctx context.Context, s *store.Store, run *store.Run, index int) (*episode.Trajectory, error) {
	opened, err := open(ctx, s, run, index)
	if err != nil {
		return nil, err
	}
	recording, err := games.All().ReadReplay(bytes.NewReader(opened.Replay))
	if err != nil {
		return nil, err
	}
	record, err := recording.Verify()
	if err != nil {
		return nil, err
	}
	terms := recording.Config().Terms()
	return &episode.Trajectory{
		EpisodeID: fmt.Sprintf("%s-%d", run.UID, index), Game: recording.Protocol.Traits().PlatformName, GameVersion: run.Version,
		Seed: terms.Seed, Names: terms.Names, Outcome: record.Outcome(), Results: record.Results(), Log: opened.Log,
	}, nil
}
