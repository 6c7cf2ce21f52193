package analysis_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"cogarena/analysis"
	"cogarena/episode"
	"cogarena/game/turns"
)

// The orchard is a game whose true values are known. Each of two pickers may pick up to 5 a turn, for 20 turns.

type orchardSettings struct {
	Storm bool `json:"storm" help:"Whether a storm may take 60 in turn 12."`
	Gusts bool `json:"gusts" help:"Whether the wind in the chosen row adds or takes up to 20 at the end."`
}

type orchard struct {
	Settings    orchardSettings
	Picked, Row int
	Jammed      bool
}

type picking struct {
	Pick int  `json:"pick" range:"0..5" help:"How many to pick."`
	Drop int  `json:"drop,omitempty" range:"0..60" help:"How many to drop."`
	Row  int  `json:"row,omitempty" range:"0..99" help:"A row to move to."`
	Jam  bool `json:"jam,omitempty" help:"Jam the cart for as long as anyone asks for row 0."`
}

var orchardGame = turns.MustNew(turns.Rules[orchardSettings, orchard, orchard, picking]{
	Name: "orchard", Summary: "Pick fruit.", Seats: 2, Cooperative: true, Starter: "Pick.", ReviewBudget: 20_000,
	Limits:  func(orchardSettings, int) turns.Limits { return turns.Limits{Turns: 20, MaxScore: 220} },
	Explain: func(orchardSettings, int) string { return "Pick." },
	Start:   func(_ *turns.Context, settings orchardSettings) orchard { return orchard{Settings: settings} },
	View:    func(s *orchard, _ turns.Seat) orchard { return *s },
	Score:   func(s *orchard, _ turns.Seat) float64 { return float64(max(s.Picked, 0)) },
	Step: func(c *turns.Context, s *orchard, orders []picking) {
		for _, order := range orders {
			s.Jammed, s.Row = s.Jammed && order.Row == 0, s.Row+order.Row
		}
		for _, order := range orders {
			if !s.Jammed {
				s.Picked += order.Pick - order.Drop
			}
		}
		s.Jammed = s.Jammed || orders[0].Jam
		if s.Settings.Storm && c.Turn == 12 && c.Random("storm").IntN(12) == 0 {
			s.Picked -= 60
		}
		if s.Settings.Gusts && c.Turn == 19 {
			s.Picked += c.Random(fmt.Sprint("row", s.Row)).IntN(41) - 20
		}
	},
	Bots: []turns.Bot[orchard, picking]{{
		Name: "picker", Summary: "Picks all it can.",
		Play: func(*turns.BotContext, orchard) picking { return picking{Pick: 5} },
	}},
}).Game()

// reviewOrchard reviews an episode in which the second picker, or for a jam the first, gives the orders of a script.
func reviewOrchard(t *testing.T, settings string, seed int64, seat int, script func(turn int) string) *analysis.Review {
	t.Helper()
	config := configOf(orchardGame, settings)
	config.SetSeedAndNames(seed, []string{"a", "b"})
	e := must(episode.New(orchardGame, config, episode.Bots(2, "picker")))
	for !e.Over() {
		if request := e.Pending()[seat]; script(request.Turn) != "" {
			must(0, e.Give(request, readOrder(e.Match().Ask(request), []byte(script(request.Turn)))))
		}
		must(e.Step())
	}
	replay := must(orchardGame.ReadReplay(e.Match().Replay()))
	review := must(analysis.Episode(t.Context(), orchardGame, replay, analysis.Options{}))
	checkSums(t, review)
	return review
}

func only(orders map[int]string) func(int) string {
	return func(turn int) string { return orders[turn] }
}

func TestABlunderIsLaidOnItsSeatAndTurn(t *testing.T) {
	review := reviewOrchard(t, "", 1, 1, only(map[int]string{7: `{"pick":5,"drop":50}`}))
	if review.Verdict != analysis.Blunder || len(review.Mistakes) != 1 {
		t.Fatalf("%s %+v", review.Summary, review.Mistakes)
	}
	m := review.Mistakes[0]
	if m.Turn != 7 || m.Seat != 1 || m.Loss != 50 || string(m.BetterMove.Order) != `{"pick":5}` {
		t.Errorf("%+v", m)
	}
	if review.Curve[7].Value != 200 || review.Curve[8].Value != 150 {
		t.Error(review.Curve)
	}
}

