package frames_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cogarena/episode"
	"cogarena/examples/firebreak"
	"cogarena/examples/salvage"
	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games"
)

var all = append(games.All(), salvage.Game, firebreak.Game)

type fataler interface {
	Helper()
	Fatal(...any)
}

func must[T any](value T, err error) func(fataler) T {
	return func(t fataler) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func text(t fataler, value any) string { return string(must(json.Marshal(value))(t)) }

func frameAt(t fataler, playback *frames.Playback, tick, observer int) frames.Frame {
	return must(playback.Frames(frames.Range{From: tick, Stride: 1, Count: 1, Observer: observer}))(t)[0]
}

func open(t fataler, replay []byte) *frames.Playback { return must(frames.Open(all, replay))(t) }

func parse(t fataler, replay []byte) game.Replay {
	return must(all.ReadReplay(bytes.NewReader(replay)))(t).Replay
}

func eachGame(t *testing.T, test func(*testing.T, protocol.Protocol)) {
	for _, p := range all {
		t.Run(p.Game().Info().Name, func(t *testing.T) { test(t, p) })
	}
}

func play(t testing.TB, p protocol.Protocol, variant string) []byte {
	return gametest.Play(t, p, gametest.Config(t, p.Game(), variant, 3), p.Game().Info().Fallback).Replay()
}

func TestEveryVariantCanBeWatchedToItsEnd(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		for _, variant := range p.Game().Info().VariantIDs() {
			watchToTheEnd(t, variant, open(t, play(t, p, variant)))
		}
	})
}

func watchToTheEnd(t *testing.T, name string, playback *frames.Playback) {
	overview, verification := playback.Overview(), playback.Verification()
	if verification.Warning != "" || len(verification.Story) == 0 || overview.Result.Title == "" {
		t.Errorf("%s: result %+v, verification %+v", name, overview.Result, verification)
	}
	for observer := frames.Spectator; observer < len(overview.Seats); observer++ {
		whole := frames.Range{Stride: overview.Ticks/8 + 1, Count: frames.MaxFrames, Observer: observer}
		got := must(playback.Frames(whole))(t)
		text(t, got)
		if got[len(got)-1].Tick != overview.Ticks || len(got[0].Cards) != len(overview.Seats) {
			t.Errorf("%s: observer %d does not reach the end with a card for each seat", name, observer)
		}
	}
}

func TestAFrameDoesNotDependOnHowItWasReached(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		replay := parse(t, play(t, p, game.CertificationVariant))
		shared := must(frames.New(p, replay))(t)
		rapid.Check(t, func(t *rapid.T) {
			wanted := frames.Range{
				From:   rapid.IntRange(0, shared.Overview().Ticks+5).Draw(t, "from"),
				Stride: rapid.IntRange(1, 200).Draw(t, "stride"), Count: 3,
				Observer: rapid.IntRange(frames.Spectator, len(shared.Overview().Seats)-1).Draw(t, "observer"),
			}
			for _, got := range must(shared.Frames(wanted))(t) {
				want := frameAt(t, must(frames.New(p, replay))(t), got.Tick, wanted.Observer)
				if text(t, got) != text(t, want) {
					t.Fatalf("tick %d is\n%s\nbut from the start it is\n%s", got.Tick, text(t, got), text(t, want))
				}
			}
		})
	})
}

// recorder keeps the recording as it stood at some of an episode's ticks.
type recorder struct {
	episode.NoObserver
	match game.Match
	soFar map[int]game.Replay
}

func (r *recorder) Stride() int { return 1 }

func (r *recorder) Show() {
	if tick := r.match.Tick(); tick > 0 && tick%120 < 4 {
		r.soFar[tick] = r.match.(frames.Live).SoFar()
	}
}

