package mover_test

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/settings"
	"cogarena/games/tandem"
	"cogarena/games/tandem/bots/mover"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
	"cogarena/games/tandem/wire"
)

func TestStrength(t *testing.T) {
	const firstSeed, seeds = 500, 8
	for _, c := range []struct {
		changes  string
		lineUp   []string
		meanOver float64
	}{
		{`{}`, []string{tandem.Mover}, 0.98},
		{`{"maxTicks":1440}`, []string{tandem.Mover}, 0.98},
		{`{}`, []string{tandem.Mover, tandem.Porter}, 0.83},
		{`{}`, []string{tandem.Porter, tandem.Mover}, 0.83},
		{`{"turnTicks":30}`, []string{tandem.Mover}, 0.95},
		{`{"maxSeatForceMilliNewtons":400000}`, []string{tandem.Mover}, 0.9},
	} {
		var total float64
		for seed := range int64(seeds) {
			config := gametest.Config(t, tandem.Game{}, "", firstSeed+seed)
			if err := settings.ApplyAll(config, []byte(c.changes)); err != nil {
				t.Fatal(err)
			}
			total += gametest.Play(t, wire.Protocol{}, config, c.lineUp...).Outcome().Scores[0]
		}
		if mean := total / seeds; mean < c.meanOver {
			t.Errorf("%v with %s score %.3f, want over %.2f", c.lineUp, c.changes, mean, c.meanOver)
		}
	}
}

// A player that restarts, or whose orders are lost, meets views that do not follow from its last.
func TestItTakesOverAtAnyTurn(t *testing.T) {
	for seed := range int64(6) {
		m := tandem.Game{}.Start(gametest.Config(t, tandem.Game{}, "", seed)).(*tandem.Match)
		for !m.Over() {
			requests, _ := m.Open()
			var decisions []game.Decision
			for _, request := range requests {
				bot := tandem.Mover
				if request.Turn < int(2*seed) || request.Turn/4 == 4 {
					bot = tandem.Porter
				}
				decisions = append(decisions, game.Decision{Request: request, Order: m.BotOrder(request, bot)})
			}
			m.Answer(decisions)
			m.Advance(100)
		}
		if !m.World.Delivered() {
			t.Errorf("seed %d: %s", seed, m.Story())
		}
	}
}

func TestAnyViewGetsAnOrderInRange(t *testing.T) {
	m := tandem.Game{}.Start(gametest.Config(t, tandem.Game{}, "", 1))
	m.Advance(100)
	sample := m.Ask(game.Request{}).View()
	rapid.Check(t, func(t *rapid.T) {
		var bot mover.Mover
		var last view.Record
		for range 2 {
			var v view.View
			if err := json.Unmarshal(sample, &v); err != nil {
				t.Fatal(err)
			}
			number := func(name string, limit float64) view.Decimal {
				return view.Decimal(rapid.Float64Range(-limit, limit).Draw(t, name))
			}
			v.Turn, v.Route.DoorsCleared, v.LastOrder = rapid.IntRange(-1, 2).Draw(t, "turn"),
				rapid.IntRange(-1, 5).Draw(t, "cleared"), &last
			v.Route.NextDoorways = v.Route.NextDoorways[:rapid.IntRange(0, 3).Draw(t, "doorways")]
			v.Couch.Pos = view.Point{number("x", 30), number("y", 30)}
			v.Couch.Vel = view.Point{number("vx", 4), number("vy", 4)}
			v.Couch.Angle, v.Couch.Spin = number("angle", 360), number("spin", 150)
			v.Clock.Elapsed = number("elapsed", 100)
			order := bot.Decide(&v)
			last.Q = order.Numbers()
			if sim.OrderOf(last.Q) != order.Order || order.Drive.Unit() != order.Drive {
				t.Fatalf("the order is %+v", order)
			}
		}
	})
}

// A match lets its movers share a search. That must not let anything pass between the seats.
func TestSharingASearchChangesNoOrder(t *testing.T) {
	for seed := range int64(4) {
		m := tandem.Game{}.Start(gametest.Config(t, tandem.Game{}, "", seed)).(*tandem.Match)
		var apart [sim.Seats]mover.Mover
		for !m.Over() {
			requests, _ := m.Open()
			var decisions []game.Decision
			for _, request := range requests {
				order := m.BotOrder(request, tandem.Mover)
				if alone := apart[request.Seat].Decide(m.View(request.Seat)); order != alone {
					t.Fatalf("seed %d, %+v: %v in the match, but %v alone", seed, request, order, alone)
				}
				if request.Turn%7 == int(seed) && request.Seat == sim.Aft {
					order = m.BotOrder(request, tandem.Mule)
				}
				decisions = append(decisions, game.Decision{Request: request, Order: order})
			}
			m.Answer(decisions)
			m.Advance(100)
		}
	}
}

// Beside a stranger a mover remembers much: samples, guesses and a detour.
func TestACloneGivesTheSameOrdersBesideAStranger(t *testing.T) {
	playTurn := func(m *tandem.Match, partner string) game.Order {
		requests, _ := m.Open()
		own := m.BotOrder(requests[sim.Fore], tandem.Mover)
		m.Answer([]game.Decision{
			{Request: requests[sim.Fore], Order: own},
			{Request: requests[sim.Aft], Order: m.BotOrder(requests[sim.Aft], partner)},
		})
		m.Advance(100)
		return own
	}
	var matches [2]*tandem.Match
	for i := range matches {
		matches[i] = tandem.Game{}.Start(gametest.Config(t, tandem.Game{}, "", 4)).(*tandem.Match)
		matches[i].Advance(100)
	}
	for turn := range 14 {
		// One match is replaced by its clone on every turn, and the original goes another way.
		original := matches[0]
		matches[0] = original.Clone().(*tandem.Match)
		playTurn(original, tandem.Porter)
		playTurn(original, tandem.Porter)
		if cloned, plain := playTurn(matches[0], tandem.Mule), playTurn(matches[1], tandem.Mule); cloned != plain {
			t.Fatalf("turn %d: the clone orders %v, and the mover that was never cloned %v", turn, cloned, plain)
		}
	}
}
