package shade

import (
	"sync"

	"cogarena/games/lantern/sim"
)

// This file judges an order at a glance, for drills. Playing on would say more of one order, but a hunt turns on so
// little that the difference between two orders would be lost in its noise.

// A hider can expect to last in proportion to the seekers' walk to a view of it, plus leastWalk, and in inverse
// proportion to its exposure, plus leastExposure. These were fitted to hunts by rival.
const (
	leastWalk, leastExposure = 165, 20
	ticksPerPixel            = 100
	// A hider with graceTicks left to build is judged half by its place, and half by the best within reach. One step of
	// exposure is worth walking exposureCost pixels to avoid.
	graceTicks, exposureCost = 120, 8
)

// exposure counts the places, of one node in every stride, from which a lantern would light a place.
func exposure(w *sim.World, place sim.Point, stride int) (count int) {
	nodes := loadSearchMap().nodes
	for i := 0; i < len(nodes); i += stride {
		if from := nodes[i]; from.Dist2(place) <= usualRange*usualRange && w.Sees(from, place) {
			count++
		}
	}
	return count
}

const fineStride = 3

// loadShelter gives the least that a walk from each node, and the exposure at its end, can cost.
var loadShelter = sync.OnceValue(func() costField {
	g, bare := loadSearchMap(), sim.New(sim.Rules{}, 0, nil)
	return g.flood(func(node int) int {
		if sim.Pen.Contains(g.nodes[node]) {
			return unreachable
		}
		return exposureCost * exposure(bare, g.nodes[node], fineStride)
	})
})

// huntLeft is how much of this half's hunt is still to come.
func huntLeft(w *sim.World) int { return min(w.HuntStart()+w.HuntTicks-w.Tick, w.HuntTicks) }

// HiddenToCome is how many more ticks the hiders can expect to stay unfound in this half, added up.
func HiddenToCome(w *sim.World) (total int) {
	g, building, left := loadSearchMap(), int64(max(w.HuntStart()-w.Tick, 0)), int64(huntLeft(w))
	for _, seat := range w.Hiders() {
		hider := &w.Cogs[seat]
		if hider.Found {
			continue
		}
		node, walk := g.nearest(hider.Pos), unreachable
		for _, seeker := range w.Seekers() {
			walk = min(walk, int(g.viewCosts[node]()[g.nearest(w.Cogs[seeker].Pos)]))
		}
		here, near := int64(exposureCost*exposure(w, hider.Pos, fineStride)), int64(loadShelter()[node])
		exposed := (here*graceTicks + near*building) / (graceTicks + building)
		lasts := int64(leastWalk+walk) * ticksPerPixel * exposureCost / (leastExposure*exposureCost + exposed)
		total += int(left * lasts / max(left+lasts, 1))
	}
	return total
}

// HiddenAfter is the same as a seeker can know it, if it gives an order. The bot must have been asked in this turn.
func (b *Bot) HiddenAfter(w *sim.World, seat int, order sim.Order) int {
	p := planners.Get().(*planner)
	defer planners.Put(p)
	own := b.search.copied()
	p.search, p.base, p.style, p.effort = own, &own.world, &b.style, b.style.effort(w.Turn())
	p.drawSamples()
	var values [sim.TeamSize][maxSamples]int16
	for rank, planned := range b.search.orders {
		if rank == seat/2 {
			planned = order.Repaired(false, p.team[rank].cog.Pos, p.world.Crates())
		}
		p.options[rank] = p.options[rank][:0]
		p.try(rank, planned)
		values[rank] = p.options[rank][0].value
	}
	// The best of the three rewards dividing the ground, and their mean still counts a seeker that is not the nearest.
	var missed, weights int
	for i, sample := range p.samples {
		a, b, c := int(values[0][i]), int(values[1][i]), int(values[2][i])
		missed += sample.weight * (fullValue - (max(a, b, c)+(a+b+c)/sim.TeamSize)/2)
		weights += sample.weight
	}
	// Cubed, that is about the share of the time left for which hiders last.
	share, ticks := int64(missed/max(weights, 1)), int64(w.HidersLeft()*huntLeft(w))
	return int(ticks * (share * share * share / (fullValue * fullValue)) / fullValue)
}
