package tandem

import (
	"cmp"
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"cogarena/games/tandem/bots"
	"cogarena/games/tandem/sim"
)

// The figures in docs/tandem.md are on seeds from firstSeed, which were not used for tuning.
const firstSeed = 70001

var seedCount = flag.Int64("seeds", 0, "measure on so many seeds, where an ordinary run takes a few or none")

func seedsOr(few int64) (seeds []int64) {
	for i := range cmp.Or(*seedCount, few) {
		seeds = append(seeds, firstSeed+i)
	}
	return seeds
}

// A review values a position by how the movers finish from it, so a jam of theirs would be taken for a mistake.
func TestMoversTakeOverSteadily(t *testing.T) {
	const dip = 0.2
	for _, flawed := range []string{Porter, noisyStarter} {
		positions, dips := 0, 0
		for _, seed := range seedsOr(1) {
			m, random := begun(seed), rand.New(rand.NewPCG(uint64(seed), 0))
			var values []float64
			for !m.Over() {
				values = append(values, finish(m.Rollout().(*Match)))
				requests, _ := m.Open()
				for _, request := range requests {
					m.BotOrder(request, Mover) // they watch, as in a review
				}
				playTurn(m, orderOf(t, m, sim.Fore, flawed, random), orderOf(t, m, sim.Aft, flawed, random))
			}
			for i := 1; i+1 < len(values); i++ {
				positions++
				if values[i] < min(values[i-1], values[i+1])-dip {
					dips++
					t.Logf("seed %d, turn %d: %.2f", seed, i, values[i-1:i+2])
				}
			}
		}
		t.Logf("after %s, %d of %d positions dip", flawed, dips, positions)
		if 100*dips >= positions {
			t.Error("that is 1% or more")
		}
	}
}

// It takes detours of several turns to get mule through a doorway that is not on its way.
func TestMoverCanDeliverBesideMule(t *testing.T) {
	if measure(t, Mover, Mule, []int64{70009, 70010, 70020}) < 0.3 {
		t.Error("want 0.3 or more")
	}
}

// TestCarryingMule asks how well anybody could do beside mule, by a beam search that knows the course and mule's
// orders.
func TestCarryingMule(t *testing.T) {
	if *seedCount == 0 {
		t.Skip("needs -seeds")
	}
	var mean float64
	for _, seed := range seedsOr(0) {
		w := bestBesideMule(begun(seed).World, int(seed%sim.Seats))
		mean += float64(w.Score()) / 1e6 / float64(*seedCount)
		t.Logf("seed %d: %.2f, with %d of %d doorways cleared and %d damage",
			seed, float64(w.Score())/1e6, w.DoorsCleared, len(w.Course.Doorways), w.Damage)
	}
	t.Logf("the search's mean is %.3f", mean)
	if measure(t, Mover, Mule, seedsOr(0)) > mean {
		t.Error("the mover does better than the search")
	}
}

func bestBesideMule(start *sim.World, seat int) (best *sim.World) {
	const width, tries, cellSize, cellAngle, worthwhile = 100, 24, 250_000, 128, 30
	random, best := rand.New(rand.NewPCG(1, 2)), start
	cost := func(w *sim.World) int64 {
		door := w.Course.Doorways[min(w.DoorsCleared, len(w.Course.Doorways)-1)]
		return 20_000*w.Damage + door.Centre.Add(door.Through.Times(1e6)).Sub(w.Pos).Len() - 10e6*int64(w.DoorsCleared)
	}
	type cell [3]int64
	cellOf := func(w *sim.World) cell { return cell{w.Pos.X / cellSize, w.Pos.Y / cellSize, w.Heading / cellAngle} }
	// A cell is searched from again only with less damage, so that the beam leaves a dead end.
	searched := map[cell]int64{}
	for beam := []*sim.World{start}; len(beam) > 0 && !best.Delivered(); {
		cells := map[cell]*sim.World{}
		for i := range tries * len(beam) {
			w := beam[i/tries].Clone()
			w.Give(1-seat, w.Turn(), bots.Mule(w).Order)
			w.Give(seat, w.Turn(), sim.Order{
				Drive: sim.Dir(random.Int64N(sim.Headings)), Effort: min(random.Int64N(4*sim.Full), sim.Full),
				Twist: random.Int64N(2*sim.Full) - sim.Full,
			})
			for w.Step(); w.Playing() && !w.TurnDue(); {
				w.Step()
			}
			if w.Score() > best.Score() {
				best = w
			}
			damage, seen := searched[cellOf(w)]
			if !w.Playing() || seen && w.Damage > damage-worthwhile {
				continue
			}
			if rival := cells[cellOf(w)]; rival == nil || cost(w) < cost(rival) {
				cells[cellOf(w)] = w
			}
		}
		beam = slices.SortedFunc(maps.Values(cells), func(a, b *sim.World) int {
			return cmp.Or(cmp.Compare(cost(a), cost(b)), cmp.Compare(a.Hash(), b.Hash()))
		})
		beam = beam[:min(len(beam), width)]
		for _, w := range beam {
			searched[cellOf(w)] = w.Damage
		}
	}
	return best
}

// begun is a match whose first turn is due.
func begun(seed int64) *Match {
	m := Game{}.Start(seeded(seed)).(*Match)
	m.Advance(math.MaxInt)
	return m
}

func BenchmarkAnEpisodeOfMovers(b *testing.B) {
	for seed := int64(firstSeed); b.Loop(); seed++ {
		finish(begun(seed))
	}
}
