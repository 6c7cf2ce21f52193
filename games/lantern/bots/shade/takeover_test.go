package shade_test

import (
	"testing"

	"cogarena/episode"
	"cogarena/game/gametest"
	"cogarena/games/lantern"
	"cogarena/games/lantern/sim"
)

// hiddenShare is how long Moth's hiders last against rival, if shade takes over from a bot early in the hunt.
func hiddenShare(t *testing.T, bot string, seed int64) float64 {
	config := gametest.Config(t, lantern.Game{}, "default", seed)
	e, err := episode.New(lantern.Game{}, config, episode.Bots(sim.Seats, bot, lantern.Rival))
	w := e.Match().(*lantern.Match).World()
	for err == nil && w.Half == 0 {
		for seat := 0; seat < sim.Seats && w.Tick >= w.HuntStart()+int(seed%6)*w.TurnTicks; seat += 2 {
			_ = e.TakeOver(seat, episode.Bot(lantern.Shade))
		}
		_, err = e.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	return float64(w.HiddenTicks(0)) / float64(sim.TeamSize*w.HuntTicks)
}

// warden hides well in some places, and marching its hiders to the rooms through the hunt would leave 0.41.
func TestShadeKeepsGoodCoverThatItTakesOver(t *testing.T) {
	const seeds = 60
	mean := 0.0
	for seed := range int64(seeds) {
		mean += hiddenShare(t, lantern.Warden, 9000+seed) / seeds
	}
	if mean < 0.45 {
		t.Errorf("its hiders lasted %.3f of the hunt", mean)
	}
	t.Log(mean)
}
