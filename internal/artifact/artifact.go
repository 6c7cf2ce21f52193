// Package artifact writes what a hosted episode leaves behind, to the places that the environment names.
package artifact

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"cogarena/episode"
	"cogarena/game/protocol"
	"cogarena/internal/files"
	"cogarena/internal/uri"
)

// The variables that say where the artifacts go.
const (
	EnvEvents        = "COGAME_EVENTS_URI"
	EnvMetrics       = "COGAME_METRICS_URI"
	EnvTrajectory    = "COGAME_SAVE_TRAJECTORY_URI"
	EnvReplay        = "COGAME_SAVE_REPLAY_URI"
	EnvResults       = "COGAME_RESULTS_URI"
	EnvPlayerFailure = "COGAME_PLAYER_FAILURE_URI"
	// EnvDecisions, for the private decision log, is not one of the platform's.
	EnvDecisions = "COGAME_DECISIONS_URI"
)

const (
	jsonType      = "application/json"
	jsonLinesType = "application/x-ndjson"
)

// artifact is one thing that a server can write.
type artifact struct {
	name, variable, mediaType string
	// build returns nil if there is nothing to write. The decision log has none, since it is written during play.
	build func(*Episode) []byte
	// Losing a vital artifact loses the episode. A private one holds prompts and replies.
	vital, private, fileOnly bool

	uri.Destination
}

// all lists the artifacts in the order of writing: the platform takes the episode away once the replay and the
// results both exist, and voids it if it finds a failure document before then.
func all(traits *protocol.Traits, getenv func(string) string) []artifact {
	return []artifact{
		{
			name: "events", variable: EnvEvents, fileOnly: true,
			build: func(e *Episode) []byte { return append([]byte{}, e.Match.Events()...) },
		},
		{
			name: "metrics", variable: EnvMetrics, fileOnly: true,
			build: func(e *Episode) []byte { return e.metrics(traits.PlatformName) },
		},
		{name: "decision log", variable: EnvDecisions, fileOnly: true, private: true},
		{
			name: "trajectory", variable: EnvTrajectory, mediaType: jsonLinesType, private: true,
			build: func(e *Episode) []byte { return e.trajectory(traits.PlatformName, getenv) },
		},
		{
			name: "replay", variable: EnvReplay, mediaType: traits.ReplayType, vital: true,
			build: func(e *Episode) []byte { return e.Replay },
		},
		{
			name: "results", variable: EnvResults, mediaType: jsonType, vital: true,
			build: func(e *Episode) []byte { return e.Match.Results() },
		},
		{name: "player failure", variable: EnvPlayerFailure, mediaType: jsonType, build: (*Episode).playerFailure},
	}
}

// Set is the artifacts that were asked for.
type Set struct{ artifacts []artifact }

// FromEnvironment finds out which artifacts are wanted, and checks their destinations before anything is played.
func FromEnvironment(traits *protocol.Traits, getenv func(string) string) (Set, error) {
	wanted := slices.DeleteFunc(all(traits, getenv), func(a artifact) bool { return getenv(a.variable) == "" })
	for i := range wanted {
		if err := wanted[i].locate(getenv); err != nil {
			return Set{}, err
		}
	}
	return Set{wanted}, nil
}

func (a *artifact) locate(getenv func(string) string) error {
	methodVariable := strings.TrimSuffix(a.variable, "URI") + "METHOD"
	method := strings.ToUpper(cmp.Or(getenv(methodVariable), http.MethodPut))
	a.Destination = uri.Destination{URI: getenv(a.variable), Method: method, Mode: files.Public}
	if a.private {
		a.Mode = files.Private
	}
	path, err := uri.LocalPath(a.URI)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", a.variable, err)
	case a.fileOnly && path == "":
		return fmt.Errorf("%s must be a file:// URI", a.variable)
	case method != http.MethodPut && method != http.MethodPost:
		return fmt.Errorf("%s is %q, but must be PUT or POST", methodVariable, method)
	}
	return nil
}

// SavesEpisode reports whether the replay or the results are wanted.
func (s Set) SavesEpisode() bool {
	return slices.ContainsFunc(s.artifacts, func(a artifact) bool { return a.vital })
}

// OpenLog returns what takes the episode's decisions, or nil if no artifact needs them.
// They go straight to the decision log's file, and stay in memory only for a trajectory.
func (s Set) OpenLog(e *Episode) func(episode.Entry) {
	var sinks []func(episode.Entry)
	for _, a := range s.artifacts {
		switch a.variable {
		case EnvTrajectory:
			sinks = append(sinks, func(entry episode.Entry) { e.log = append(e.log, entry) })
		case EnvDecisions:
			path, _ := uri.LocalPath(a.URI)
			file, err := files.Create(path, a.Mode)
			e.commitLog = func() error { return err }
			if err == nil {
				sinks, e.commitLog = append(sinks, episode.LogTo(file)), file.Commit
			}
		}
	}
	if sinks == nil {
		return nil
	}
	return func(entry episode.Entry) {
		for _, sink := range sinks {
			sink(entry)
		}
	}
}

// Write tries every artifact. It returns the errors of the replay and the results, and only logs the others.
func (s Set) Write(ctx context.Context, e *Episode, log *slog.Logger) (lost error) {
	for _, a := range s.artifacts {
		if a.variable == EnvPlayerFailure && lost != nil {
			continue
		}
		wanted, err := a.write(ctx, e)
		switch {
		case !wanted:
		case err == nil:
			log.Info("wrote the "+a.name, "to", uri.Redact(a.URI))
		case a.vital:
			lost = errors.Join(lost, fmt.Errorf("writing the %s: %w", a.name, err))
		default:
			log.Warn("could not write the "+a.name, "error", err)
		}
	}
	return lost
}

func (a *artifact) write(ctx context.Context, e *Episode) (wanted bool, err error) {
	if a.variable == EnvDecisions {
		return true, e.commitLog()
	}
	data := a.build(e)
	if data == nil {
		return false, nil
	}
	return true, a.Store(ctx, a.mediaType, data)
}
