package bots_test

import (
	"math/rand/v2"

	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// The seats that are not bots.
const (
	idle   = "idle"
	random = "random"
)

// scenario is an episode to be played.
type scenario struct {
	kitchen *sim.Kitchen
	rules   sim.Rules
	seed    int
	team    [sim.Seats]string
	plans   map[int]view.Plan
	// watch sees the world after each tick, with the scene from before it.
	watch func(w *sim.World, before *sim.Scene)
}

// newScenario seats a team, whose names repeat, under the default rules.
func newScenario(kitchen string, seed int, team ...string) scenario {
	s := scenario{kitchen: sim.FindKitchen(kitchen), rules: sim.DefaultRules, seed: seed}
	for slot := range s.team {
		s.team[slot] = team[slot%len(team)]
	}
	return s
}

// team is a scenario in progress.
type team struct {
	scenario
	world    *sim.World
	observer *view.Observer
	cooks    [sim.Seats]*bots.Cook
	random   *rand.Rand
	obs      view.Observation
	before   sim.Scene
}

func (s scenario) start() *team {
	c := &team{
		scenario: s, world: sim.NewWorld(s.kitchen, s.rules, uint32(s.seed)),
		random: rand.New(rand.NewPCG(uint64(s.seed), 0)),
	}
	c.observer = view.NewObserver(c.world)
	for slot := range c.cooks {
		c.seat(slot)
	}
	return c
}

// seat gives a slot a cook that remembers nothing.
func (c *team) seat(slot int) {
	if name := c.team[slot]; name != idle && name != random {
		c.cooks[slot] = bots.New(name, bots.Seat{Slot: slot, Kitchen: c.kitchen.Name, MaxSteps: c.rules.MaxSteps})
		c.cooks[slot].Follow(c.plans[slot])
	}
}

func (c *team) tick() {
	var actions [sim.Seats]sim.Action
	for slot, cook := range c.cooks {
		if cook != nil {
			c.observer.Observe(slot, &c.obs)
			actions[slot] = cook.Act(c.world.Tick, &c.obs)
		} else if c.team[slot] == random {
			actions[slot] = sim.Action(c.random.IntN(int(sim.Actions)))
		}
	}
	c.before = c.world.Scene
	c.world.Step(actions)
	if c.watch != nil {
		c.watch(c.world, &c.before)
	}
}

func (c *team) playTo(tick int) *sim.World {
	for c.world.Tick < tick {
		c.tick()
	}
	return c.world
}

func (s scenario) play() *sim.World { return s.start().playTo(s.rules.MaxSteps) }

// seeds is how many episodes stand behind each figure.
const seeds = 3

// dishes is the scenario's mean over the seeds.
func (s scenario) dishes() float64 {
	total := 0
	for s.seed = range seeds {
		total += s.play().Dishes()
	}
	return float64(total) / seeds
}

// cogStep is one cog's tick.
type cogStep struct {
	slot     int
	from, to sim.Item
	// at is where it stood afterwards, and aimed the cell that its action aimed at.
	at, aimed sim.Cell
	tile      sim.Tile
	bumped    bool
}

// count adds up the cogs' steps that pass a test. It takes more seeds, as one cook's share of the work varies more than
// the score.
func (s scenario) count(test func(cogStep) bool) (n int) {
	s.watch = func(w *sim.World, before *sim.Scene) {
		for slot, cog := range w.Cogs {
			aimed := before.Cogs[slot].Cell.Toward(cog.Action)
			tile := w.Kitchen.Tiles[aimed]
			if test(cogStep{
				slot, before.Cogs[slot].Holding, cog.Holding, cog.Cell, aimed, tile, cog.Failed && tile == sim.Floor,
			}) {
				n++
			}
		}
	}
	for s.seed = range 4 * seeds {
		s.play()
	}
	return n
}

// used tests for a seat's hands changing at a station.
func used(slot int, station sim.Tile) func(cogStep) bool {
	return func(d cogStep) bool { return d.slot == slot && d.tile == station && d.from != d.to }
}

// overKitchens returns a team's mean over all the kitchens, and in its worst one.
func overKitchens(change func(*scenario), team ...string) (mean, worst float64) {
	worst = float64(sim.DefaultRules.MaxSteps)
	for _, kitchen := range sim.Kitchens {
		s := newScenario(kitchen.Name, 0, team...)
		change(&s)
		dishes := s.dishes()
		mean, worst = mean+dishes/float64(len(sim.Kitchens)), min(worst, dishes)
	}
	return mean, worst
}

func unchanged(*scenario) {}
