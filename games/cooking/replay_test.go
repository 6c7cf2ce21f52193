package cooking_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/settings"
	"cogarena/games/cooking"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// start seats a model in seat 0 and bots in the rest.
func start(t testing.TB, changes string) *cooking.Match {
	t.Helper()
	config := gametest.Config(t, cooking.Game{}, "cramped", 9)
	if err := settings.ApplyAll(config, []byte(changes)); err != nil {
		t.Fatal(err)
	}
	match := cooking.Game{}.Start(config).(*cooking.Match)
	match.Seat(0, game.Policy{Kind: game.Prompted})
	return match
}

func step(match *cooking.Match, actions ...sim.Action) {
	var decisions []game.Decision
	for seat, action := range actions {
		decisions = append(decisions, game.Decision{Request: game.Request{Seat: seat}, Order: action})
	}
	match.Answer(decisions)
	match.Advance(1)
}

// saladRun has seat 0 make and serve one salad, with no bot's help. Its plan lands on the way.
func saladRun(t testing.TB) *cooking.Match {
	match := start(t, `{"max_steps":34}`)
	for _, letter := range "WNEEESEEEEWSSWWWWEEENNEEWSSSS....." {
		step(match, sim.Action(strings.IndexRune(".NSWE", letter)), sim.Noop, sim.Noop, sim.Noop)
		if match.Tick() == 3 {
			match.DeliverPlan(game.Decision{Request: game.Request{Tick: 1}, Calls: 1, Order: view.Plan{
				Station: "chop", Recipe: "salad", Zone: "any", Handoff: "none", YieldTo: "none", Say: "salad first",
				Note: "psst",
			}})
		}
	}
	return match
}

func TestGoldenEpisode(t *testing.T) {
	match := saladRun(t)
	question := match.Ask(game.Request{Kind: game.KindPlan, Turn: 1})
	prompt := question.Prompt(question.Rules(), "Make salad.", "no order")
	gametest.Golden(t, "salad.txt", fmt.Appendf(nil, "%s\n%s\n\n%s\n\n%s\n\n%s\n\n%s\n",
		match.Events(), match.Results(), strings.Join(match.Story(), "\n"), question.View(), prompt.System,
		prompt.User))
}

func TestVerifyFindsTheFirstBadTick(t *testing.T) {
	data := saladRun(t).Replay()
	for _, test := range []struct {
		old, new string
		tick     int
	}{
		{`"move_west"`, `"move_east"`, 1},
		{`[3,1,"veg","move_north",0]`, `[3,1,"meat","move_north",0]`, 2},
		{`[3,1,"veg","move_north",0]`, `[3,1,"veg","move_north",1]`, 2},
		{`"ev":"pickup"`, `"ev":"deposit"`, 2},
		{`"zone":"any"`, `"zone":"up"`, 3},
		{`"say":"salad first"`, `"say":["salad first"]`, 3},
		{`"ev":"pickup"`, `"ev":"juggle"`, 2},
		{`{"t":2,`, `{"t":2,"st":{},`, 2},
		{`"chop":{"veg":1`, `"chop":{"veg":2`, 7},
		{`"dishes":1`, `"dishes":2`, 34},
		{`"heat":[`, `"heat":[[1,1,1]`, 34},
		{`"heat":`, `"heat":[[1,1,1]],"HEAT":`, 34},
		{`"tile":24`, `"tile":32`, 0},
		{`"color":1`, `"color":2`, 0},
		{`"seed":9`, `"seed":8`, 0},
	} {
		replay, err := cooking.Game{}.ReadReplay(bytes.Replace(data, []byte(test.old), []byte(test.new), 1))
		if err == nil {
			_, err = replay.Verify()
		}
		if mismatch, ok := errors.AsType[*game.Mismatch](err); !ok || mismatch.Tick != test.tick {
			t.Errorf("with %s: %v, want a mismatch at tick %d", test.new, err, test.tick)
		}
	}
}

func TestReplaysThatCannotBeSimulatedAreRefused(t *testing.T) {
	data := saladRun(t).Replay()
	for _, test := range [][3]string{
		{`"version":"0.1.0"`, `"version":"0.2.0"`, "version"},
		{`"max_steps":34`, `"max_steps":2000000000`, "max_steps"},
		{`"max_steps":34`, `"max_steps":33`, "more ticks"},
		{`"ticket_interarrival":18`, `"ticket_interarrival":0`, "ticket_interarrival"},
		{`"config":{"layout":"cramped"`, `"config":{"layout":"attic"`, "layout"},
		{`"move_west"`, `"jump"`, `tick 1: seat 0 has the unknown action "jump"`},
		{`"ev":"plan","slot":0`, `"ev":"plan","slot":4`, "names no seat"},
		{`"station":"chop"`, `"station":"bar"`, "tick 3: station"},
	} {
		_, err := cooking.Game{}.ReadReplay(bytes.Replace(data, []byte(test[0]), []byte(test[1]), 1))
		if err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("with %s: %v", test[1], err)
		}
	}
}

func TestARecordedPlanIsReturnedForItsTurn(t *testing.T) {
	replay, err := cooking.Game{}.ReadReplay(saladRun(t).Replay())
	if err != nil {
		t.Fatal(err)
	}
	decision, ok := replay.Recorded(game.Request{Kind: game.KindPlan, Turn: 1, Tick: 1})
	if !ok || decision.Order.String() != "chop, for salad" {
		t.Errorf("seat 0's plan is %+v", decision)
	}
	if decision, ok := replay.Recorded(game.Request{Kind: game.KindPlan, Turn: 1, Tick: 1, Seat: 1}); ok {
		t.Errorf("seat 1's plan is %+v", decision)
	}
}

func TestAnyRulesInRangeGiveAReplayThatVerifies(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		changes := map[string]any{"layout": rapid.SampledFrom(sim.Kitchens).Draw(r, "kitchen").Name}
		for _, rule := range settings.Describe(new(sim.Rules)) {
			changes[rule.Key] = rapid.IntRange(int(rule.Range.Low), min(int(rule.Range.High), 60)).Draw(r, rule.Key)
		}
		match := start(t, string(game.AppendJSON(nil, changes)))
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0))
		draw := func() sim.Action { return sim.Action(random.IntN(int(sim.Actions))) }
		for !match.Over() {
			step(match, draw(), draw(), draw(), draw())
		}
		gametest.Audit(t, cooking.Game{}, match)
		if live := match.World().Tickets; live != 0 {
			r.Errorf("tickets %b outlive the episode", live)
		}
	})
}

func FuzzReadReplay(f *testing.F) {
	f.Add(saladRun(f).Replay())
	f.Fuzz(func(_ *testing.T, data []byte) {
		replay, err := cooking.Game{}.ReadReplay(data)
		if err != nil {
			return
		}
		replay.Summary()
		if record, err := replay.Verify(); err == nil {
			record.Story()
		}
	})
}
