package episode_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/settings"
	"cogarena/games"
	"cogarena/internal/replytest"
	"cogarena/model"
)

// trial is an episode with a prompt in every seat. Inside a synctest bubble its clock is virtual.
type trial struct {
	episode.Spec
	Terms   game.Terms
	Match   game.Match
	Past    game.Replay
	Resume  int
	seats   []episode.Seat
	game    game.Game
	log     []episode.Entry
	tallies []episode.Tally
}

func newTrial(t *testing.T, name, changes string, client model.Client) *trial {
	t.Helper()
	p, err := games.All().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	g := p.Game()
	config := gametest.Config(t, g, "certification", 5)
	if err := settings.ApplyAll(config, []byte(changes)); err != nil {
		t.Fatal(err)
	}
	r := &trial{game: g, Terms: config.Terms(), Match: g.Start(config)}
	r.seats = gametest.Prompted(config, "Win.", client)
	r.Spec = episode.Spec{Started: time.Now(), Log: func(entry episode.Entry) { r.log = append(r.log, entry) }}
	for index, seat := range r.seats {
		r.Match.Seat(index, seat.Policy)
	}
	return r
}

func (r *trial) run(ctx context.Context) ([]episode.Tally, error) {
	e, err := episode.Seated(r.game.Info(), r.Terms, r.Match, r.seats)
	if err != nil {
		return nil, err
	}
	e.Follow(r.Past, r.Resume)
	return e.Run(ctx, r.Spec)
}

func (r *trial) inWorkbench() *trial {
	r.Started, r.Strict = time.Time{}, true
	return r
}

func (r *trial) forking(t *testing.T, original *trial, turn int) *trial {
	t.Helper()
	var err error
	if r.Past, err = r.game.ReadReplay(original.Match.Replay()); err != nil {
		t.Fatal(err)
	}
	r.Resume = turn
	return r
}

func (r *trial) play(t *testing.T) *trial {
	t.Helper()
	var err error
	if r.tallies, err = r.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	gametest.Audit(t, r.game, r.Match)
	return r
}

// slow answers with an order after a delay, unless its context ends first.
func slow(delay func(model.Request) time.Duration) gametest.ModelFunc {
	return func(ctx context.Context, request model.Request) (model.Response, error) {
		select {
		case <-time.After(delay(request)):
			usage := model.Usage{InputTokens: 2000, OutputTokens: 7}
			return model.Response{Text: replytest.Order(""), Usage: usage}, nil
		case <-ctx.Done():
			return model.Response{}, ctx.Err()
		}
	}
}

func always(delay time.Duration) gametest.ModelFunc {
	return slow(func(model.Request) time.Duration { return delay })
}

func saying(response model.Response, err error) gametest.ModelFunc {
	return func(context.Context, model.Request) (model.Response, error) { return response, err }
}

func causes(entry episode.Entry) (all []game.Cause) {
	for _, attempt := range entry.Attempts {
		all = append(all, attempt.Cause)
	}
	return all
}

func fellBackAfterTwo(entry episode.Entry, cause game.Cause) bool {
	return entry.Source == game.FromFallback && slices.Equal(causes(entry), []game.Cause{cause, cause})
}

func TestSeatsAreAskedInParallel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newTrial(t, "lantern", `{}`, always(8*time.Second)).play(t)
		if took := time.Since(r.Started); took != 12*8*time.Second {
			t.Errorf("12 turns of 8 s took %v", took)
		}
		want := episode.Tally{Turns: 10, Decided: 10, Calls: 10, InputTokens: 20000, OutputTokens: 70, LatencyMS: 80000}
		if !reflect.DeepEqual(r.tallies[0], want) {
			t.Errorf("the tally is %+v, want %+v", r.tallies[0], want)
		}
	})
}

func TestASlowModelGetsOneRetryWithAHintAndThenTheFallback(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newTrial(t, "lantern", `{}`, slow(func(request model.Request) time.Duration {
			if request.Turn > 1 || request.Turn == 1 && request.Attempt == 2 {
				return 0
			}
			return time.Hour
		})).play(t)
		lost, saved := r.log[0], r.log[3]
		if !fellBackAfterTwo(lost, game.CauseTimeout) {
			t.Fatalf("turn 0 is %+v", lost)
		}
		first, second := lost.Attempts[0], lost.Attempts[1]
		if first.LatencyMS != 8500 || second.LatencyMS != 3500 {
			t.Errorf("the attempts took %d and %d ms", first.LatencyMS, second.LatencyMS)
		}
		if hint, extends := strings.CutPrefix(second.Prompt.User, first.Prompt.User); !extends || hint == "" {
			t.Errorf("the retry is not the first request and a hint:\n%s", second.Prompt.User)
		}
		if saved.Source != game.FromModel || !slices.Equal(causes(saved), []game.Cause{game.CauseTimeout, ""}) {
			t.Errorf("turn 1 is %+v", saved)
		}
	})
}