func TestLivePlaybackShowsWhatTheReplayDoesAndNoMore(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		config, info := gametest.Config(t, p.Game(), game.CertificationVariant, 3), p.Game().Info()
		e := must(episode.New(p.Game(), config, episode.Bots(config.Terms().Seats(), info.Fallback)))(t)
		r := &recorder{match: e.Match(), soFar: map[int]game.Replay{}}
		must(e.Run(t.Context(), episode.Spec{Observer: r}))(t)
		whole, later := open(t, r.match.Replay()), r.match.(frames.Live).SoFar()
		for tick, recording := range r.soFar {
			for _, replay := range []game.Replay{recording, later} {
				live := must(frames.Until(p, replay, tick))(t)
				overview, last := live.Overview(), frameAt(t, live, math.MaxInt32, frames.Spectator)
				future := slices.ContainsFunc(overview.Events, func(e frames.Event) bool { return e.Tick > tick })
				if future || last.Tick != tick || overview.Ticks != tick {
					t.Fatalf("a playback held at tick %d shows tick %d, or tells of later ones", tick, last.Tick)
				}
				if overview.Result != nil || live.Verification().Story != nil {
					t.Fatalf("a playback held at tick %d tells the ending", tick)
				}
				// A new phase may be set up on its first tick or the next, so the very last frame may lag.
				got, want := frameAt(t, live, tick-1, frames.Spectator), frameAt(t, whole, tick-1, frames.Spectator)
				if text(t, got) != text(t, want) {
					t.Fatalf("live, tick %d is\n%s\nbut in the replay\n%s", tick-1, text(t, got), text(t, want))
				}
			}
		}
	})
}

func TestAPlayersPageHasNoNameSeedOrOtherSeatsOrder(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		config := gametest.Config(t, p.Game(), game.CertificationVariant, 1)
		config.SetSeedAndNames(987654321, slices.Repeat([]string{"real-name"}, config.Terms().Seats()))
		match := gametest.Play(t, p, config, p.Game().Info().Fallback)
		replay := parse(t, match.Replay())
		for tick := 0; tick < match.Tick(); tick += match.Tick()/13 + 1 {
			page := must(frames.Until(p, replay, tick))(t).PlayerPage(0)
			sent := text(t, page)
			if strings.Contains(sent, "real-name") || strings.Contains(sent, "987654321") || page.Frame.Tick > tick {
				t.Fatalf("the page at tick %d has a name, the seed or the future: %s", tick, sent)
			}
			for seat, card := range page.Frame.Cards[1:] {
				if card.Order+card.Note != "" {
					t.Fatalf("seat 0 is shown seat %d's %+v", seat+1, card)
				}
			}
			for _, event := range page.Events {
				if event.Known != frames.Everyone || event.SeatText != "" {
					t.Fatalf("seat 0 is told who knows of %+v, or what spectators read", event)
				}
			}
		}
	})
}

// A replay that can be read must be shown without a panic, however it was altered.
func TestAlteredReplaysCanBeWatched(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		replay, random, watched := play(t, p, game.CertificationVariant), rand.New(rand.NewPCG(1, 2)), 0
		numbers := regexp.MustCompile(`"(\w+)":\[*(\d)`).FindAllSubmatchIndex(replay, -1)
		tried := map[string]int{}
		for _, i := range random.Perm(len(numbers)) {
			key, digit := string(replay[numbers[i][2]:numbers[i][3]]), numbers[i][4]
			tried[key]++
			if tried[key] > 2 {
				continue
			}
			altered := slices.Clone(replay)
			altered[digit] = "90"[tried[key]-1]
			playback, err := frames.Open(all, altered)
			if err != nil {
				continue
			}
			watched++
			text(t, playback.Overview())
			text(t, must(playback.Frames(frames.Range{Stride: 400, Count: 3, Observer: watched%2 - 1}))(t))
		}
		if watched < len(tried)/4 {
			t.Errorf("only %d altered replays could be read", watched)
		}
	})
}

func TestBadRangesAreRefused(t *testing.T) {
	playback := open(t, play(t, all[0], game.CertificationVariant))
	for _, wanted := range []frames.Range{
		{From: -1, Stride: 1, Count: 1}, {Count: 1}, {Stride: math.MaxInt, Count: 2}, {Stride: 1},
		{Stride: 1, Count: frames.MaxFrames + 1},
		{Stride: 1, Count: 1, Observer: -2}, {Stride: 1, Count: 1, Observer: 99},
	} {
		if got, err := playback.Frames(wanted); err == nil {
			t.Errorf("%+v gave %d frames", wanted, len(got))
		}
	}
}

func BenchmarkSeekToTheEnd(b *testing.B) {
	for _, p := range all {
		b.Run(p.Game().Info().Name, func(b *testing.B) {
			match := gametest.Play(b, p, gametest.Config(b, p.Game(), "", 11), p.Game().Info().Showcase...)
			playback := open(b, match.Replay())
			for b.Loop() {
				text(b, frameAt(b, playback, 0, frames.Spectator))
				text(b, frameAt(b, playback, math.MaxInt32, frames.Spectator))
			}
		})
	}
}
