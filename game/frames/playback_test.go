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
	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/vectors"
)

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

func frameAt(t fataler, f *frames.Playback, tick, observer int) frames.Frame {
	return must(f.Frames(frames.Range{From: tick, Stride: 1, Count: 1, Observer: observer}))(t)[0]
}

func read(t fataler, replay []byte) *frames.Playback {
	recording := must(games.All().ReadReplay(bytes.NewReader(replay)))(t)
	return must(frames.New(recording.Protocol, recording.Replay))(t)
}

func eachGame(t *testing.T, test func(*testing.T, protocol.Protocol)) {
	for _, p := range games.All() {
		t.Run(p.Game().Info().Name, func(t *testing.T) { test(t, p) })
	}
}

func play(t *testing.T, p protocol.Protocol) []byte {
	return gametest.Play(t, p, gametest.Config(t, p.Game(), "certification", 3), p.Game().Info().Showcase...).Replay()
}

func TestEveryReferenceReplayCanBeFilmed(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		filmed := 0
		for _, name := range vectors.Glob(t, p.Game().Info().Name+"/replays/*") {
			data := vectors.Read(t, name)
			if !p.Game().Recognises(data) {
				continue
			}
			filmed++
			f := read(t, data)
			overview := f.Overview()
			if review := f.Verification(); review.Warning != "" || len(review.Story) == 0 || overview.Result.Title == "" {
				t.Errorf("%s: verdict %+v, review %+v", name, overview.Result, review)
			}
			for observer := frames.Spectator; observer < len(overview.Seats); observer++ {
				got := must(f.Frames(frames.Range{Stride: overview.Ticks/8 + 1, Count: frames.MaxFrames, Observer: observer}))(t)
				if text(t, got); got[len(got)-1].Tick != overview.Ticks || len(got[0].Cards) != len(overview.Seats) {
					t.Errorf("%s: observer %d does not reach the end with a card for each seat", name, observer)
				}
			}
		}
		if filmed == 0 {
			t.Error("no vector is a replay")
		}
	})
}

func TestAFrameDoesNotDependOnHowItWasReached(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		replay := play(t, p)
		recording := must(games.All().ReadReplay(bytes.NewReader(replay)))(t)
		shared := read(t, replay)
		rapid.Check(t, func(t *rapid.T) {
			span := frames.Range{
				From: rapid.IntRange(0, shared.Overview().Ticks+5).Draw(t, "from"), Stride: rapid.IntRange(1, 200).Draw(t, "stride"),
				Count: 3, Observer: rapid.IntRange(frames.Spectator, p.Game().Info().Seats-1).Draw(t, "eye"),
			}
			for _, got := range must(shared.Frames(span))(t) {
				if want := frameAt(t, must(frames.New(p, recording.Replay))(t), got.Tick, span.Observer); text(t, got) != text(t, want) {
					t.Fatalf("tick %d is\n%s\nbut from the start it is\n%s", got.Tick, text(t, got), text(t, want))
				}
			}
		})
	})
}

// studio keeps the recording as it stood at some of an episode's ticks.
type studio struct {
	episode.NoObserver
	match game.Match
	takes map[int]game.Replay
}

func (s *studio) Stride() int { return 1 }

func (s *studio) Show() {
	if s.match.Tick()%120 < 2 {
		s.takes[s.match.Tick()] = s.match.(frames.Live).SoFar()
	}
}

