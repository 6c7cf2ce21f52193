package cooking_test

import (
	"math/rand/v2"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games/cooking"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
	"cogarena/games/cooking/wire"
)

func TestContract(t *testing.T) {
	gametest.Run(t, gametest.Suite{Protocol: wire.Protocol{}, Hide: hide, Plan: func(text string) game.Object {
		return game.Object{"station": "board", "say": text, "note": text}
	}})
}

// hide changes every counter, station and cog that is outside the seat's window.
func hide(match game.Match, seat int, random *rand.Rand) (changed bool) {
	w := match.(*cooking.Match).World()
	unseen := func(cell sim.Cell) bool {
		hidden := !view.Sees(w.Cogs[seat].Cell, cell)
		changed = changed || hidden
		return hidden
	}
	another := func(item sim.Item) sim.Item { return (item + 1 + sim.Item(random.IntN(int(sim.Items)-1))) % sim.Items }
	for _, cell := range w.Kitchen.Counters {
		if unseen(cell) {
			w.Counters[cell] = another(w.Counters[cell])
		}
	}
	for mate := range w.Cogs {
		if cog := &w.Cogs[mate]; unseen(cog.Cell) {
			cog.Holding = another(cog.Holding)
		}
	}
	if unseen(w.Kitchen.Place[sim.Pot]) {
		w.Pot = sim.Cooker{Phase: sim.Burned}
	}
	if unseen(w.Kitchen.Place[sim.ChopStation]) {
		w.Chop = sim.Chopper{Item: sim.ChoppedMeat}
	}
	return changed
}
