package arena

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/game/protocol"
	"cogarena/internal/store"
	"cogarena/internal/usage"
)

// Episode is a played episode, in the store or in files.
type Episode struct {
	// Name is a stored episode's full name, such as 7.12, or else the path that was given.
	Name string
	// Run is a stored episode's, and otherwise 0.
	Run int
	// Failed marks a stored episode that an error or a stop cut short. It has no score.
	Failed bool
	// Replay parses its replay, once.
	Replay func() (*protocol.ReplayFile, error)
	// Log opens its decision log, as JSON lines. It is nil if the episode has none.
	Log func() (io.ReadCloser, error)
	// Overlays has, for a drill's episode, every answer at its position.
	Overlays []frames.Overlay
	// ForkOf is set for a fork of a stored episode.
	ForkOf *schedule.Moment

	// planned, systemFile and prices are what a stored episode's schedule says of it.
	planned    *workbench.Episode
	systemFile string
	prices     spend.Prices
	// logOnly marks a decision log that has no replay beside it.
	logOnly bool
}

// storedName matches how a run or one of its episodes is named.
var storedName = regexp.MustCompile(`^(\d+|` + LastRun + `)(\.\d+)?$`)

// IsStored reports whether a name is that of a run or of a stored episode. A file of that name wins.
func IsStored(name string) bool {
	_, err := os.Stat(name)
	return err != nil && storedName.MatchString(name)
}

// Open finds an episode by any of its names: RUN.NUMBER, a run of one episode, a folder that --out wrote,
// a replay file, or a decision log.
func (s *Service) Open(ctx context.Context, name string) (*Episode, error) {
	if IsStored(name) {
		return s.OpenStored(ctx, name)
	}
	stat, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, usage.Errorf("there is no episode or replay at %s", name)
	} else if err != nil {
		return nil, err
	}
	// A log belongs with a replay only while both have the names that --out gave them.
	replay, log := name, ""
	switch {
	case stat.IsDir():
		replay, log = filepath.Join(name, episode.ReplayFile), filepath.Join(name, episode.DecisionsFile)
	case filepath.Base(name) == episode.ReplayFile:
		log = filepath.Join(filepath.Dir(name), episode.DecisionsFile)
	case filepath.Ext(name) == filepath.Ext(episode.DecisionsFile):
		log = name
		beside := filepath.Join(filepath.Dir(name), episode.ReplayFile)
		if _, err := os.Stat(beside); err == nil && filepath.Base(name) == episode.DecisionsFile {
			replay = beside
		}
	}
	e := &Episode{Name: name, logOnly: log == replay}
	e.Replay = sync.OnceValues(func() (*protocol.ReplayFile, error) { return s.readReplay(replay) })
	if _, err := os.Stat(log); err == nil {
		e.Log = func() (io.ReadCloser, error) { return os.Open(log) }
	}
	return e, nil
}

func (s *Service) readReplay(path string) (*protocol.ReplayFile, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, usage.Errorf("there is no replay at %s", path)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	recording, err := s.Games.ReadReplay(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}

// OpenStored is Open for a name that must not be taken for a path.
func (s *Service) OpenStored(ctx context.Context, name string) (*Episode, error) {
	runName, number, numbered := strings.Cut(name, ".")
	db, run, err := s.find(ctx, runName)
	if err != nil {
		return nil, err
	}
	index, err := strconv.Atoi(number)
	if err != nil && (numbered || run.Planned > 1) {
		return nil, usage.Errorf("%q is not an episode: run %d has %d, from %[2]d.0 on", name, run.ID, run.Played)
	}
	opened, err := s.openEpisode(ctx, db, run, index)
	if err != nil || run.Schedule.Kind != schedule.Drill {
		return opened, err
	}
	figures, err := loadReport(ctx, db, run)
	if err != nil {
		return nil, err
	}
	// All but one order of the episode is another's, so the schedule does not say who played it.
	opened.planned, opened.Overlays = nil, figures.Overlays(index)
	return opened, nil
}

func (s *Service) openEpisode(ctx context.Context, db *store.Store, run *store.Run, index int) (*Episode, error) {
	stored, err := db.Episode(ctx, run, index)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprint(run.ID, ".", index)
	replay, log, err := s.restore(ctx, run.Schedule.Episode(index), stored)
	if err != nil {
		return nil, fmt.Errorf("opening episode %s: %w", name, err)
	}
	return &Episode{
		Name: name, Run: run.ID, Failed: stored.Failed, ForkOf: run.Schedule.ForkOf,
		planned: new(run.Schedule.Episode(index)), systemFile: run.Schedule.SystemFile, prices: run.Schedule.Prices,
		Replay: sync.OnceValues(func() (*protocol.ReplayFile, error) {
			return s.Games.ReadReplay(bytes.NewReader(replay))
		}),
		Log: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(log)), nil },
	}, nil
}

// restore rebuilds what the store leaves out: the decisions of bots from the replay, and the replay of frozen bots
// from the seed.
func (s *Service) restore(
	ctx context.Context, e workbench.Episode, stored store.Episode,
) (replay, log []byte, err error) {
	if replay, err = store.Unpack(stored.Replay); err != nil {
		return nil, nil, err
	}
	if !workbench.OnlyBots(e.Seats) || e.Drill != nil || len(replay) > 0 && stored.Cut {
		log, err = store.Unpack(stored.Decisions)
		return replay, log, err
	}
	if len(replay) > 0 {
		e.HostedTiming, e.Fork = false, &workbench.Fork{Replay: replay, Turn: episode.WholeReplay}
	}
	var lines bytes.Buffer
	played, err := workbench.Play(ctx, s.Games, e, workbench.Options{Log: episode.LogTo(&lines)})
	if err != nil {
		return nil, nil, err
	}
	if scores := played.Outcome.Scores; !slices.Equal(scores, stored.Scores) {
		return nil, nil, fmt.Errorf("it was stored with scores %v, and now plays to %v", stored.Scores, scores)
	}
	if len(replay) == 0 {
		replay = played.Match.Replay()
	}
	return replay, lines.Bytes(), nil
}

// verified reads the replay, and checks that it can be played again.
func (e *Episode) verified() (*protocol.ReplayFile, game.Record, error) {
	file, err := e.Replay()
	if err != nil {
		return nil, nil, err
	}
	record, err := file.Verify()
	if err != nil {
		return nil, nil, fmt.Errorf("%s cannot be rebuilt, because it %w", e.Name, err)
	}
	return file, record, nil
}

// ScanLog reads the decision log an entry at a time. An episode with none has no entries.
func (e *Episode) ScanLog(visit func(episode.Entry)) error {
	if e.Log == nil {
		return nil
	}
	log, err := e.Log()
	if err != nil {
		return err
	}
	defer log.Close()
	return episode.ScanLog(log, visit)
}
