package bots_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"cogarena/games/cooking/sim"
)

// The figures in docs/cooking-bots.md are on seeds from firstSeed, which were not used for tuning.
const firstSeed = 70001

var seedCount = flag.Int("seeds", 0, "measure the figures of docs/cooking-bots.md on so many seeds")

// withOne seats a team of one bot, but for one seat.
func withOne(kitchen string, seed int, team, other string, slot int) scenario {
	s := newScenario(kitchen, seed, team)
	s.team[slot] = other
	return s
}

// measure returns the mean dishes of the scenarios for the measured seeds, and that mean's variance.
func measure(forSeed func(seed int) scenario) (mean, variance float64) {
	dishes := make([]float64, *seedCount)
	for i := range dishes {
		dishes[i] = float64(forSeed(firstSeed + i).play().Dishes())
	}
	mean, variance = stat.MeanVariance(dishes, nil)
	return mean, variance / float64(len(dishes))
}

func withInterval(mean, variance float64) string {
	return fmt.Sprintf("%.2f ± %.2f", mean, 1.96*math.Sqrt(variance))
}

func TestMeasureChef(t *testing.T) {
	if *seedCount == 0 {
		t.Skip("a measurement: give -seeds")
	}
	for _, team := range [][2]string{{"chef", "chef"}, {"brigade", "chef"}} {
		t.Logf("three of %s and one %s, whose seat goes round", team[0], team[1])
		var all, allVariance float64
		for _, kitchen := range sim.Kitchens {
			mean, variance := measure(func(seed int) scenario {
				return withOne(kitchen.Name, seed, team[0], team[1], seed%sim.Seats)
			})
			t.Logf("  %-12s %s", kitchen.Name, withInterval(mean, variance))
			all, allVariance = all+mean, allVariance+variance
		}
		n := float64(len(sim.Kitchens))
		t.Logf("  %-12s %s", "all", withInterval(all/n, allVariance/n/n))
	}
	for _, kitchen := range []string{"ring", "figure-eight"} {
		for slot := range sim.Seats {
			mean, variance := measure(func(seed int) scenario { return withOne(kitchen, seed, "chef", idle, slot) })
			t.Logf("%s with seat %d idle: %s", kitchen, slot, withInterval(mean, variance))
		}
	}
}

func TestMeasureWorkBound(t *testing.T) {
	if *seedCount == 0 {
		t.Skip("a measurement: give -seeds")
	}
	for _, kitchen := range sim.Kitchens {
		dishes, share := workBound(*kitchen, kitchen.Starts[:])
		t.Logf("%-12s at most %d dishes; all of them take %.0f%% of the ticks", kitchen.Name, dishes, 100*share)
		if served := newScenario(kitchen.Name, firstSeed, "chef").play().Dishes(); served > dishes {
			t.Errorf("but chefs serve %d", served)
		}
	}
	for slot := range sim.Seats {
		cut := *sim.FindKitchen("ring")
		cut.Tiles[cut.Starts[slot]] = sim.Outside
		dishes, _ := workBound(cut, slices.Delete(slices.Clone(cut.Starts[:]), slot, slot+1))
		t.Logf("ring with seat %d idle: at most %d dishes", slot, dishes)
		if served := withOne("ring", firstSeed, "chef", idle, slot).play().Dishes(); served > dishes {
			t.Errorf("but chefs serve %d", served)
		}
	}
}

// workBound is the most dishes that any cogs could serve from some start tiles, were they never to wait or meet, and
// the least share of their ticks that all the tickets would take.
//
// It adds up the steps and uses that each dish needs. To count the walks back as well, it gives each tile a height, and
// charges a step up 2 and a step down 0: over an episode that comes to a cog's true steps, plus the height that it
// gained. Any heights give a bound, so it tries the distances from each station and keeps the tightest.
func workBound(kitchen sim.Kitchen, starts []sim.Cell) (dishes int, share float64) {
	rules := sim.DefaultRules
	dishes = rules.TicketsDue()
	for _, station := range sim.Stations {
		height := costsFrom(&kitchen, station, &[sim.Cells]int{}, false)
		for cell, h := range height {
			height[cell] = h % impossible // floor that is cut off is level
		}
		gained := 0
		for _, start := range starts {
			gained += slices.Max(height[:]) - height[start]
		}
		var tickets []int
		for ticket := range rules.TicketsDue() {
			tickets = append(tickets, dishCost(&kitchen, sim.TicketRecipe(ticket), height))
		}
		slices.Sort(tickets)
		ticks, spent, served := len(starts)*rules.MaxSteps, -gained, 0
		for _, cost := range tickets {
			spent += cost
			if spent <= ticks {
				served++
			}
		}
		dishes, share = min(dishes, served), max(share, float64(spent)/float64(ticks))
	}
	return dishes, share
}

const impossible = 1 << 20

// dishCost is the least that a dish is charged, from the supplies to the pass.
func dishCost(kitchen *sim.Kitchen, recipe sim.Recipe, height *[sim.Cells]int) int {
	// carry includes the use of the station at which it ends.
	carry := func(from, to sim.Tile) int {
		costs, least := costsFrom(kitchen, from, height, true), impossible
		for _, cell := range floorBeside(kitchen, kitchen.Place[to]) {
			least = min(least, costs[cell]+1)
		}
		return least
	}
	rules := sim.DefaultRules
	station := [...]sim.Tile{sim.Salad: sim.ChopStation, sim.Soup: sim.Pot, sim.Fries: sim.Fryer}[recipe]
	ingredient := func(supply sim.Tile) int {
		return carry(supply, sim.ChopStation) + rules.ChopTicks + carry(sim.ChopStation, station)
	}
	washed := carry(sim.Pass, sim.Sink) + rules.WashTicks - 1 + carry(sim.Sink, station)
	cost := ingredient(sim.VegStation) + min(1+carry(sim.PlateStation, station), washed) + carry(station, sim.Pass)
	if recipe == sim.Soup {
		cost += ingredient(sim.MeatStation)
	}
	return cost
}

// costsFrom is the least that is charged for getting from beside a station to each floor cell. An item can also be put
// on a counter or the chopping station, and picked up from another side.
func costsFrom(kitchen *sim.Kitchen, station sim.Tile, height *[sim.Cells]int, isItem bool) *[sim.Cells]int {
	costs := [sim.Cells]int(slices.Repeat([]int{impossible}, sim.Cells))
	var reach func(cell sim.Cell, cost int)
	reach = func(cell sim.Cell, cost int) {
		if cost >= costs[cell] {
			return
		}
		costs[cell] = cost
		for _, move := range sim.Moves {
			switch next := cell.Toward(move); kitchen.Tiles[next] {
			case sim.Floor:
				reach(next, cost+1+height[next]-height[cell])
			case sim.Counter, sim.ChopStation:
				for _, other := range floorBeside(kitchen, next) {
					if isItem {
						reach(other, cost+2)
					}
				}
			}
		}
	}
	for _, cell := range floorBeside(kitchen, kitchen.Place[station]) {
		reach(cell, 0)
	}
	return &costs
}

func floorBeside(kitchen *sim.Kitchen, cell sim.Cell) (floor []sim.Cell) {
	for _, move := range sim.Moves {
		if next := cell.Toward(move); next < sim.Cells && kitchen.Tiles[next] == sim.Floor {
			floor = append(floor, next)
		}
	}
	return floor
}