func TestATinyLossIsNamedWhenItIsAllThatWasLost(t *testing.T) {
	review := reviewOrchard(t, "", 1, 1, only(map[int]string{3: `{"pick":4}`}))
	if review.Verdict != analysis.Clean || len(review.Mistakes) != 1 || review.Mistakes[0].Turn != 3 {
		t.Errorf("%s %+v", review.Summary, review.Mistakes)
	}
}

func TestManySmallLossesAreASlowLeak(t *testing.T) {
	review := reviewOrchard(t, "", 1, 1, func(int) string { return `{"pick":3}` })
	if review.Verdict != analysis.SlowLeak || math.Abs(review.Lost.Leak+review.Lost.Mistakes-40) > 1e-9 {
		t.Errorf("%s %+v", review.Summary, review.Lost)
	}
}

func TestAStormIsBadLuckEvenInATurnThatWasPlayedOtherwise(t *testing.T) {
	for _, orders := range []map[int]string{nil, {12: `{"pick":5,"row":1}`}} {
		for seed := int64(1); ; seed++ {
			review := reviewOrchard(t, `{"storm":true}`, seed, 1, only(orders))
			if review.Score == 200 {
				continue
			}
			if review.Verdict != analysis.BadLuck || len(review.Mistakes) != 0 || review.Lost.Leak != 0 ||
				len(review.BadLuck) != 1 || review.BadLuck[0].Turn != 12 {
				t.Errorf("%v: %s %+v %+v", orders, review.Summary, review.Lost, review.BadLuck)
			}
			break
		}
	}
}

func TestADipThatOnlyTheChampionCannotLeaveIsNoMistake(t *testing.T) {
	const jam, free = `{"pick":5,"jam":true}`, `{"pick":5,"row":1}`
	review := reviewOrchard(t, "", 1, 0, only(map[int]string{4: jam, 5: free}))
	if review.Verdict != analysis.Clean || len(review.Mistakes) != 0 || review.Curve[5].Value != 200 {
		t.Errorf("%s %+v %v", review.Summary, review.Mistakes, review.Curve)
	}
	// The jam now costs the five turns that it lasts, and not all that the champion would have lost.
	review = reviewOrchard(t, "", 1, 0, only(map[int]string{4: jam, 10: free}))
	if len(review.Mistakes) != 1 || review.Mistakes[0].Turn != 4 || review.Mistakes[0].Loss != 50 {
		t.Errorf("%s %+v %v", review.Summary, review.Mistakes, review.Curve)
	}
}

func TestNoiseIsSeldomCalledAMistake(t *testing.T) {
	// Every row is as good as any other, so all these turns differ from the champion's only by noise.
	const episodes, changed = 10, 19
	wrong := 0
	for seed := range int64(episodes) {
		review := reviewOrchard(t, `{"gusts":true}`, seed, 1, func(turn int) string {
			return strings.Repeat(`{"pick":5,"row":1}`, count(turn < changed))
		})
		wrong += len(review.Mistakes)
	}
	if wrong > episodes*changed/40 {
		t.Errorf("%d of %d harmless turns were called mistakes", wrong, episodes*changed)
	}
	t.Log(wrong)
}

func TestALossThatIsSmallBesideTheNoiseIsFoundWhenItIsTheOnlyOne(t *testing.T) {
	// The wind moves the gap between two roll-outs by about 17, and the turn loses 6.
	const episodes = 10
	found := 0
	for seed := range int64(episodes) {
		turn := 3 + int(seed)
		review := reviewOrchard(t, `{"gusts":true}`, seed, 1, only(map[int]string{turn: `{"pick":5,"drop":6,"row":1}`}))
		found += count(len(review.Mistakes) == 1 && review.Mistakes[0].Turn == turn)
	}
	if found < episodes-1 {
		t.Errorf("it was found in %d of %d", found, episodes)
	}
}
