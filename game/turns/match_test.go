package turns_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/game/turns"
	"cogarena/game/turns/turnstest"
)

func TestTheContractHolds(t *testing.T) { turnstest.Run(t, rangeGame) }

func TestTheContractHoldsForTeamsWithTicks(t *testing.T) {
	turnstest.Run(t, changed(t, func(r *rangeRules) {
		r.Seats, r.Teams = 4, []string{"Red", "Blue"}
		r.Limits = func(s rangeSettings, _ int) turns.Limits {
			return turns.Limits{Turns: s.Turns, Ticks: 3, MaxScore: 1e6}
		}
		r.Score = func(s *rangeState, seat turns.Seat) float64 { return float64(s.Points[seat%2]) }
	}))
}

type observed struct {
	Role   string
	Events []string
	Heard  []struct{ From, Text string }
	Notes  string
}

func seenBy[S any](t *testing.T, play *turnstest.Play[S], seat int) (seen observed) {
	t.Helper()
	if err := json.Unmarshal([]byte(play.Seen(seat)), &seen); err != nil {
		t.Fatal(err)
	}
	return seen
}

func TestTalkReachesItsAudienceAfterItsDelay(t *testing.T) {
	play := turnstest.Start[rangeState](t, rangeGame, `{}`)
	heard := func(seat int) string { return fmt.Sprint(seenBy(t, play, seat).Heard) }
	const talkative = `{"shoot":"Birch","say":"a long\nmessage indeed","notes":"mine","aside":"psst"}`
	play.Turn(talkative, `{"shoot":0}`, `{"shoot":0}`)
	const message = "[{Amber a long messa}]"
	if heard(0) != message || heard(1) != "[]" {
		t.Errorf("after one turn the sender has %s, and the target %s", heard(0), heard(1))
	}
	for seat, want := range []string{"mine", "", ""} {
		if seenBy(t, play, seat).Notes != want || strings.Contains(play.Seen(seat), "psst") {
			t.Errorf("seat %d is told %s", seat, play.Seen(seat))
		}
	}
	play.Turn(`{"shoot":1}`, `{"shoot":0}`, `{"shoot":0}`)
	if heard(1) != message || heard(2) != "[]" || seenBy(t, play, 0).Notes != "" {
		t.Errorf("after two turns the target has %s, and the third seat %s", heard(1), heard(2))
	}
}

func TestTextsCanBeTurnedOff(t *testing.T) {
	play := turnstest.Start[rangeState](t, changed(t, func(r *rangeRules) {
		r.Talk, r.NoteRunes, r.AsideRunes, r.History = nil, turns.Off, turns.Off, turns.Off
	}), `{"num_agents":2,"turns":1}`)
	rules := play.Match.Ask(game.Request{}).Rules()
	play.Turn(`{"shoot":1,"say":"WORD","notes":"WORD","aside":"WORD"}`, `{"shoot":0}`)
	for _, word := range []string{"WORD", `"say"`, `"notes"`, `"aside"`, `"heard"`} {
		if strings.Contains(rules+string(play.Match.Replay()), word) {
			t.Errorf("%s is in the prompt or the replay", word)
		}
	}
	if events := seenBy(t, play, 0).Events; events != nil {
		t.Errorf("a seat is told %q", events)
	}
}

func TestAStreamDoesNotShiftAnother(t *testing.T) {
	greedy := changed(t, func(r *rangeRules) {
		start := r.Start
		r.Start = func(c *turns.Context, s rangeSettings) rangeState {
			c.Random("other").Uint64()
			return start(c, s)
		}
	})
	cards := func(p protocol.Protocol, seed int) []int {
		return turnstest.Start[rangeState](t, p, fmt.Sprintf(`{"seed":%d}`, seed)).State().Cards
	}
	if !slices.Equal(cards(rangeGame, 1), cards(greedy, 1)) || slices.Equal(cards(rangeGame, 1), cards(rangeGame, 2)) {
		t.Errorf("seed 1 deals %v and %v, and seed 2 %v", cards(rangeGame, 1), cards(greedy, 1), cards(rangeGame, 2))
	}
}

func TestRolesAreDealtByTheSeedAndToldOnlyToTheirSeats(t *testing.T) {
	dealing := changed(t, func(r *rangeRules) {
		start := r.Start
		r.Start = func(c *turns.Context, s rangeSettings) rangeState {
			c.Deal([]string{"spy", "guard", "guard", "guard"}[:c.Seats]...)
			return start(c, s)
		}
	})
	spies := map[int]bool{}
	for seed := range 20 {
		play := turnstest.Start[rangeState](t, dealing, fmt.Sprintf(`{"seed":%d}`, seed))
		spy := slices.Index(play.Match.Outcome().Roles, "spy")
		spies[spy] = true
		for seat := range 3 {
			if strings.Contains(play.Seen(seat), "spy") != (seat == spy) {
				t.Errorf("the spy is seat %d, and seat %d is told %s", spy, seat, play.Seen(seat))
			}
		}
	}
	if len(spies) != 3 {
		t.Errorf("in 20 seeds the spy sat in %v", spies)
	}
}

