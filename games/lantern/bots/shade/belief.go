package shade

import (
	"slices"
	"sync"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

const (
	// coarseSpacing fits a node into every doorway.
	coarseSpacing = 24
	// certainty is the total of each hider's odds.
	certainty = 1 << 26
	percent   = 100
	// maxNodes is a power of two, and more than the search map has.
	maxNodes   = 2048
	neighbours = 8
)

// searchMap is the grid of places where a hider may be, with what can be worked out from the map alone.
type searchMap struct {
	*grid
	// viewCosts gives, for each place, the cost of walking from any node to somewhere with a view of that place.
	viewCosts []func() costField
	// around lists each node's neighbours, with the node itself in place of each that is blocked.
	around [][neighbours]uint16
	// prior holds each hider's odds, by rank, before anything has been seen.
	prior [sim.TeamSize]odds
}

var loadSearchMap = sync.OnceValue(func() *searchMap {
	g := &searchMap{grid: newGrid(coarseSpacing)}
	bare := sim.New(sim.Rules{}, 0, nil)
	bare.OpenDoor()
	g.around = make([][neighbours]uint16, len(g.nodes))
	for node, place := range g.nodes {
		for i := range neighbours {
			g.around[node][i] = uint16(node)
		}
		for i, link := range g.links[node] {
			g.around[node][i] = uint16(link.to)
		}
		g.viewCosts = append(g.viewCosts, sync.OnceValue(func() costField {
			return g.flood(func(node int) int {
				if from := g.nodes[node]; from.Dist2(place) <= viewRange*viewRange && bare.Sees(from, place) {
					return from.Dist(place) * sightCost / percent
				}
				return unreachable
			})
		}))
	}
	for rank := range g.prior {
		g.prior[rank] = make(odds, len(g.nodes))
		for node := range g.nodes {
			g.prior[rank][node] = int64(g.priorWeight(node, rank))
		}
		g.prior[rank].normalise()
	}
	return g
})

// priorWeight favours places by a wall, in a nook, and within easy reach of the hider's spawn.
func (g *searchMap) priorWeight(node, rank int) int {
	const nookRange = 90
	place := g.nodes[node]
	cover := percent + wallWeight*min(neighbours-len(g.links[node]), neighbours/2)
	for _, nook := range sim.Nooks {
		if place.Dist(nook.Anchor) <= nookRange {
			cover += nookWeight
		}
	}
	return cover * (percent + spawnWeight*max(spawnRange-place.Dist(sim.HiderSpawns[rank]), 0)/spawnRange)
}

// odds says how likely one hider is to be at each node of the search map.
type odds []int64

func (o odds) normalise() {
	var total int64
	for _, chance := range o {
		total += chance
	}
	// Multiplying by a fixed-point reciprocal saves a division for each node.
	const precision = 32
	scale := certainty << precision / max(total, 1)
	for node := range o {
		o[node] = o[node] * scale >> precision
	}
}

// belief holds the odds of each hider by rank, or nil for one that is found.
type belief [sim.TeamSize]odds

func (b *belief) each(change func(rank int, o odds)) {
	for rank, o := range b {
		if o != nil {
			change(rank, o)
		}
	}
}

// weigh scales the odds of each node by a percentage.
func (b *belief) weigh(share func(node int) int) {
	for node := range loadSearchMap().nodes {
		if share := int64(share(node)); share != percent {
			b.each(func(_ int, o odds) { o[node] = o[node] * share / percent })
		}
	}
}

// likely picks the nodes whose odds are worth lowering when a lantern falls on them.
func (b *belief) likely() (set nodeSet) {
	g := loadSearchMap()
	least := int64(certainty / len(g.nodes) / negligibleShare)
	b.each(func(_ int, o odds) {
		for node, cell := range g.cells[:len(o)] {
			// The sign bit stands in for a branch, which would often be mispredicted.
			set[cell.Y] |= uint64(least-1-o[node]) >> 63 << (cell.X & 63)
		}
	})
	return set
}

// diffuse spreads the odds to allow for the hiders' movement during some ticks. It also mixes in a little of the prior,
// so that the belief can recover from a mistake.
func (b *belief) diffuse(ticks int) {
	const usualTurn = 120
	g := loadSearchMap()
	var buffers [2][maxNodes]uint32
	b.each(func(rank int, o odds) {
		o.normalise()
		moved, next := &buffers[0], &buffers[1]
		for node, chance := range o {
			moved[node] = uint32(chance)
		}
		for range max(roamSteps*ticks/usualTurn, 1) {
			g.blur(next, moved)
			moved, next = next, moved
		}
		for node, prior := range g.prior[rank] {
			o[node] += (int64(moved[node])-o[node])*roamShare/percent + prior*priorShare/(10*percent) + 1
		}
	})
}

// blur gives each node the mean of its neighbours' values.
func (g *searchMap) blur(into, from *[maxNodes]uint32) {
	at := func(node uint16) uint32 { return from[node%maxNodes] }
	means := into[:len(g.around)]
	for node := range means {
		a := &g.around[node]
		sum := at(a[0]) + at(a[1]) + at(a[2]) + at(a[3]) + at(a[4]) + at(a[5]) + at(a[6]) + at(a[7])
		means[node] = sum / neighbours
	}
}

// A heartbeat says that the nearest hider is within a ring around the seeker. A place's ring set has a bit for each
// seeker in whose ring that place lies.
const (
	ringSets = 1 << sim.TeamSize
	allRings = ringSets - 1
	// tooClose marks a place from which a hider would have set off a stronger heartbeat.
	tooClose = ringSets
)

// applyHeartbeats updates the odds with two facts: no hider is closer to a seeker than its ring, and each ring holds at
// least one hider.
func (b *belief) applyHeartbeats(team []view.SeekerMate) {
	rings := ringsOf(team)
	// explains holds the odds that each hider is in each ring set. A found hider is in no ring.
	const coarse = certainty >> 12
	var explains [sim.TeamSize][ringSets + 1]int64
	for rank, o := range b {
		o.normalise()
		for node, chance := range o {
			explains[rank][rings[node]] += chance
		}
		explains[rank][0] += coarse
	}
	b.each(func(rank int, o odds) {
		one, other := &explains[(rank+1)%sim.TeamSize], &explains[(rank+2)%sim.TeamSize]
		fit := make(odds, ringSets+1)
		for sets := range ringSets * ringSets * ringSets {
			own, second, third := sets%ringSets, sets/ringSets%ringSets, sets/ringSets/ringSets
			if own|second|third == allRings {
				fit[own] += one[second] * other[third] / coarse
			}
		}
		fit.normalise()
		for node := range o {
			o[node] = o[node] * (fit[rings[node]] + coarse) / certainty
		}
		o.normalise()
	})
}

func ringsOf(team []view.SeekerMate) (rings [maxNodes]uint8) {
	nodes := loadSearchMap().nodes
	for rank, mate := range team {
		from := sim.At(mate.Pos)
		inner, outer := sim.Band(max(slices.Index(sim.BandNames[:], mate.Heartbeat), 0)).Ring()
		for node, place := range nodes {
			if d2 := place.Dist2(from); d2 < inner || rings[node] == tooClose {
				rings[node] = tooClose
			} else if d2 < outer {
				rings[node] |= 1 << rank
			}
		}
	}
	return rings
}

// sample is a place where a hider may be, weighted by how likely that is.
type sample struct {
	node   int
	weight int
}

// samples draws about count places, at even steps through the cumulative odds of all the hiders together.
func (b *belief) samples(count int) (picked []sample) {
	var total int64
	var together [maxNodes]int32
	b.each(func(_ int, o odds) {
		o.normalise()
		total += certainty
		for node, chance := range o {
			together[node] += int32(chance)
		}
	})
	step := max(total/int64(count), 1)
	sinceLast := step / 2
	picked = make([]sample, 0, count+1)
	for node, chance := range together[:len(loadSearchMap().nodes)] {
		sinceLast += int64(chance)
		if sinceLast >= step {
			picked = append(picked, sample{node, int(sinceLast / step)})
			sinceLast %= step
		}
	}
	return picked
}
