package view_test

import (
	"bytes"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"testing"

	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
	"cogarena/internal/vectors"
)

func TestTokensMatchTheReference(t *testing.T) {
	lines := slices.Collect(bytes.Lines(vectors.Read(t, "cooking/episodes/figure-eight.errands.jsonl.gz")))
	head := vectors.Decode[struct{ Config struct{ Seed uint32 } }](t, lines[0])
	w := sim.NewWorld(sim.FindKitchen("figure-eight"), sim.DefaultRules, head.Config.Seed)
	observer := view.NewObserver(w)
	var obs view.Observation
	for _, line := range lines[1 : len(lines)-1] {
		step := vectors.Decode[struct {
			T       int
			Actions [4]sim.Action
			Obs     [4][]view.Token
			CRC     [4]uint32 `json:"obs_crc"`
		}](t, line)
		if step.T > 0 {
			w.Step(step.Actions)
		}
		for seat := range sim.Seats {
			observer.Observe(seat, &obs)
			if !slices.Equal(obs.Tokens(), step.Obs[seat]) || crc32.ChecksumIEEE(obs.Bytes()[:]) != step.CRC[seat] {
				t.Fatalf("step %d, seat %d:\n got %v\nwant %v", step.T, seat, obs.Tokens(), step.Obs[seat])
			}
		}
	}
}

func TestAnObservationHasEachThingInSightOnceAndInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rules := sim.DefaultRules
	rules.MaxSteps, rules.TicketInterarrival, rules.TicketDeadline, rules.OrderQueueMax = 300, 9, 500, 32
	for _, kitchen := range sim.Kitchens {
		w := sim.NewWorld(kitchen, rules, 1)
		observer, obs := view.NewObserver(w), new(view.Observation)
		for !w.Over() {
			var actions [sim.Seats]sim.Action
			for seat := range actions {
				actions[seat] = sim.Moves[random.IntN(len(sim.Moves))]
			}
			w.Step(actions)
			seat := w.Tick % sim.Seats
			observer.Observe(seat, obs)
			var got []sim.Cell
			for _, cell := range view.SightOf(obs, kitchen, seat, w.Tick).Cells {
				got = append(got, sim.At(cell.At[0], cell.At[1]))
				if cell.Type == sim.Board.String() && len(cell.Holds) != len(w.Listing.Entries()) {
					t.Fatalf("%s, step %d: the board shows %v", kitchen.Name, w.Tick, cell.Holds)
				}
			}
			if want := thingsInSight(w, w.Cogs[seat].Cell); !obs.Fits(kitchen, seat) || !slices.Equal(got, want) {
				t.Fatalf("%s, step %d: cells %v, want %v", kitchen.Name, w.Tick, got, want)
			}
		}
	}
}

func thingsInSight(w *sim.World, from sim.Cell) (cells []sim.Cell) {
	for cell := range sim.Cell(sim.Cells) {
		if view.Sees(from, cell) && (w.Kitchen.Tiles[cell] > sim.Floor || w.Occupied(cell)) {
			cells = append(cells, cell)
		}
	}
	slices.SortStableFunc(cells, func(a, b sim.Cell) int { return from.Distance(a) - from.Distance(b) })
	return cells
}

func TestSteppingAndObservingAllocateNothing(t *testing.T) {
	w := sim.NewWorld(sim.Kitchens[0], sim.DefaultRules, 1)
	observer, obs := view.NewObserver(w), new(view.Observation)
	if allocations := testing.AllocsPerRun(500, func() {
		w.Step([sim.Seats]sim.Action{sim.North, sim.South, sim.West, sim.East})
		observer.Observe(0, obs)
	}); allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func BenchmarkStepAndObserve(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var obs [sim.Seats]view.Observation
	actions := make([][sim.Seats]sim.Action, 100*sim.DefaultRules.MaxSteps)
	for i := range actions {
		for seat := range sim.Seats {
			actions[i][seat] = sim.Action(random.IntN(int(sim.Actions)))
		}
	}
	var w *sim.World
	var observer *view.Observer
	for i := 0; b.Loop(); i++ {
		if w == nil || w.Over() {
			w = sim.NewWorld(sim.Kitchens[0], sim.DefaultRules, uint32(i))
			observer = view.NewObserver(w)
		}
		w.Step(actions[i%len(actions)])
		for seat := range obs {
			observer.Observe(seat, &obs[seat])
		}
	}
}
