package episode_test

import (
	"bytes"
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games"
	"cogarena/internal/replytest"
	"cogarena/model"
)

// mumbling gives a usable reply only in the turns that usable picks.
func mumbling(usable func(turn int) bool) gametest.ModelFunc {
	return func(_ context.Context, request model.Request) (model.Response, error) {
		if usable(request.Turn) {
			return model.Response{Text: replytest.Order("")}, nil
		}
		return model.Response{Text: "hm"}, nil
	}
}

func TestAFailedTurnRepeatsTheSeatsOwnOrder(t *testing.T) {
	for name, changes := range map[string]string{"lantern": `{}`, "tandem": `{}`, "cooking": planning} {
		play := func(client model.Client) *trial {
			r := newTrial(t, name, changes, client).inWorkbench()
			r.RepeatOrders = true
			return r.play(t)
		}
		steady := play(mumbling(func(int) bool { return true }))
		slipping := play(mumbling(func(turn int) bool { return turn%4 != 3 }))
		for seat, tally := range slipping.tallies {
			if tally.Repeated == 0 || tally.Repeated != tally.Fallbacks() {
				t.Errorf("%s: seat %d's tally is %+v", name, seat, tally)
			}
		}
		for i, entry := range slipping.log {
			if entry.Repeated != (entry.Source == game.FromFallback) || !bytes.Equal(entry.Order, steady.log[i].Order) {
				t.Fatalf("%s: turn %d has %s from %s, not %s",
					name, entry.Turn, entry.Order, entry.Source, steady.log[i].Order)
			}
		}
		if got, want := slipping.Match.Outcome().Scores, steady.Match.Outcome().Scores; !slices.Equal(got, want) {
			t.Errorf("%s: the same orders scored %v and %v", name, got, want)
		}
		fork := newTrial(t, name, changes, nil).inWorkbench().forking(t, slipping, episode.WholeReplay).play(t)
		if !bytes.Equal(fork.Match.Events(), slipping.Match.Events()) {
			t.Errorf("%s: the replay does not repeat the episode", name)
		}
		silent := play(mumbling(func(int) bool { return false })).tallies[0]
		if silent.Repeated != 0 || silent.Turns == 0 {
			t.Errorf("%s: with nothing to repeat, the tally is %+v", name, silent)
		}
	}
}

func TestLateTurnsAndShortenedPromptsAreCounted(t *testing.T) {
	// Lantern allows 8.5 s and then 3.5 s.
	for _, test := range []struct {
		latencies             []time.Duration // of the attempts, of which only the last is usable
		tokens                int
		late, shortened, flex bool
	}{
		{latencies: []time.Duration{8 * time.Second}, tokens: 2000},
		{latencies: []time.Duration{9 * time.Second}, late: true},
		{latencies: []time.Duration{9 * time.Minute}, flex: true},
		{latencies: []time.Duration{time.Minute, 3 * time.Second}},
		{latencies: []time.Duration{time.Second, 4 * time.Second}, late: true},
		{latencies: []time.Duration{time.Second}, tokens: 258, shortened: true},
	} {
		client := gametest.ModelFunc(func(_ context.Context, request model.Request) (model.Response, error) {
			response := model.Response{Latency: test.latencies[request.Attempt-1], Cached: true}
			response.InputTokens = test.tokens
			if request.Attempt == len(test.latencies) && request.Effort == "low" {
				response.Text = replytest.Order("")
			}
			return response, nil
		})
		r := newTrial(t, "lantern", `{}`, client).inWorkbench()
		r.Effort, r.Flex = "low", test.flex
		tally := r.play(t).tallies[0]
		all := map[bool]int{true: tally.Turns}
		if tally.Decided != tally.Turns || tally.Late != all[test.late] || tally.Shortened != all[test.shortened] {
			t.Errorf("%+v gives the tally %+v", test, tally)
		}
	}
}

func TestAPauseInTheProvidersServiceCostsOnlyItsOwnTime(t *testing.T) {
	const pause = 30 * time.Second
	for _, name := range games.All().Names() {
		for _, kind := range []model.Kind{model.Throttled, model.Unavailable} {
			synctest.Test(t, func(t *testing.T) {
				back := time.Now().Add(pause)
				client := gametest.ModelFunc(func(context.Context, model.Request) (model.Response, error) {
					if time.Now().Before(back) {
						return model.Response{}, &model.Error{Kind: kind, Public: "not now"}
					}
					return model.Response{Text: replytest.Order("")}, nil
				})
				r := newTrial(t, name, `{}`, client)
				turn := r.Terms.Timing.Turn
				if r.Terms.Timing.PlanDelay > 0 {
					turn = r.ticking().Terms.Timing.Spacing
				}
				tally := r.play(t).tallies[0]
				if lost := tally.Fallbacks(); lost == 0 || lost > int(pause/turn)+1 || tally.Decided == 0 {
					t.Errorf("%s, with turns of %v: the tally is %+v", name, turn, tally)
				}
			})
		}
	}
}

func TestAnOutageThatNeverEndsStillLetsTheMatchFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newTrial(t, "lantern", `{"wallClockBudgetSeconds": 60}`, saying(model.Response{}, &model.Error{}))
		r.Terms.Timing.Guard = 0
		if !r.play(t).Match.Outcome().Complete {
			t.Errorf("the results are %s", r.Match.Results())
		}
	})
}

func TestTurnsThatCanNeverBeAskedRunAtOnce(t *testing.T) {
	for _, client := range []model.Client{
		nil,
		saying(model.Response{}, &model.Error{Kind: model.SpendLimit}),
		saying(model.Response{}, &model.Error{Kind: model.KeyRefused}),
	} {
		for _, name := range games.All().Names() {
			synctest.Test(t, func(t *testing.T) {
				r := newTrial(t, name, `{}`, client).play(t)
				if took := time.Since(r.Started); took > r.Terms.Timing.Spacing {
					t.Errorf("%s took %v", name, took)
				}
			})
		}
	}
}
