package artifact

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/frames"
)

// Episode is a finished episode, from which the artifacts are made.
type Episode struct {
	Terms   game.Terms
	Match   game.Match
	Replay  []byte
	Seats   []episode.Seat
	Tallies []episode.Tally
	Took    time.Duration
	// HostAtFault says that the host failed, or cut the lobby short for its own budget. No player is then blamed.
	HostAtFault bool

	// Set.OpenLog fills these.
	log       []episode.Entry
	commitLog func() error
}

func (e *Episode) playerFailure() []byte {
	slot := slices.IndexFunc(e.Seats, func(seat episode.Seat) bool { return seat.Absent })
	if slot < 0 || e.HostAtFault {
		return nil
	}
	return document(map[string]any{
		"failed_policy_index": slot,
		"message":             fmt.Sprintf("The player in slot %d had not connected when play began.", slot),
	})
}

func (e *Episode) metrics(platformName string) []byte {
	return document(map[string]any{
		"game":         platformName,
		"ticks":        e.Match.Tick(),
		"complete":     e.Match.Outcome().Complete,
		"wall_seconds": e.Took.Round(time.Millisecond).Seconds(),
		"seats":        e.Tallies,
	})
}

func (e *Episode) trajectory(platformName string, getenv func(string) string) []byte {
	var replay game.Replay
	if live, isLive := e.Match.(frames.Live); isLive {
		replay = live.SoFar()
	}
	return episode.Trajectory{
		EpisodeID:      cmp.Or(getenv("COWORLD_EPISODE_ID"), rand.Text()),
		Game:           cmp.Or(getenv("COWORLD_GAME_NAME"), platformName),
		GameVersion:    getenv("COWORLD_GAME_VERSION"),
		SourceRevision: getenv("COWORLD_SOURCE_REVISION"),
		ImageDigest:    getenv("COWORLD_GAME_IMAGE_DIGEST"),
		Replay:         replay,
		Seed:           e.Terms.Seed,
		Names:          e.Terms.Names,
		Outcome:        e.Match.Outcome(),
		Results:        e.Match.Results(),
		Log:            e.log,
	}.Encode()
}

func document(fields map[string]any) []byte {
	data, _ := json.Marshal(fields)
	return append(data, '\n')
}
