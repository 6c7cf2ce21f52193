package frames_test

import (
	"testing"

	"cogarena/game/frames"
	"cogarena/games"
	"cogarena/internal/vectors"
)

// The viewer shows the references' own replays, which only bit-exact simulations can do.
func TestEveryReferenceReplayCanBeWatched(t *testing.T) {
	for _, p := range games.All() {
		watched := 0
		for _, name := range vectors.Glob(t, p.Game().Info().Name+"/replays/*") {
			data := vectors.Read(t, name)
			if p.Game().Recognises(data) {
				watched++
				watchToTheEnd(t, name, must(frames.Open(games.All(), data))(t))
			}
		}
		if watched == 0 {
			t.Errorf("no vector is a replay of %s", p.Game().Info().Title)
		}
	}
}