func TestTheTurnBudgetLimitsBothAttempts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newTrial(t, "lantern", `{"turnBudgetSeconds": 2}`, always(time.Hour)).play(t)
		if took := time.Since(r.Started); took != 12*2*time.Second {
			t.Errorf("12 turns of 2 s took %v", took)
		}
	})
}

func TestTheBudgetGuardFinishesTheMatchOnBots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newTrial(t, "lantern", `{"wallClockBudgetSeconds": 60}`, always(time.Hour)).play(t)
		// Turn 3 opens with 24 s left, which is less than two turn budgets.
		if took := time.Since(r.Started); took != 36*time.Second || !r.Match.Outcome().Complete {
			t.Errorf("the match took %v: %s", took, r.Match.Results())
		}
		if n := bytes.Count(r.Match.Events(), []byte(`"type":"budget_guard"`)); n != 1 {
			t.Errorf("the guard engaged %d times", n)
		}
		if last := r.log[len(r.log)-1]; !slices.Equal(causes(last), []game.Cause{game.CauseBudgetGuard}) {
			t.Errorf("the last decision is %+v", last)
		}
	})
}

func TestEveryGameStopsAtItsDeadlineOrOnShutdown(t *testing.T) {
	for _, name := range games.All().Names() {
		t.Run(name, func(t *testing.T) {
			for _, byClock := range []bool{true, false} {
				synctest.Test(t, func(t *testing.T) {
					ctx, shutDown := context.WithCancel(t.Context())
					defer shutDown()
					r := newTrial(t, name, `{}`, always(0))
					r.Progress = func(tick int) {
						if tick >= 300 && byClock {
							time.Sleep(r.Terms.Timing.Budget + time.Second)
						} else if tick >= 300 {
							shutDown()
						}
					}
					if _, err := r.run(ctx); err != nil {
						t.Fatal(err)
					}
					gametest.Audit(t, r.game, r.Match)
					if !bytes.Contains(r.Match.Results(), []byte(`"reason":"deadline"`)) {
						t.Errorf("the results are %s", r.Match.Results())
					}
				})
			}
		})
	}
}

func TestAPanicEndsEveryGameAsAFault(t *testing.T) {
	for _, name := range games.All().Names() {
		r := newTrial(t, name, `{}`, nil)
		r.Progress = func(tick int) {
			if tick >= 200 {
				panic("broken")
			}
		}
		if _, err := r.run(t.Context()); err == nil || !r.Match.Over() || r.Match.Outcome().Complete {
			t.Fatalf("%s: error %v, over %v", name, err, r.Match.Over())
		}
		gametest.Audit(t, r.game, r.Match)
	}
}

// brokenModel panics, on the goroutine that asks it.
type brokenModel struct{ model.Client }

func TestAPanicWhileAskingASeatIsAFaultToo(t *testing.T) {
	for _, name := range games.All().Names() {
		r := newTrial(t, name, `{}`, brokenModel{}).inWorkbench()
		if _, err := r.run(t.Context()); err == nil || !strings.Contains(err.Error(), "internal fault") {
			t.Fatalf("%s: error %v", name, err)
		}
		gametest.Audit(t, r.game, r.Match)
	}
}

