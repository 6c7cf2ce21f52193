package shade_test

import (
	"math/rand/v2"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games/lantern"
	"cogarena/games/lantern/bots/shade"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

func TestAMemoChangesNoOrder(t *testing.T) {
	memo, random := new(shade.Memo), rand.New(rand.NewPCG(1, 2))
	var views view.Builder
	// The matches begin alike and then part, so the memo meets situations that are the same, and nearly the same.
	for round := range 30 {
		plain := []shade.Bot{{}, shade.Rival(1, 0), shade.Rival(2, 0)}[round%3]
		remembering := plain
		remembering.Memo = memo
		m := lantern.Game{}.Start(gametest.Config(t, lantern.Game{}, "", 1)).(*lantern.Match)
		for w := m.World(); !w.Hunting; m.Advance(w.TurnTicks) {
			requests, _ := m.Open()
			for _, request := range requests {
				v := views.Hider(w, request.Seat)
				order := plain.Hide(v)
				if got := remembering.Hide(v); got != order {
					t.Fatalf("round %d, turn %d: %v with the memo, and %v without", round, request.Turn, got, order)
				}
				if random.IntN(8) == 0 {
					order = blunder(random, w, request.Seat)
				}
				order = order.Repaired(true, sim.At(v.You.Pos), w.Crates())
				m.Answer([]game.Decision{{Request: request, Order: order, Source: game.FromBot}})
			}
		}
	}
}
