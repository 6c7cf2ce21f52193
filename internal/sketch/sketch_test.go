package sketch_test

import (
	"bytes"
	"strconv"
	"testing"

	"cogarena/episode"
	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/sketch"
)

// midway has the fallback bot play into an episode.
func midway(t *testing.T, p protocol.Protocol) (*sketch.Scene, frames.Setup) {
	const ticks = 840
	config := gametest.Config(t, p.Game(), "", 3)
	e, err := episode.New(p.Game(), config, episode.Bots(config.Terms().Seats(), p.Game().Info().Fallback))
	for err == nil && e.Match().Tick() < ticks {
		_, err = e.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	scene, err := sketch.Of(p, e.Match())
	if err != nil {
		t.Fatal(err)
	}
	return scene, p.(frames.Viewable).Renderer(e.Match().(frames.Live).SoFar()).Setup(frames.Spectator)
}

func TestText(t *testing.T) {
	for _, p := range games.All() {
		scene, _ := midway(t, p)
		gametest.Golden(t, p.Game().Info().Name+".txt", []byte(scene.Text()))
	}
}

func TestAPictureShowsEverySeatInItsColour(t *testing.T) {
	for _, p := range games.All() {
		scene, setup := midway(t, p)
		picture := make([]byte, sketch.Width*sketch.Height*sketch.Channels)
		scene.Pixels(picture)
		for _, seat := range setup.Seats {
			rgb, _ := strconv.ParseUint(seat.Colour[1:], 16, 32)
			if !bytes.Contains(picture, bytes.Repeat([]byte{byte(rgb >> 16), byte(rgb >> 8), byte(rgb)}, 2)) {
				t.Errorf("%s is not in the picture of %s", seat.Alias, p.Game().Info().Name)
			}
		}
	}
}
