package wire_test

import (
	"maps"
	"testing"

	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games/tandem"
	"cogarena/games/tandem/wire"
	"cogarena/games/tandem/wire/sprite"
)

func startPlayback(t *testing.T, changes string, bots ...string) (protocol.Playback, *sprite.Screen, state) {
	t.Helper()
	replay, err := tandem.Game{}.ReadReplay(
		gametest.Play(t, wire.Protocol{}, configure(t, 4417231, changes), bots...).Replay())
	if err != nil {
		t.Fatal(err)
	}
	playback, screen := wire.Protocol{}.NewPlayback(replay), sprite.NewScreen()
	return playback, screen, watch(t, screen, playback.Greet()...)
}

func TestPlaybackObeysItsCommands(t *testing.T) {
	playback, screen, first := startPlayback(t, `{}`, tandem.Porter)
	if first.T != 23 || first.St != 23 || first.Mx != 1389 || !first.En || !first.Lp || !first.Sk ||
		len(first.Lead.Pts) < 2 || first.Beats[len(first.Beats)-1].K != "gameover" {
		t.Fatalf("the first state is %+v", first)
	}
	for _, step := range []struct {
		command     string
		tick, speed int
		playing     bool
	}{
		{"f", 24, 1, true}, {"4", 28, 4, true}, {"+", 36, 8, true}, {"6=", 52, 16, true}, {"--_ ", 52, 3, false},
		{"s:500", 500, 3, false}, {"b", 499, 3, false}, {".", 619, 3, false}, {"p1", 620, 1, true},
		{"v:1P", 621, 1, true},
		{"s:x", 622, 1, true}, {"s:\x0099999", 1389, 1, false}, {"<b", 23, 1, false}, {"e", 1389, 1, false},
		{"s:-5", 23, 1, false},
	} {
		playback.Command(chat(step.command))
		got := watch(t, screen, playback.Next()...)
		if got.T != step.tick || got.Sp != step.speed || got.Pl != step.playing || got.Lead != nil {
			t.Fatalf("after %q: tick %d, speed %d, playing %v; want %+v", step.command, got.T, got.Sp, got.Pl, step)
		}
	}

	playback.Command(chat("s:700"))
	watch(t, screen, playback.Next()...)
	sought := maps.Clone(screen.Objects)
	playback.Command(chat("<p"))
	for range 700 - first.St {
		watch(t, screen, playback.Next()...)
	}
	if !maps.Equal(screen.Objects, sought) {
		t.Error("seeking to a tick and playing to it show different boards")
	}
}

func TestPlaybackSkipsLullsHoldsAndLoops(t *testing.T) {
	playback, screen, first := startPlayback(t, `{}`, tandem.Mule)
	frames, skipped, held := 0, 0, 0
	for last := first; ; frames++ {
		now := watch(t, screen, playback.Next()...)
		if now.T < last.T {
			break
		}
		if now.Ff {
			skipped++
		}
		if now.Hold > 0 {
			held++
		}
		last = now
	}
	if len(first.Lulls) == 0 || skipped == 0 || held != 240 || frames-held > first.Mx/3 {
		t.Errorf("lulls %v: %d frames, %d of them fast and %d held", first.Lulls, frames, skipped, held)
	}
}

func TestAnHourOfScrapingStillFitsTheStateChannel(t *testing.T) {
	_, _, first := startPlayback(t,
		`{"maxTicks":86400,"turnTicks":7,"gripLimitMilliNewtons":1,"regripTicks":0,`+
			`"maxSeatForceMilliNewtons":9000000,"damageCap":2000000000}`, tandem.Mule)
	if len(first.Beats) < 500 {
		t.Errorf("only %d beats", len(first.Beats))
	}
}