func TestLiveFilmsShowWhatTheReplayDoesAndNoMore(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		config, info := gametest.Config(t, p.Game(), "certification", 3), p.Game().Info()
		s := &studio{match: p.Game().Start(config), takes: map[int]game.Replay{}}
		seats := slices.Repeat([]episode.Seat{{Policy: game.Policy{Bot: info.Fallback}}}, info.Seats)
		episode.SeatAll(s.match, seats)
		must(episode.Run(t.Context(), episode.Spec{Info: info, Terms: config.Terms(), Match: s.match, Seats: seats, Observer: s}))(t)
		whole, later := read(t, s.match.Replay()), s.match.(frames.Live).SoFar()
		for tick, take := range s.takes {
			live, held := must(frames.Until(p, take, tick))(t), must(frames.Until(p, later, tick))(t)
			if last := frameAt(t, held, math.MaxInt32, frames.Spectator); last.Tick != tick || held.Overview().Result != nil || held.Verification().Story != nil {
				t.Fatalf("a playback held at tick %d shows tick %d, or the ending", tick, last.Tick)
			}
			// What a match does after a tick must make no difference to the playback up to it. A new
			// act may be set up on its first tick or the next, so that one frame may lag.
			before := max(tick-1, 0)
			for _, f := range []*frames.Playback{live, held} {
				if got, want := text(t, frameAt(t, f, before, frames.Spectator)), text(t, frameAt(t, whole, before, frames.Spectator)); got != want {
					t.Fatalf("live, tick %d is\n%s\nbut in the replay\n%s", before, got, want)
				}
				if i := slices.IndexFunc(f.Overview().Events, func(event frames.Event) bool { return event.Tick > tick }); i >= 0 || f.Overview().Ticks != tick {
					t.Fatalf("a playback held at tick %d tells of later ones", tick)
				}
			}
		}
	})
}

func TestAGlimpseHasNoNameAndNoOtherSeatsOrder(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		config, info := gametest.Config(t, p.Game(), "certification", 987654321), p.Game().Info()
		config.SetSeedAndNames(987654321, slices.Repeat([]string{"real-name"}, info.Seats))
		recording := must(games.All().ReadReplay(bytes.NewReader(gametest.Play(t, p, config, info.Fallback).Replay())))(t)
		for tick := 0; tick < 480; tick += 37 {
			glimpse := must(frames.Until(p, recording.Replay, tick))(t).PlayerPage(0)
			if all := text(t, glimpse); strings.Contains(all, "real-name") || strings.Contains(all, "987654321") || glimpse.Frame.Tick > tick {
				t.Fatalf("the glimpse at tick %d has a name, the seed or the future: %s", tick, all)
			}
			for seat, card := range glimpse.Frame.Cards[1:] {
				if card.Order+card.Note+card.Say != "" {
					t.Fatalf("seat 0 is shown seat %d's %+v", seat+1, card)
				}
			}
		}
	})
}

// A replay that can be read must be filmed without a panic, however it was altered.
func TestAlteredReplaysCanBeFilmed(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		replay, random, filmed := play(t, p), rand.New(rand.NewPCG(1, 2)), 0
		numbers := regexp.MustCompile(`"(\w+)":\[*(\d)`).FindAllSubmatchIndex(replay, -1)
		tried := map[string]int{}
		for _, i := range random.Perm(len(numbers)) {
			key, digit := string(replay[numbers[i][2]:numbers[i][3]]), numbers[i][4]
			if tried[key]++; tried[key] > 2 {
				continue
			}
			altered := slices.Clone(replay)
			altered[digit] = "90"[tried[key]-1]
			recording, err := games.All().ReadReplay(bytes.NewReader(altered))
			if err != nil {
				continue
			}
			filmed++
			f := must(frames.New(p, recording.Replay))(t)
			text(t, f.Overview())
			text(t, must(f.Frames(frames.Range{Stride: 400, Count: 3, Observer: filmed%2 - 1}))(t))
		}
		if filmed < 20 {
			t.Errorf("only %d altered replays could be read", filmed)
		}
	})
}

func TestBadShotsAreRefused(t *testing.T) {
	f := read(t, play(t, games.All()[0]))
	for _, span := range []frames.Range{
		{From: -1, Stride: 1, Count: 1}, {Count: 1}, {Stride: math.MaxInt, Count: 2}, {Stride: 1},
		{Stride: 1, Count: frames.MaxFrames + 1}, {Stride: 1, Count: 1, Observer: -2}, {Stride: 1, Count: 1, Observer: 99},
	} {
		if got, err := f.Frames(span); err == nil {
			t.Errorf("%+v gave %d frames", span, len(got))
		}
	}
}

func BenchmarkSeekToTheEnd(b *testing.B) {
	for _, p := range games.All() {
		b.Run(p.Game().Info().Name, func(b *testing.B) {
			f := read(b, gametest.Play(b, p, gametest.Config(b, p.Game(), "", 11), p.Game().Info().Showcase...).Replay())
			for b.Loop() {
				text(b, []frames.Frame{frameAt(b, f, 0, frames.Spectator), frameAt(b, f, math.MaxInt32, frames.Spectator)})
			}
		})
	}
}
