package arena

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/games"
	"cogarena/internal/store"
	"cogarena/internal/usage"
)

// Opened is a stored episode in full.
type Opened struct {
	Replay []byte
	Log    []episode.Entry
}

// OpenNamed opens the episode RUN.NUMBER. A run of one episode needs no number.
func OpenNamed(ctx context.Context, s *store.Store, name string) (Opened, error) {
	runName, number, numbered := strings.Cut(name, ".")
	run, err := s.Run(ctx, runName)
	if err != nil {
		return Opened{}, err
	}
	index, err := strconv.Atoi(number)
	if err != nil && (numbered || run.Planned > 1) {
		return Opened{}, usage.Errorf("%q is not an episode: run %d has %d, from %[2]d.0 on", name, run.ID, run.Played)
	}
	return open(ctx, s, run, index)
}

// open returns a stored episode's replay and decision log. What the store leaves
// out is rebuilt: the decisions of bots from the replay, and the replay of frozen bots from the seed.
func open(ctx context.Context, s *store.Store, run *store.Run, index int) (opened Opened, err error) {
	stored, err := s.Episode(ctx, run, index)
	if err != nil {
		return opened, err
	}
	if opened, err = restore(ctx, run.Schedule.Episode(index), stored); err != nil {
		return opened, fmt.Errorf("opening episode %d.%d: %w", run.ID, index, err)
	}
	return opened, nil
}

func restore(ctx context.Context, e workbench.Episode, stored store.Episode) (opened Opened, err error) {
	if opened.Replay, err = store.Unpack(stored.Replay); err != nil {
		return opened, err
	}
	if !workbench.OnlyBots(e.Seats) {
		lines, err := store.Unpack(stored.Decisions)
		if err == nil {
			opened.Log, err = episode.DecodeLog(bytes.NewReader(lines))
		}
		return opened, err
	}

	options := workbench.Options{KeepLog: true}
	if len(opened.Replay) > 0 {
		if options.Past, err = games.All().ReadReplay(bytes.NewReader(opened.Replay)); err != nil || stored.Cut {
			return opened, err
		}
		e.HostedTiming, options.Resume = false, episode.WholeReplay
	}
	played, err := workbench.Play(ctx, e, options)
	if err != nil {
		return opened, err
	}
	if scores := played.Match.Outcome().Scores; !slices.Equal(scores, stored.Scores) {
		return opened, fmt.Errorf("it was stored with scores %v, and now plays to %v", stored.Scores, scores)
	}
	if opened.Log = played.Log; len(opened.Replay) == 0 {
		opened.Replay = played.Match.Replay()
	}
	return opened, nil
}
