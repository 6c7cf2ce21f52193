package turns_test

import (
	"fmt"
	"testing"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/turns"
)

// The tests' own game: every turn each seat shoots another, for as many points as its secret card. Its order and phase
// have the words that the platform's Parley player insists on.

type rangeSettings struct {
	Turns int `json:"turns" range:"1..50" help:"How many turns are played."`
}

type rangeState struct {
	Points []int
	Cards  []int `secret:"others"`
	// Shots is there for its map, which must be copied and hashed like the rest.
	Shots map[turns.Seat][]string
}

type rangeView struct {
	Me     turns.Seat `json:"me"`
	Card   int        `json:"card" help:"What your shots are worth."`
	Points []int      `json:"points"`
}

type rangeOrder struct {
	Shoot turns.Seat `json:"shoot" help:"The target."`
	Aim   string     `json:"aim,omitempty" oneof:"head,hip" help:"Where to aim."`
}

type rangeResults struct {
	Cards []int      `json:"cards" measure:"true" help:"Each seat's card."`
	First turns.Seat `json:"first" help:"The first seat."`
}

type rangeRules = turns.Rules[rangeSettings, rangeState, rangeView, rangeOrder]

func newRangeRules() rangeRules {
	return rangeRules{
		Name: "range", Summary: "A game for tests.", Seats: 3, MinSeats: 2, MaxSeats: 4, Starter: "Shoot.",
		Settings: rangeSettings{Turns: 4},
		Variants: []game.Variant{{ID: "pair", Summary: "Two seats.", Settings: `{"num_agents":2}`}},
		Limits: func(s rangeSettings, _ int) turns.Limits {
			return turns.Limits{Turns: s.Turns, MinScore: -1, MaxScore: 1000 * float64(s.Turns)}
		},
		Explain: func(s rangeSettings, seats int) string { return fmt.Sprintf("%d seats, %d turns.", seats, s.Turns) },
		Start: func(c *turns.Context, _ rangeSettings) rangeState {
			s := rangeState{Points: make([]int, c.Seats), Shots: map[turns.Seat][]string{}}
			for range c.Seats {
				s.Cards = append(s.Cards, 100+c.Random("cards").IntN(800))
			}
			return s
		},
		View:  func(s *rangeState, seat turns.Seat) rangeView { return rangeView{seat, s.Cards[seat], s.Points} },
		Phase: func(rangeView) string { return "shot" },
		Legal: func(v rangeView) (orders []rangeOrder) {
			for seat := range turns.Seat(len(v.Points)) {
				if seat != v.Me {
					orders = append(orders, rangeOrder{seat, "head"}, rangeOrder{seat, "hip"})
				}
			}
			return orders
		},
		Check: func(v rangeView, order *rangeOrder) error {
			if order.Shoot == v.Me {
				return fmt.Errorf("%v may not shoot itself", v.Me)
			}
			if order.Aim == "" {
				order.Aim = "head"
			}
			return nil
		},
		Step: func(c *turns.Context, s *rangeState, orders []rangeOrder) {
			for seat, order := range orders {
				s.Points[seat] += s.Cards[seat] + c.Random("luck").IntN(100)
				s.Shots[order.Shoot] = append(s.Shots[order.Shoot], order.Aim)
				c.Highlight(turns.Seat(seat), "shot", "%v shoots %v.", turns.Seat(seat), order.Shoot)
			}
		},
		Score:   func(s *rangeState, seat turns.Seat) float64 { return float64(s.Points[seat]) },
		Results: func(s *rangeState) any { return rangeResults{Cards: s.Cards} },
		Talk: &turns.Talk[rangeState, rangeOrder]{
			Runes: 12, Delay: 1,
			Hears: func(_ *rangeState, order rangeOrder, _, to turns.Seat) bool { return to == order.Shoot },
		},
		Bots: []turns.Bot[rangeView, rangeOrder]{
			{Name: "next", Summary: "Shoots the next seat.", Play: func(_ *turns.BotContext, v rangeView) rangeOrder {
				return rangeOrder{Shoot: (v.Me + 1) % turns.Seat(len(v.Points))}
			}},
			{Name: "wild", Summary: "Shoots anybody.", Play: func(c *turns.BotContext, v rangeView) rangeOrder {
				seats := len(v.Points)
				// A bot's view is its own copy, so this must change nothing.
				v.Points[0] = -7
				c.Say, c.Notes = fmt.Sprint("heard ", len(c.Heard)), c.Notes+"."
				return rangeOrder{Shoot: turns.Seat((int(v.Me) + 1 + c.Random.IntN(seats-1)) % seats)}
			}},
		},
	}
}

var rangeGame = turns.MustNew(newRangeRules())

// changed makes the game with a change to its rules.
func changed(t *testing.T, change func(*rangeRules)) protocol.Protocol {
	t.Helper()
	rules := newRangeRules()
	change(&rules)
	made, err := turns.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return made
}
