package coworld

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/files"
)

// The variables that say where a server's inputs and artifacts are.
const (
	EnvConfig        = "COGAME_CONFIG_URI"
	EnvLoadReplay    = "COGAME_LOAD_REPLAY_URI"
	EnvEvents        = "COGAME_EVENTS_URI"
	EnvMetrics       = "COGAME_METRICS_URI"
	EnvTrajectory    = "COGAME_SAVE_TRAJECTORY_URI"
	EnvReplay        = "COGAME_SAVE_REPLAY_URI"
	EnvResults       = "COGAME_RESULTS_URI"
	EnvPlayerFailure = "COGAME_PLAYER_FAILURE_URI"
	// EnvDecisions is our own: the private decision log.
	EnvDecisions = "COGAME_DECISIONS_URI"
)

// The files of an episode's folder.
const (
	ReplayFile    = "replay"
	ResultsFile   = "results.json"
	DecisionsFile = "decisions.jsonl"
)

// ending is a finished episode, from which the artifacts are made.
type ending struct {
	terms   game.Terms
	match   game.Match
	replay  []byte
	seats   []episode.Seat
	tallies []episode.Tally
	log     []episode.Entry
	took    time.Duration
}

// artifact is one thing that a server can write.
type artifact struct {
	name, variable, mediaType string
	// build returns nil if there is nothing to write.
	build func(*ending) []byte
	// Losing a vital artifact loses the episode.
	vital, private, fileOnly bool

	destination
}

// artifacts lists what the environment asks for, in the order of writing: the
// platform takes the episode away once the replay and the results both exist,
// and voids it if it finds a failure document before then.
func (s *Server) artifacts() ([]artifact, error) {
	all := []artifact{
		{name: "events", variable: EnvEvents, fileOnly: true, build: func(e *ending) []byte { return append([]byte{}, e.match.Events()...) }},
		{name: "metrics", variable: EnvMetrics, fileOnly: true, build: s.metrics},
		{name: "decision log", variable: EnvDecisions, fileOnly: true, private: true, build: func(e *ending) []byte { return episode.EncodeLog(e.log) }},
		{name: "trajectory", variable: EnvTrajectory, mediaType: jsonLinesType, private: true, build: s.trajectory},
		{name: "replay", variable: EnvReplay, mediaType: s.Protocol.Traits().ReplayType, vital: true, build: func(e *ending) []byte { return e.replay }},
		{name: "results", variable: EnvResults, mediaType: jsonType, vital: true, build: func(e *ending) []byte { return e.match.Results() }},
		{name: "player failure", variable: EnvPlayerFailure, mediaType: jsonType, build: playerFailure},
	}
	all = slices.DeleteFunc(all, func(a artifact) bool { return s.Getenv(a.variable) == "" })
	for i := range all {
		if err := all[i].locate(s.Getenv); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (a *artifact) locate(getenv func(string) string) error {
	methodVariable := strings.TrimSuffix(a.variable, "URI") + "METHOD"
	a.destination = destination{getenv(a.variable), strings.ToUpper(cmp.Or(getenv(methodVariable), http.MethodPut)), files.Public}
	if a.private {
		a.mode = files.Private
	}
	switch path, err := localPath(a.uri); {
	case err != nil:
		return fmt.Errorf("%s: %w", a.variable, err)
	case a.fileOnly && path == "":
		return fmt.Errorf("%s must be a file:// URI", a.variable)
	case a.method != http.MethodPut && a.method != http.MethodPost:
		return fmt.Errorf("%s is %q, but must be PUT or POST", methodVariable, a.method)
	}
	return nil
}

// writeArtifacts tries them all, and returns the errors of those that are vital.
func (s *Server) writeArtifacts(ctx context.Context, artifacts []artifact, e *ending) (lost error) {
	for _, a := range artifacts {
		data := a.build(e)
		if data == nil || a.variable == EnvPlayerFailure && lost != nil {
			continue
		}
		switch err := a.store(ctx, a.mediaType, data); {
		case err == nil:
			s.log.Info("wrote the "+a.name, "to", redact(a.uri), "bytes", len(data))
		case a.vital:
			lost = errors.Join(lost, fmt.Errorf("writing the %s: %w", a.name, err))
		default:
			s.log.Warn("could not write the "+a.name, "error", err)
		}
	}
	return lost
}

func playerFailure(e *ending) []byte {
	slot := slices.IndexFunc(e.seats, func(seat episode.Seat) bool { return seat.Absent })
	if slot < 0 {
		return nil
	}
	return document(map[string]any{
		"failed_policy_index": slot,
		"message":             fmt.Sprintf("The player in slot %d had not connected when play began.", slot),
	})
}

func (s *Server) metrics(e *ending) []byte {
	return document(map[string]any{
		"game":         s.Protocol.Traits().PlatformName,
		"ticks":        e.match.Tick(),
		"complete":     e.match.Outcome().Complete,
		"wall_seconds": e.took.Round(time.Millisecond).Seconds(),
		"seats":        e.tallies,
	})
}

func (s *Server) trajectory(e *ending) []byte {
	return episode.Trajectory{
		EpisodeID:      cmp.Or(s.Getenv("COWORLD_EPISODE_ID"), rand.Text()),
		Game:           s.Protocol.Traits().PlatformName,
		GameVersion:    s.Getenv("COWORLD_GAME_VERSION"),
		SourceRevision: s.Getenv("COWORLD_SOURCE_REVISION"),
		Seed:           e.terms.Seed,
		Names:          e.terms.Names,
		Outcome:        e.match.Outcome(),
		Results:        e.match.Results(),
		Log:            e.log,
	}.Encode()
}

func document(fields map[string]any) []byte {
	data, _ := json.Marshal(fields)
	return append(data, '\n')
}
