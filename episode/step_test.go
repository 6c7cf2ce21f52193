package episode_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games"
	"cogarena/games/lantern"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t testing.TB, g game.Game, seats ...episode.Seat) *episode.Episode {
	t.Helper()
	config := gametest.Config(t, g, game.CertificationVariant, 3)
	e, err := episode.New(g, config, slices.Repeat(seats, config.Terms().Seats()/len(seats)))
	check(t, err)
	return e
}

func replayOf(t testing.TB, g game.Game, match game.Match) game.Replay {
	t.Helper()
	replay, err := g.ReadReplay(match.Replay())
	check(t, err)
	return replay
}

func TestBadLineUpsAreRefused(t *testing.T) {
	g := lantern.Game{}
	config := gametest.Config(t, g, "", 1)
	for want, bots := range map[string][]string{
		`did you mean "warden"`:       {"moth", "wardn"},
		"6 seats, but 7 policies":     slices.Repeat([]string{"moth"}, 7),
		"6 seats, but 0 policies":     nil,
		`unknown lantern bot "mover"`: {"mover"},
	} {
		_, err := episode.PlayBots(t.Context(), g, config, nil, bots...)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives the error %v", bots, err)
		}
	}
	if err := start(t, g, episode.Bot("moth")).TakeOver(6, episode.Bot("moth")); err == nil {
		t.Error("a seventh seat was taken over")
	}
}

func TestACallerCanGiveEveryOrder(t *testing.T) {
	for _, p := range games.All() {
		g := p.Game()
		bots := start(t, g, episode.Bot(g.Info().Fallback))
		own := start(t, g, episode.Seat{Policy: game.Policy{Kind: game.External}})
		if _, err := own.Step(); err == nil || !strings.Contains(err.Error(), "was not given") {
			t.Errorf("with no orders, a step gives the error %v", err)
		}
		if err := own.Give(game.Request{Turn: 99}, nil); err == nil {
			t.Error("a request that is not pending was answered")
		}
		for !bots.Over() {
			decisions, err := bots.Step()
			check(t, err)
			for _, decision := range decisions {
				check(t, own.Give(decision.Request, decision.Order))
			}
			_, err = own.Step()
			check(t, err)
		}
		got, want := own.Match().Outcome(), bots.Match().Outcome()
		if !own.Over() || !slices.Equal(got.Scores, want.Scores) {
			t.Errorf("%s: the same orders scored %v and %v", g.Info().Name, got.Scores, want.Scores)
		}
	}
}

func TestABotThatWatchedAReplayOfItselfTakesOverUnchanged(t *testing.T) {
	for _, p := range games.All() {
		g := p.Game()
		for _, bot := range g.Info().BotNames() {
			original := start(t, g, episode.Bot(bot))
			check(t, original.Finish())
			want := original.Match().Outcome().Scores
			walk, err := episode.FromReplay(g, replayOf(t, g, original.Match()), bot)
			check(t, err)
			for next := 0; !walk.Over(); {
				if walk.Match().Tick() >= next {
					next += original.Match().Tick() / 3
					rollout := walk.Rollout()
					for seat := range want {
						check(t, rollout.TakeOver(seat, episode.Bot(bot)))
					}
					check(t, rollout.Finish())
					if got := rollout.Match().Outcome().Scores; !slices.Equal(got, want) {
						t.Errorf("%s from tick %d scores %v, not %v", bot, walk.Match().Tick(), got, want)
					}
				}
				_, err := walk.Step()
				check(t, err)
			}
		}
	}
}

func TestAGivenOrderOverridesOnlyItsOwnRecordedOne(t *testing.T) {
	g := lantern.Game{}
	original := start(t, g, episode.Bot("warden"))
	first, err := original.Clone().Step()
	check(t, err)
	check(t, original.Finish())
	walk, err := episode.FromReplay(g, replayOf(t, g, original.Match()))
	check(t, err)
	request := walk.Pending()[1]
	order, err := walk.Match().Ask(request).Read(game.Object{"intent": "wait"})
	check(t, err)
	check(t, walk.Give(request, order))
	decisions, err := walk.Rollout().Step()
	check(t, err)
	if decisions[1].Order != order || decisions[0].Order != first[0].Order || decisions[2].Order != first[2].Order {
		t.Errorf("the turn was %v", decisions)
	}
}

func TestBotsCanFinishAReplayThatWasCutShort(t *testing.T) {
	g := lantern.Game{}
	cut, whole := start(t, g, episode.Bot("warden")), start(t, g, episode.Bot("warden"))
	check(t, whole.Finish())
	_, err := cut.Step()
	check(t, err)
	cut.Match().Stop(game.EndFault)
	walk, err := episode.FromReplay(g, replayOf(t, g, cut.Match()), "warden")
	check(t, err)
	if err := walk.Finish(); !errors.Is(err, episode.ErrNotRecorded) {
		t.Fatalf("the error is %v", err)
	}
	walk.Follow(nil, 0)
	check(t, walk.Finish())
	if got, want := walk.Match().Outcome().Scores, whole.Match().Outcome().Scores; !slices.Equal(got, want) {
		t.Errorf("the scores are %v, not %v", got, want)
	}
}

func TestSteppingAReplayDeliversItsPlans(t *testing.T) {
	original := newTrial(t, "cooking", planning, always(0)).inWorkbench().play(t)
	walk, err := episode.FromReplay(original.game, replayOf(t, original.game, original.Match))
	check(t, err)
	check(t, walk.Finish())
	if !bytes.Equal(walk.Match().Events(), original.Match.Events()) {
		t.Errorf("plans landed on ticks %v, not %v", planTicks(t, walk.Match()), planTicks(t, original.Match))
	}
}

func TestAGivenPlanLandsAfterTheDelay(t *testing.T) {
	g := newTrial(t, "cooking", planning, nil).game
	e := start(t, g, episode.Seat{Policy: game.Policy{Kind: game.Prompted}})
	_, err := e.Step()
	check(t, err)
	request := e.Pending()[4]
	plan, err := e.Match().Ask(request).Read(game.Object{"station": "hold"})
	check(t, err)
	check(t, e.Give(request, plan))
	check(t, e.Finish())
	if got := planTicks(t, e.Match()); !slices.Equal(got, []int{26}) {
		t.Errorf("plans landed on ticks %v", got)
	}
}

func TestAModelCanPlayOnFromAClone(t *testing.T) {
	for _, p := range games.All() {
		g := p.Game()
		prompted := episode.Seat{Policy: game.Policy{Kind: game.Prompted}, Model: always(0)}
		e := start(t, g, prompted)
		for seat := range g.Info().Seats {
			check(t, e.TakeOver(seat, episode.Bot(g.Info().Fallback)))
		}
		_, err := e.Step()
		check(t, err)
		clone := e.Clone()
		check(t, clone.TakeOver(0, prompted))
		tallies, err := clone.Run(t.Context(), episode.Spec{Strict: true})
		check(t, err)
		gametest.Audit(t, g, clone.Match())
		if tallies[0].Decided == 0 || tallies[1].Turns != 0 || e.Over() {
			t.Errorf("%s: the tallies are %+v", g.Info().Name, tallies)
		}
	}
}

func BenchmarkRollout(b *testing.B) {
	for _, p := range games.All() {
		b.Run(p.Game().Info().Name, func(b *testing.B) {
			e := start(b, p.Game(), episode.Bot(p.Game().Info().Fallback))
			_, err := e.Step()
			check(b, err)
			b.ReportAllocs()
			for b.Loop() {
				check(b, e.Rollout().Finish())
			}
		})
	}
}
