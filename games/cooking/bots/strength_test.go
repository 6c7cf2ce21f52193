package bots_test

import (
	"testing"

	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/sim"
)

func TestEveryBotServesInEveryKitchen(t *testing.T) {
	for _, bot := range bots.Roster {
		if mean, worst := overKitchens(unchanged, bot.Name); mean < 30 || worst < 22 {
			t.Errorf("%s serves %.1f dishes, and %.1f in its worst kitchen", bot.Name, mean, worst)
		}
	}
}

func TestChefIsTheChampion(t *testing.T) {
	if mean, worst := overKitchens(unchanged, "chef"); mean < 45 || worst < 35 {
		t.Errorf("chefs serve %.1f dishes, and %.1f in their worst kitchen", mean, worst)
	}
	mixed, _ := overKitchens(unchanged, "chef", "brigade")
	if brigades, _ := overKitchens(unchanged, "brigade"); mixed <= brigades+1 {
		t.Errorf("two chefs and two brigades serve %.1f dishes, and four brigades %.1f", mixed, brigades)
	}
}

func TestAChefAmongBrigadesGainsBySearching(t *testing.T) {
	const episodes = 16
	var with, without int
	for seed := range episodes {
		s := withOne(sim.Kitchens[seed/2].Name, seed, "brigade", "chef", seed%sim.Seats)
		with += s.play().Dishes()
		c := s.start()
		c.cooks[seed%sim.Seats].StopSearching()
		without += c.playTo(s.rules.MaxSteps).Dishes()
	}
	if with < without+episodes {
		t.Errorf("%d dishes in %d episodes with the search, and %d without", with, episodes, without)
	}
}

func TestAChefThatSearchesIsCloned(t *testing.T) {
	for _, tick := range []int{60, 203, 417} {
		original := withOne("circuit", tick, "brigade", "chef", 1).start()
		original.playTo(tick)
		clone := *original
		clone.world = new(*original.world)
		clone.observer = original.observer.Clone(clone.world)
		for slot, cook := range original.cooks {
			clone.cooks[slot] = cook.Clone()
		}
		if want, got := original.playTo(tick+200), clone.playTo(tick+200); *got != *want {
			t.Errorf("a clone from tick %d ends at %+v, and its original at %+v", tick, got.Scene, want.Scene)
		}
	}
}

// canServeAlone reports whether a seat can walk to all that a salad needs while the others stay on their start tiles.
func canServeAlone(kitchen *sim.Kitchen, slot int) bool {
	blocked := *kitchen
	for other, start := range kitchen.Starts {
		if other != slot {
			blocked.Tiles[start] = sim.Counter
		}
	}
	needed := 0
	for _, station := range blocked.Reachable(kitchen.Starts[slot]) {
		if station == sim.VegStation || station == sim.ChopStation || station == sim.PlateStation ||
			station == sim.Pass {
			needed++
		}
	}
	return needed == 4
}

func TestALoneCookServesWhereverItCan(t *testing.T) {
	for _, kitchen := range sim.Kitchens {
		for slot := range sim.Seats {
			for _, bot := range []string{"brigade", "chef"} {
				s := newScenario(kitchen.Name, 0, idle)
				s.team[slot] = bot
				if dishes := s.play().Dishes(); canServeAlone(kitchen, slot) && dishes < 6 {
					t.Errorf("%s alone in seat %d of %s serves %d dishes", bot, slot, kitchen.Name, dishes)
				}
			}
		}
	}
}

func TestThreeCooksWorkAroundAFourth(t *testing.T) {
	for _, fourth := range []string{idle, random} {
		if mean, worst := overKitchens(unchanged, "brigade", "brigade", "brigade", fourth); mean < 24 || worst < 8 {
			t.Errorf("with one seat %s, brigades serve %.1f dishes, and %.1f in their worst kitchen", fourth, mean,
				worst)
		}
	}
}

func TestChefsServeInARingThatIsCut(t *testing.T) {
	// Seat 0 would stand in the only way to the veg.
	const episodes = 24
	for slot := 1; slot < sim.Seats; slot++ {
		dishes := 0
		for seed := range episodes {
			dishes += withOne("ring", seed, "chef", idle, slot).play().Dishes()
		}
		if dishes < 25*episodes {
			t.Errorf("with seat %d idle, three chefs serve %.1f dishes", slot, float64(dishes)/episodes)
		}
	}
}

func TestCooksAdaptToOtherRules(t *testing.T) {
	for _, c := range []struct {
		name        string
		change      func(*sim.Rules)
		mean, worst float64
	}{
		{"a flood of tickets", func(r *sim.Rules) { r.TicketInterarrival = 5 }, 48, 36},
		{"fifteen brief tickets", func(r *sim.Rules) { r.TicketInterarrival, r.TicketDeadline = 60, 15 }, 12, 10},
		{"fifteen tickets", func(r *sim.Rules) { r.TicketInterarrival = 60 }, 14, 13},
		{"five tickets", func(r *sim.Rules) { r.TicketInterarrival = 200 }, 4, 3},
		{"slow knives", func(r *sim.Rules) { r.ChopTicks, r.WashTicks = 20, 20 }, 25, 21},
		{"slow stoves", func(r *sim.Rules) { r.SoupCookTicks, r.FriesCookTicks = 100, 100 }, 26, 22},
		{"quick burning", func(r *sim.Rules) { r.SoupBurnTicks, r.FriesBurnTicks = 1, 1 }, 41, 33},
		{"a long scenario", func(r *sim.Rules) { r.MaxSteps = 2000 }, 98, 78},
	} {
		mean, worst := overKitchens(func(s *scenario) { c.change(&s.rules) }, "chef")
		if mean < c.mean || worst < c.worst {
			t.Errorf("with %s, chefs serve %.1f dishes, and %.1f in their worst kitchen", c.name, mean, worst)
		}
	}
}

func TestRolesShareOutTheWork(t *testing.T) {
	const prep, server = 0, 2
	brigade := newScenario("open-kitchen", 0, "brigade")
	wantMore(t, "chopping by the prep cook and by the server", brigade.count(used(prep, sim.ChopStation)),
		brigade.count(used(server, sim.ChopStation)))
	wantMore(t, "serving by the server and by the prep cook", brigade.count(used(server, sim.Pass)),
		brigade.count(used(prep, sim.Pass)))
	courier, runner := newScenario("open-kitchen", 0, "courier", "runner", "runner", "runner"),
		newScenario("open-kitchen", 0, "runner")
	wantMore(t, "serving by a courier and by a runner", courier.count(used(0, sim.Pass)),
		runner.count(used(0, sim.Pass)))
	onCounter := func(d cogStep) bool { return d.tile == sim.Counter && d.from != d.to }
	wantMore(t, "counters used by passers and by brigades", newScenario("circuit", 0, "passer").count(onCounter),
		newScenario("circuit", 0, "brigade").count(onCounter))
}
