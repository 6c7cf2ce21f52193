package view

import (
	"math/rand/v2"
	"testing"

	"cogarena/games/cooking/sim"
)

// Random play reaches every state of the stations only if the cogs are handed things.
func TestMemoryHoldsEverythingAsItWasLastSeen(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	for seed, kitchen := range sim.Kitchens {
		w := sim.NewWorld(kitchen, sim.DefaultRules, uint32(seed))
		observer, memory, want := NewObserver(w), NewMemory(kitchen, 1), NewMemory(kitchen, 1)
		var obs Observation
		for !w.Over() {
			var actions [sim.Seats]sim.Action
			for seat := range actions {
				actions[seat], w.Cogs[seat].Holding = sim.Action(random.IntN(int(sim.Actions))),
					sim.Item(random.IntN(int(sim.DirtyPlate)+1))
			}
			w.Step(actions)
			observer.Observe(1, &obs)
			if !obs.Fits(kitchen, 1) || obs.Fits(sim.Kitchens[(seed+1)%len(sim.Kitchens)], 1) {
				t.Fatalf("%s, step %d: the tokens should fit this kitchen and not the next", kitchen.Name, w.Tick)
			}
			memory.Update(w.Tick, &obs)
			peek(want, w)
			if memory.scene != want.scene || memory.counters != want.counters || memory.cogSeen != want.cogSeen {
				t.Fatalf("%s, step %d: remembered\n%+v, want\n%+v", kitchen.Name, w.Tick, memory, want)
			}
		}
	}
}

// peek copies what is in the window straight from the world.
func peek(m *Memory, w *sim.World) {
	sees := func(cell sim.Cell) bool { return Sees(w.Cogs[m.seat].Cell, cell) }
	for seat, cog := range w.Cogs {
		if sees(cog.Cell) {
			m.scene.Cogs[seat], m.cogSeen[seat] = sim.Cog{Cell: cog.Cell, Holding: cog.Holding}, w.Tick
		}
	}
	for _, cell := range w.Kitchen.Counters {
		if sees(cell) {
			m.counters[cell] = w.Counters[cell]
		}
	}
	for tile, copyIt := range map[sim.Tile]func(){
		sim.ChopStation: func() { m.scene.Chop = w.Chop },
		sim.Pot:         func() { m.scene.Pot = w.Pot },
		sim.Fryer:       func() { m.scene.Fryer = w.Fryer },
		sim.Sink:        func() { m.scene.Wash = w.Wash },
		sim.Board:       func() { m.scene.Tickets = w.Tickets },
	} {
		if sees(w.Kitchen.Place[tile]) {
			copyIt()
		}
	}
}
