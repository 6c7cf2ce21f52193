package sim_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cogarena/games/lantern/sim"
)

func TestARehearsalEndsWhereTheMatchDoes(t *testing.T) {
	const turn = 120
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		w := sim.New(sim.Rules{
			PrepTicks: 10 * turn, HuntTicks: turn, TurnTicks: turn, CrateCount: sim.MaxCrates, MaxLocks: 3,
			LockTicks: 24,
		}, 0, nil)
		// The others stand in the outer wall, out of the way.
		for seat := 1; seat < sim.Seats; seat++ {
			w.Cogs[seat].Idle = true
			w.Cogs[seat].Place(sim.Point{X: seat * sim.CrateSize}.Times(sim.Fine))
		}
		for range 5 {
			order := sim.Order{
				Intent: sim.Intent(random.IntN(int(sim.Hide) + 1)), Crate: sim.CrateID(random.IntN(sim.MaxCrates)),
				Target: sim.Point{X: random.IntN(sim.Width), Y: random.IntN(sim.Height)}, Crawl: random.IntN(4) == 0,
			}
			w.Command(0, order.Repaired(true, w.Cogs[0].Pos, w.Crates()))
			rehearsal := w.Clone()
			rehearsal.Rehearse(0, turn)
			for range turn {
				var controls sim.Controls
				w.Steer(&controls)
				w.Step(&controls)
			}
			got, want := rehearsal.Cogs[0].Exact, w.Cogs[0].Exact
			if got != want || !slices.Equal(rehearsal.Crates(), w.Crates()) {
				t.Fatalf("%v is rehearsed to %v, and played to %v", order, got, want)
			}
		}
	}
}