func TestOrdersStandAndATurnCanEndEarly(t *testing.T) {
	var ticks []string
	play := turnstest.Start[rangeState](t, changed(t, func(r *rangeRules) {
		r.Limits = func(rangeSettings, int) turns.Limits { return turns.Limits{Turns: 9, Ticks: 3, MaxScore: 9} }
		r.Acts = func(s *rangeState, seat turns.Seat) bool { return int(seat) == s.Points[0] }
		r.Step = func(c *turns.Context, s *rangeState, orders []rangeOrder) {
			ticks = append(ticks, fmt.Sprintf("%d.%d %s %v", c.Turn, c.Tick, orders[0].Aim, c.Acted(0)))
			s.Points[0] = c.Turn + 1
			if c.Turn == 0 && c.Tick == 1 {
				c.EndTurn()
			}
		}
	}), `{"num_agents":2}`)
	play.Turn(`{"shoot":1,"aim":"hip"}`)
	play.Turn(`{"shoot":0}`)
	want := []string{"0.0 hip true", "0.1 hip true", "1.0 hip false", "1.1 hip false", "1.2 hip false"}
	if !slices.Equal(ticks, want) || !play.Match.Over() || !play.Match.Outcome().Complete {
		t.Errorf("the ticks were %q, and the outcome is %+v", ticks, play.Match.Outcome())
	}
}

// The secrecy test is only worth having if what it changes shows in a view that leaks.
func TestHideExposesALeak(t *testing.T) {
	leaky := changed(t, func(r *rangeRules) {
		r.View = func(s *rangeState, seat turns.Seat) rangeView { return rangeView{seat, s.Cards[1], s.Points} }
	})
	for _, p := range []protocol.Protocol{rangeGame, leaky} {
		play := turnstest.Start[rangeState](t, p, `{}`)
		before := play.Seen(0)
		p.(hider).Hide(play.Match, 0, rand.New(rand.NewPCG(1, 2)))
		if shows := play.Seen(0) != before; shows != (p == leaky) {
			t.Errorf("hiding turned %s into %s", before, play.Seen(0))
		}
	}
}

func TestHideReachesASecretInsideAMap(t *testing.T) {
	type box struct {
		Prize int `secret:"all"`
	}
	type state struct{ Boxes map[string]box }
	rules := minimal[struct{}, state, richOrder]()
	rules.Start = func(c *turns.Context, _ struct{}) state {
		return state{map[string]box{"red": {c.Random("prize").Int()}}}
	}
	p := turns.MustNew(rules)
	play := turnstest.Start[state](t, p, `{}`)
	before := play.State().Boxes["red"]
	p.(hider).Hide(play.Match, 0, rand.New(rand.NewPCG(1, 2)))
	if play.State().Boxes["red"] == before {
		t.Error("the prize is as it was")
	}
}

type hider interface {
	Hide(game.Match, int, *rand.Rand) bool
}

func TestAFaultOfTheRulesIsNamedAndLeavesAReplayThatVerifies(t *testing.T) {
	late := func(points []int) bool { return points[1] > 0 }
	for want, change := range map[string]func(*rangeRules){
		"the game's Step panicked at match_test.go:": func(r *rangeRules) {
			step := r.Step
			r.Step = func(c *turns.Context, s *rangeState, orders []rangeOrder) {
				step(c, s, orders)
				if c.Turn == 2 {
					c.Random("luck").IntN(0)
				}
			}
		},
		"the game's bot next panicked": func(r *rangeRules) {
			r.Bots[0].Play = func(*turns.BotContext, rangeView) rangeOrder { panic(errors.New("no idea")) }
		},
		"bot next gave Amber an order that its rules refuse: Amber may not shoot itself": func(r *rangeRules) {
			r.Bots[0].Play = func(*turns.BotContext, rangeView) rangeOrder { return rangeOrder{} }
		},
		`refuse: "aim" is "knee", but must be one of head, hip`: func(r *rangeRules) {
			r.Bots[0].Play = func(*turns.BotContext, rangeView) rangeOrder { return rangeOrder{1, "knee"} }
		},
		"Score gives Amber -5, outside its Limits": func(r *rangeRules) {
			r.Score = func(s *rangeState, _ turns.Seat) float64 { return map[bool]float64{true: -5}[late(s.Points)] }
		},
		"but they share a score": func(r *rangeRules) { r.Cooperative = true },
		"Talk.Hears panicked": func(r *rangeRules) {
			r.Talk.Hears = func(*rangeState, rangeOrder, turns.Seat, turns.Seat) bool { panic("deaf") }
		},
	} {
		t.Run(want, func(t *testing.T) {
			g := changed(t, change).Game()
			match, err := episode.PlayBots(t.Context(), g, gametest.Config(t, g, "", 1), nil, "next", "wild")
			wantError(t, err, want)
			gametest.Audit(t, g, match)
			if !strings.Contains(string(match.Results()), `"reason":"fault"`) {
				t.Errorf("the results are %s", match.Results())
			}
		})
	}
}

func TestARecordedOrderThatIsNoLongerLegalFallsBack(t *testing.T) {
	g := rangeGame.Game()
	config := gametest.Config(t, g, "", 1)
	recorded, err := g.ReadReplay(gametest.Play(t, rangeGame, config, "next").Replay())
	if err != nil {
		t.Fatal(err)
	}
	match := g.Start(config)
	requests, _ := match.Open()
	decisions := make([]game.Decision, len(requests))
	for seat, request := range requests {
		// Everybody repeats Amber's shot at Birch, which Birch may not.
		decisions[seat], _ = recorded.Recorded(requests[0])
		decisions[seat].Request = request
	}
	match.Answer(decisions)
	match.Advance(1)
	match.Stop(game.EndDeadline)
	gametest.Audit(t, g, match)
	if !strings.Contains(string(match.Results()), `"fallbacks":[0,1,0]`) {
		t.Errorf("the results are %s", match.Results())
	}
}
