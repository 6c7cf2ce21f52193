package bench

import (
	"sync"

	"cogarena/game/protocol"
	"cogarena/game/turns"
)

const kitSeats, kitTurns, kitNumbers = 4, 50, 6

type kitState struct {
	Points []int `json:"points"`
}

type kitOrder struct {
	Number int `json:"number" range:"0..5" help:"The number to name."`
}

// KitGame has next to no rules, so that its figures are those of the kit itself: each seat names a number, and gains a
// point if that is the one drawn.
var KitGame = sync.OnceValue(func() protocol.Protocol {
	return turns.MustNew(turns.Rules[struct{}, kitState, kitState, kitOrder]{
		Name: "kit", Summary: "Guess a die.", Seats: kitSeats, Starter: "Guess.",
		Limits:  func(struct{}, int) turns.Limits { return turns.Limits{Turns: kitTurns, MaxScore: kitTurns} },
		Explain: func(struct{}, int) string { return "Name the number that will be drawn." },
		Start:   func(*turns.Context, struct{}) kitState { return kitState{make([]int, kitSeats)} },
		View:    func(s *kitState, _ turns.Seat) kitState { return *s },
		Score:   func(s *kitState, seat turns.Seat) float64 { return float64(s.Points[seat]) },
		Step: func(c *turns.Context, s *kitState, orders []kitOrder) {
			drawn := c.Random("die").IntN(kitNumbers)
			for seat, order := range orders {
				if order.Number == drawn {
					s.Points[seat]++
				}
			}
		},
		Bots: []turns.Bot[kitState, kitOrder]{{
			Name: "zero", Summary: "Names 0.", Play: func(*turns.BotContext, kitState) kitOrder { return kitOrder{} },
		}, {
			Name: "guesser", Summary: "Names its points.",
			Play: func(_ *turns.BotContext, v kitState) kitOrder { return kitOrder{v.Points[0] % kitNumbers} },
		}},
	})
})
