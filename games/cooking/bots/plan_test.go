package bots_test

import (
	"testing"

	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// planned is four runners, who have no roles, with a plan for seat 0.
func planned(kitchen string, plan view.Plan) scenario {
	s := newScenario(kitchen, 0, "runner")
	s.plans = map[int]view.Plan{0: plan}
	return s
}

// wantMore fails unless one count is well above another.
func wantMore(t *testing.T, what string, with, without int) {
	t.Helper()
	t.Logf("%s: %d against %d", what, with, without)
	if 4*with <= 5*without {
		t.Errorf("%s: want a quarter more", what)
	}
}

func TestStationGivesACookThatStationsWork(t *testing.T) {
	for _, station := range sim.Stations {
		work, kitchen := used(0, station), "cramped"
		switch station {
		case sim.Board:
			kitchen = "open-kitchen"
			work = func(d cogStep) bool {
				return d.slot == 0 && view.Sees(d.at, sim.FindKitchen(kitchen).Place[sim.Board])
			}
		case sim.PlateStation:
			kitchen = "asymmetric"
		case sim.Pass:
			kitchen = "circuit"
		case sim.Sink:
			kitchen = "forced"
		}
		wantMore(t, station.String(), planned(kitchen, view.Plan{Station: station.String()}).count(work),
			planned(kitchen, view.NoPlan).count(work))
	}
}

func TestHoldEmptiesTheHandsAndStandsAside(t *testing.T) {
	c := newScenario("cramped", 0, "brigade").start()
	for c.world.Cogs[0].Holding == sim.Nothing {
		c.tick()
	}
	c.cooks[0].Follow(view.Plan{Station: view.Hold})
	c.playTo(c.world.Tick + 10)
	c.watch = func(w *sim.World, _ *sim.Scene) {
		if held := w.Cogs[0].Holding; held != sim.Nothing {
			t.Fatalf("it holds %s at tick %d", held, w.Tick)
		}
	}
	if dishes := c.playTo(450).Dishes(); dishes < 18 || c.cooks[0].Task() != "holding" {
		t.Errorf("the others served %d dishes while it was %s", dishes, c.cooks[0].Task())
	}
	c.watch = nil
	c.cooks[0].Follow(view.NoPlan)
	if c.playTo(900).Cogs[0].Delivered == 0 {
		t.Error("it did not go back to work when the plan was cleared")
	}
}

func TestRecipePutsThatDishFirst(t *testing.T) {
	// A lone cook cannot fill every ticket, so it has to choose.
	alone := newScenario("cramped", 0, "runner", idle, idle, idle)
	for recipe := range sim.Recipes {
		served := func(d cogStep) bool { return d.from == recipe.Dish() && d.to == sim.DirtyPlate }
		told := alone
		told.plans = map[int]view.Plan{0: {Recipe: recipe.String()}}
		wantMore(t, recipe.String(), told.count(served), alone.count(served))
	}
}

func TestZoneDrawsACookThere(t *testing.T) {
	kitchen := sim.FindKitchen("crowded")
	for zone, inside := range map[string]func(cogStep) bool{
		view.ZoneLeft:  func(d cogStep) bool { return kitchen.IsLeft(d.at) },
		view.ZoneRight: func(d cogStep) bool { return !kitchen.IsLeft(d.at) },
		view.ZonePass:  func(d cogStep) bool { return kitchen.Inner[d.aimed] && d.from != d.to },
	} {
		work := func(d cogStep) bool { return d.slot == 0 && inside(d) }
		wantMore(t, zone, planned(kitchen.Name, view.Plan{Zone: zone}).count(work),
			planned(kitchen.Name, view.NoPlan).count(work))
	}
}

// namings are the ways in which a plan can name a team-mate, and whether each takes in seat 2.
var namings = []struct {
	alias   string
	seat    *int
	applies bool
}{{view.None, nil, false}, {"Cog-B", new(2), true}, {"Cog-B", new(1), false}, {"Cog-B", nil, true}}

func TestHandoffLeavesItemsForTheNamedSeat(t *testing.T) {
	// The long counter lies between seat 0 and the pass, and seat 2 is on its far side.
	cells := [2]sim.Cell{sim.At(6, 2), sim.At(6, 4)}
	for i, naming := range namings {
		s := planned("circuit", view.Plan{Handoff: naming.alias, HandoffSeat: naming.seat})
		if action := lastAction(s, cells, cells); (action == sim.South) != naming.applies {
			t.Errorf("naming %d: got %s", i, action)
		}
	}
	left := func(d cogStep) bool {
		return d.slot == 0 && d.tile == sim.Counter && d.from != d.to && d.to == sim.Nothing
	}
	wantMore(t, "items left on counters", planned("circuit", view.Plan{Handoff: "Cog-B"}).count(left),
		planned("circuit", view.NoPlan).count(left))
}

// lastAction gives seat 0 a dish and leaves only seat 2 free. It returns what
// seat 0 does after two steps on which the two of them stand as given.
func lastAction(s scenario, first, second [2]sim.Cell) (action sim.Action) {
	c := s.start()
	cogs := &c.world.Cogs
	cogs[0].Holding, cogs[1].Holding, cogs[3].Holding = sim.SoupDish, sim.Veg, sim.Meat
	for step, cells := range [][2]sim.Cell{first, second} {
		c.world.Tick, cogs[0].Cell, cogs[2].Cell = step+1, cells[0], cells[1]
		c.observer.Observe(0, &c.obs)
		action = c.cooks[0].Act(c.world.Tick, &c.obs)
	}
	return action
}

func TestYieldToGivesWayToTheNamedSeat(t *testing.T) {
	// They walk toward each other until one tile is left between them.
	for i, naming := range namings {
		s := planned("ring", view.Plan{YieldTo: naming.alias, YieldSeat: naming.seat})
		action := lastAction(s, [2]sim.Cell{sim.At(1, 7), sim.At(5, 7)}, [2]sim.Cell{sim.At(2, 7), sim.At(4, 7)})
		if (action == sim.Noop) != naming.applies {
			t.Errorf("naming %d: got %s", i, action)
		}
	}
	fetched := func(d cogStep) bool { return d.slot == 0 && d.from == sim.Nothing && d.to != sim.Nothing }
	with, without := planned("cramped", view.Plan{YieldTo: "Cog-B"}).count(fetched),
		planned("cramped", view.NoPlan).count(fetched)
	if with >= without {
		t.Errorf("it took %d errands when yielding, and %d when not", with, without)
	}
}

func TestSensiblePlansDoNotWreckATeam(t *testing.T) {
	for name, plans := range map[string][sim.Seats]view.Plan{
		"a station each":  {{Station: "chop"}, {Station: "pot"}, {Station: "plate"}, {Station: "pass"}},
		"all on one":      {{Station: "chop"}, {Station: "chop"}, {Station: "chop"}, {Station: "chop"}},
		"all serving":     {{Station: "pass"}, {Station: "pass"}, {Station: "pass"}, {Station: "pass"}},
		"a recipe each":   {{Recipe: "salad"}, {Recipe: "soup"}, {Recipe: "fries"}, {Recipe: "soup"}},
		"two halves":      {{Zone: "left"}, {Zone: "right"}, {Zone: "left"}, {Zone: "right"}},
		"all on the left": {{Zone: "left"}, {Zone: "left"}, {Zone: "left"}, {Zone: "left"}},
		"all handing off": {{Handoff: "Cog-A"}, {Handoff: "Cog-B"}, {Handoff: "Cog-C"}, {Handoff: "Cog-D"}},
		"all yielding":    {{YieldTo: "Cog-A"}, {YieldTo: "Cog-B"}, {YieldTo: "Cog-C"}, {YieldTo: "Cog-D"}},
	} {
		follow := func(s *scenario) { s.plans = map[int]view.Plan{0: plans[0], 1: plans[1], 2: plans[2], 3: plans[3]} }
		if mean, worst := overKitchens(follow, "brigade"); mean < 28 || worst < 20 {
			t.Errorf("%s: %.1f dishes, and %.1f in the worst kitchen", name, mean, worst)
		}
	}
}
