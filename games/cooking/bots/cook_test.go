package bots_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// anyShift draws a kitchen, rules, a team and plans.
func anyShift(t *rapid.T) scenario {
	between := func(low, high int, label string) int { return rapid.IntRange(low, high).Draw(t, label) }
	oneOf := func(label string, words ...string) string { return rapid.SampledFrom(words).Draw(t, label) }
	s := scenario{
		kitchen: sim.Kitchens[between(0, len(sim.Kitchens)-1, "kitchen")], seed: between(0, 1000, "seed"),
		plans: map[int]view.Plan{},
	}
	s.rules = sim.Rules{
		MaxSteps: between(1, 600, "steps"), TicketInterarrival: between(1, 40, "interval"),
		TicketDeadline: between(1, 200, "deadline"),
		OrderQueueMax:  between(1, 32, "queue"), ChopTicks: between(2, 5, "chop"), WashTicks: between(2, 5, "wash"),
		SoupCookTicks: between(1, 30, "soup"), SoupBurnTicks: between(1, 30, "soup burn"),
		FriesCookTicks: between(1, 30, "fries"), FriesBurnTicks: between(1, 30, "fries burn"),
	}
	for slot := range s.team {
		s.team[slot] = oneOf("seat", "brigade", "runner", "passer", "courier", "chef", idle, random)
		s.plans[slot] = view.Plan{
			Station: oneOf("station", "", "chop", "veg", "pot", "pass", "board", view.Hold),
			Recipe:  oneOf("recipe", view.Any, "salad", "soup"),
			Zone:    oneOf("zone", view.Any, view.ZoneLeft, view.ZonePass),
			Handoff: oneOf("handoff", view.None, "Cog-A"), YieldTo: oneOf("yield", view.None, "Cog-A"),
		}
	}
	return s
}

// chopFinishers lists the seats that ended a chop on the last tick.
func chopFinishers(w *sim.World, before *sim.Scene) (slots []uint8) {
	progress := int(before.Chop.Progress)
	for _, slot := range w.Order {
		was, is := before.Cogs[slot], w.Cogs[slot]
		started := was.Holding.IsRaw() && is.Holding == sim.Nothing
		if was.Cell.Toward(is.Action) != w.Kitchen.Place[sim.ChopStation] || progress == 0 && !started {
			continue
		}
		progress++
		if progress == w.ChopTicks {
			progress, slots = 0, append(slots, slot)
		}
	}
	return slots
}

func TestNoCookFinishesAChopWithFullHands(t *testing.T) {
	chops := 0
	rapid.Check(t, func(t *rapid.T) {
		s := anyShift(t)
		s.watch = func(w *sim.World, before *sim.Scene) {
			for _, slot := range chopFinishers(w, before) {
				chops++
				if s.team[slot] != random && before.Cogs[slot].Holding != sim.Nothing {
					t.Fatalf("seat %d finished a chop on tick %d holding %s", slot, w.Tick, before.Cogs[slot].Holding)
				}
			}
		}
		s.play()
	})
	if chops == 0 {
		t.Error("nothing was chopped")
	}
}

func TestACookDependsOnlyOnItsOwnTokens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyShift(t)
		s.team[0] = "chef"
		var seen []view.Observation
		var did []sim.Action
		for c := s.start(); !c.world.Over(); {
			c.observer.Observe(0, &c.obs)
			seen = append(seen, c.obs)
			c.tick()
			did = append(did, c.world.Cogs[0].Action)
		}
		alone := s.start().cooks[0]
		for step := range seen {
			if action := alone.Act(step, &seen[step]); action != did[step] {
				t.Fatalf("step %d: %s with no team-mates running, and %s with them", step, action, did[step])
			}
		}
	})
}

func TestCooksThatRejoinWithNoMemoryCarryOn(t *testing.T) {
	for _, kitchen := range sim.Kitchens {
		c := newScenario(kitchen.Name, 0, "chef", "brigade").start()
		before := c.playTo(450).Dishes()
		for slot := range sim.Seats {
			c.seat(slot)
		}
		if after := c.playTo(900).Dishes() - before; after < 10 {
			t.Errorf("%s: %d dishes before rejoining and %d after", kitchen.Name, before, after)
		}
	}
}

func TestActingAllocatesNothing(t *testing.T) {
	for _, kitchen := range sim.Kitchens {
		c := newScenario(kitchen.Name, 0, "chef", "passer").start()
		c.playTo(400)
		if allocs := testing.AllocsPerRun(400, c.tick); allocs != 0 {
			t.Errorf("%s: %v allocations a tick", kitchen.Name, allocs)
		}
	}
}

func TestTaskNamesTheErrand(t *testing.T) {
	var tasks []string
	for c := newScenario("cramped", 0, "brigade").start(); c.world.Tick < 300; c.tick() {
		tasks = append(tasks, c.cooks[0].Task(), c.cooks[2].Task())
	}
	for _, want := range []string{"standing by", "veg to chop", "clean_plate to pot", "dish_soup to pass"} {
		if !slices.Contains(tasks, want) {
			t.Errorf("no task was %q", want)
		}
	}
}

// FuzzAct splices arbitrary bytes into real tokens, as a faulty server might. Whatever fits the kitchen must get an
// action.
func FuzzAct(f *testing.F) {
	f.Add(uint8(0), uint8(4), uint16(0), []byte{view.GlobalLocation, view.FeatureEast, 2, view.PaddingLocation})
	f.Add(uint8(2), uint8(6), uint16(850), []byte{view.CentreLocation, view.FeatureAgentID, 3})
	f.Add(uint8(6), uint8(0), uint16(7), slices.Repeat([]byte{view.GlobalLocation}, 3*view.MaxTokens))
	f.Fuzz(func(t *testing.T, index, at uint8, skipped uint16, noise []byte) {
		kitchen := sim.Kitchens[int(index)%len(sim.Kitchens)]
		c := newScenario(kitchen.Name, 0, "chef").start()
		cook := bots.New("chef", bots.Seat{Kitchen: kitchen.Name, MaxSteps: 900})
		for ; c.world.Tick < 30; c.tick() {
			c.observer.Observe(0, &c.obs)
			copy(c.obs.Bytes()[3*int(at):], noise)
			if c.obs.Fits(kitchen, 0) && cook.Act(int(skipped)+c.world.Tick, &c.obs) >= sim.Actions {
				t.Fatal("there is no such action")
			}
		}
	})
}

func BenchmarkEpisode(b *testing.B) {
	for _, bot := range []string{"brigade", "chef"} {
		b.Run(bot, func(b *testing.B) {
			for seed := 0; b.Loop(); seed++ {
				newScenario(sim.Kitchens[seed%len(sim.Kitchens)].Name, seed, bot).play()
			}
		})
	}
}