func TestReplies(t *testing.T) {
	for _, test := range []struct {
		reply  model.Response
		intent string
		cause  game.Cause
	}{
		{reply: model.Response{Text: `maybe {"intent":"wait"}</think>{"intent":"hide"}`}, intent: "hide"},
		{reply: model.Response{Text: `{"order":{"intent":"push","crate":4}}`}, intent: "push"},
		{reply: model.Response{Text: `{"intent":"wait"}? No`, Stop: model.StopTokenLimit}, cause: game.CauseTokenLimit},
		{reply: model.Response{Text: `Not {"intent":"push"}. Final: {"intent":"fly"}`}, cause: game.CauseParse},
		{reply: model.Response{Text: `{"intent":"wait","no`, Stop: model.StopTokenLimit}, cause: game.CauseTokenLimit},
		{reply: model.Response{Stop: model.StopTokenLimit}, cause: game.CauseTokenLimit},
		{reply: model.Response{Text: `{"intent":"wait"}`, Stop: model.StopRefusal}, cause: game.CauseRefusal},
	} {
		r := newTrial(t, "lantern", `{}`, saying(test.reply, nil)).play(t)
		entry := r.log[0]
		var order struct{ Intent string }
		if err := json.Unmarshal(entry.Order, &order); err != nil {
			t.Fatal(err)
		}
		if test.cause == "" && (entry.Source != game.FromModel || order.Intent != test.intent) {
			t.Errorf("%+v gives %s from %s", test.reply, entry.Order, entry.Source)
		}
		if test.cause == game.CauseParse && entry.Attempts[0].Cause == game.CauseIllegal {
			test.cause = game.CauseIllegal
		}
		if test.cause != "" && !fellBackAfterTwo(entry, test.cause) {
			t.Errorf("%+v gives causes %v from %s", test.reply, causes(entry), entry.Source)
		}
		if test.cause == game.CauseTokenLimit && !bytes.Contains(r.Match.Replay(), []byte("token limit")) {
			t.Error("the replay does not name the token limit")
		}
	}
}

func TestARefusedKeyIsNotTriedAgain(t *testing.T) {
	var calls atomic.Int32
	r := newTrial(t, "lantern", `{}`, gametest.ModelFunc(func(context.Context, model.Request) (model.Response, error) {
		calls.Add(1)
		refusal := &model.Error{Kind: model.KeyRefused, Public: "status 401", Words: "the provider's words"}
		return model.Response{}, refusal
	})).play(t)
	if calls.Load() != 3 || r.tallies[0].Decided != 0 {
		t.Errorf("%d calls were made, and the tally is %+v", calls.Load(), r.tallies[0])
	}
	replay := r.Match.Replay()
	if bytes.Contains(replay, []byte("provider's words")) || !bytes.Contains(replay, []byte("status 401")) {
		t.Error("the replay must give the status, and not the provider's words")
	}
	if !strings.Contains(r.log[0].Attempts[0].Detail, "provider's words") {
		t.Errorf("the private log has only %q", r.log[0].Attempts[0].Detail)
	}
}

func TestInTheWorkbenchTheClockDecidesNothing(t *testing.T) {
	for _, name := range games.All().Names() {
		synctest.Test(t, func(t *testing.T) {
			quick := newTrial(t, name, `{}`, always(0)).inWorkbench().play(t)
			glacial := newTrial(t, name, `{}`, always(time.Hour)).inWorkbench().play(t)
			last := len(quick.log) - 1
			if !bytes.Equal(quick.log[last].View, glacial.log[last].View) {
				t.Errorf("a slow model changed the view\n%s\ninto\n%s", quick.log[last].View, glacial.log[last].View)
			}
			if !bytes.Equal(quick.Match.Results(), glacial.Match.Results()) || glacial.tallies[0].Decided == 0 {
				t.Errorf("a slow model changed\n%s\ninto\n%s", quick.Match.Results(), glacial.Match.Results())
			}
		})
	}
}

func TestInTheWorkbenchAFailedCallIsAnErrorAndNoScore(t *testing.T) {
	failure := &model.Error{Kind: model.Rejected, Public: "status 404"}
	for _, name := range games.All().Names() {
		r := newTrial(t, name, `{}`, saying(model.Response{}, failure)).inWorkbench()
		if _, err := r.run(t.Context()); !errors.Is(err, failure) {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}

func TestAForkFromBeyondTheLastTurnIsAnError(t *testing.T) {
	original := newTrial(t, "lantern", `{}`, always(0)).inWorkbench().play(t)
	newTrial(t, "lantern", `{}`, always(0)).inWorkbench().forking(t, original, 11).play(t)
	_, err := newTrial(t, "lantern", `{}`, nil).inWorkbench().forking(t, original, 12).run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "the replay's last is turn 11") {
		t.Errorf("the error is %v", err)
	}
}

func TestTheLogRoundTrips(t *testing.T) {
	r := newTrial(t, "lantern", `{}`, saying(model.Response{Text: "<b>é</b>\n" + replytest.Order("x")}, nil)).play(t)
	encoded := episode.EncodeLog(r.log)
	decoded, err := episode.DecodeLog(bytes.NewReader(encoded))
	if err != nil || len(decoded) != len(r.log) || !bytes.Equal(episode.EncodeLog(decoded), encoded) {
		t.Errorf("%d of %d entries came back: %v", len(decoded), len(r.log), err)
	}
	if _, err := episode.DecodeLog(bytes.NewReader(encoded[:len(encoded)-10])); err == nil {
		t.Error("a cut log was accepted")
	}
}
