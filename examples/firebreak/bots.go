package firebreak

import (
	"math/rand/v2"
	"slices"

	"cogarena/game/turns"
)

var bots = []turns.Bot[View, Order]{
	{Name: "chaser", Summary: "Douses whichever fire is nearest.", Play: chaser},
	{Name: "chief", Summary: "Tries jobs for the whole crew on imagined fires, and takes its part.", Play: chief},
}

func chaser(c *turns.BotContext, v View) Order {
	me := v.Crew[c.Seat]
	return Order{Job: jobDouse, X: me.X, Y: me.Y}
}

const (
	// The chief tries jobs at this many fires, in this many futures of this many ticks.
	firesTried, futures, horizon = 6, 4, 30
	// fireCost is what it takes each fire that is left at the horizon to be going to destroy.
	fireCost = 2
	// threatRange is how near a fire must be for it to think of ringing a house.
	threatRange = 3
)

// chief chooses for the seats in order, each time given the choices before. Its dice depend only on the tick, so
// every chief in a crew makes the same choices, and they divide the work without a word.
func chief(c *turns.BotContext, v View) Order {
	if v.Forecast != "" {
		c.Say = "The wind will blow " + v.Forecast + "."
	}
	forest := forestOf(v)
	for seat := range c.Seat + 1 {
		best, bestWorth := Order{}, 0
		for i, job := range jobs(&forest, v, seat) {
			v.Crew[seat].Order = job
			if worth := imagine(forest, v); i == 0 || worth > bestWorth {
				best, bestWorth = job, worth
			}
		}
		v.Crew[seat].Order = best
	}
	return v.Crew[c.Seat].Order
}

func forestOf(v View) Forest {
	forest := Forest{Wind: v.Wind}
	for y, row := range v.Map {
		copy(forest.Ground[y][:], row)
	}
	for _, flame := range v.Fires {
		forest.Fuel[flame.Y][flame.X] = int8(flame.Ticks)
	}
	return forest
}

// jobs lists what is worth trying: to go on, to douse here or at a spread of fires, to cut ahead of those, or to
// ring a house.
func jobs(forest *Forest, v View, seat turns.Seat) []Order {
	me := v.Crew[seat]
	list := []Order{me.Order, {Job: jobDouse, X: me.X, Y: me.Y}}
	across := winds[(slices.Index(winds, v.Wind)+1)%len(winds)]
	ahead, along := stepOf(v.Wind), stepOf(across)
	tried := min(firesTried, len(v.Fires))
	for i := range tried {
		flame := v.Fires[(2*i+1)*len(v.Fires)/(2*tried)]
		list = append(list, Order{Job: jobDouse, X: flame.X, Y: flame.Y})
		if from := (Cell{flame.X + 2*(ahead.X-along.X), flame.Y + 2*(ahead.Y-along.Y)}); from.onMap() {
			list = append(list, Order{Job: jobCut, X: from.X, Y: from.Y, Heading: across})
		}
	}
	for home := range forest.all(house) {
		_, exposed := forest.treeBeside(home)
		if flame, _ := forest.nearest(fire, home); exposed && flame.distance(home) <= threatRange {
			list = append(list, Order{Job: jobRing, X: home.X, Y: home.Y})
		}
	}
	return list
}

// imagine adds up what is left of the forest in a few futures, if the crew keeps to its orders.
func imagine(forest Forest, v View) (worth int) {
	for future := range futures {
		f, crew := forest, slices.Clone(v.Crew)
		random := rand.New(rand.NewPCG(uint64(v.Tick), uint64(future)))
		for range horizon {
			for i := range crew {
				crew[i].work(&f)
			}
			f.burn(random)
		}
		worth += f.worth() - fireCost*f.count(fire)
	}
	return worth
}
