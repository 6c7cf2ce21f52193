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
)

// ground is the places where a hider may be, and what the map alone says of them.
type ground struct {
	*lattice
	// lookouts gives, for each place, how far every node is from a view of it.
	lookouts []func() field
	// appeal is the odds, by rank, of a hider of whom nothing is known.
	appeal [sim.TeamSize]odds
}

var theGround = sync.OnceValue(func() *ground {
	g := &ground{lattice: newLattice(coarseSpacing)}
	bare := sim.New(sim.Rules{}, 0, nil)
	bare.OpenDoor()
	for _, place := range g.nodes {
		g.lookouts = append(g.lookouts, sync.OnceValue(func() field {
			return g.spread(func(node int) int {
				if from := g.nodes[node]; from.Dist2(place) <= vantageRange*vantageRange && bare.Sees(from, place) {
					return from.Dist(place) * sightCost / percent
				}
				return unreachable
			})
		}))
	}
	for rank := range g.appeal {
		g.appeal[rank] = make(odds, len(g.nodes))
		for node := range g.nodes {
			g.appeal[rank][node] = int64(g.appealOf(node, rank))
		}
		g.appeal[rank].normalise()
	}
	return g
})

// appealOf favours places by a wall, in a nook, and within easy reach of the hider's spawn.
func (g *ground) appealOf(node, rank int) int {
	const neighbours, nookRange = 8, 90
	place := g.nodes[node]
	cover := percent + wallAppeal*min(neighbours-len(g.links[node]), neighbours/2)
	for _, nook := range sim.Nooks {
		if place.Dist(nook.Anchor) <= nookRange {
			cover += nookAppeal
		}
	}
	return cover * (percent + spawnAppeal*max(spawnRange-place.Dist(sim.HiderSpawns[rank]), 0)/spawnRange)
}

// odds says how likely one hider is to be at each node of the ground.
type odds []int64

func (o odds) normalise() {
	var total int64
	for _, chance := range o {
		total += chance
	}
	// One division in place of a thousand.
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
	for node := range theGround().nodes {
		if share := int64(share(node)); share != percent {
			b.each(func(_ int, o odds) { o[node] = o[node] * share / percent })
		}
	}
}

// drift allows for some ticks in which the hiders may have moved, and for being wrong.
func (b *belief) drift(ticks int) {
	const neighbours, usualTurn = 8, 120
	g := theGround()
	moved, next := make(odds, len(g.nodes)), make(odds, len(g.nodes))
	b.each(func(rank int, o odds) {
		o.normalise()
		copy(moved, o)
		for range max(roamSteps*ticks/usualTurn, 1) {
			for node, links := range g.links {
				sum := moved[node] * int64(neighbours-len(links))
				for _, link := range links {
					sum += moved[link.to]
				}
				next[node] = sum / neighbours
			}
			moved, next = next, moved
		}
		for node := range o {
			o[node] += (moved[node]-o[node])*roamShare/percent + g.appeal[rank][node]*doubt/(10*percent) + 1
		}
	})
}

// A ring set has a bit for each seeker whose heartbeat a hider at some place would explain.
const (
	ringSets = 1 << sim.TeamSize
	allRings = ringSets - 1
	// tooClose marks a place from which a hider would have set off a stronger heartbeat.
	tooClose = ringSets
)

// feel applies the team's heartbeats: no hider is closer than a band allows, and each band is some hider's doing.
func (b *belief) feel(team []view.SeekerMate) {
	rings := ringsOf(team)
	// The odds that each hider explains each set. A found one explains none.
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
			if own, second, third := sets%ringSets, sets/ringSets%ringSets, sets/ringSets/ringSets; own|second|third == allRings {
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

func ringsOf(team []view.SeekerMate) []uint8 {
	nodes := theGround().nodes
	rings := make([]uint8, len(nodes))
	for rank, mate := range team {
		felt := sim.Band(slices.Index(sim.BandNames[:], mate.Heartbeat))
		for node, place := range nodes {
			switch band := sim.BandAt(place.Dist2(sim.At(mate.Pos))); {
			case band > felt || rings[node] == tooClose:
				rings[node] = tooClose
			case band == felt:
				rings[node] |= 1 << rank
			}
		}
	}
	return rings
}

// suspect is a place worth looking at.
type suspect struct {
	node   int
	weight int
}

// suspects picks places at even steps through the odds of all the hiders together, the likeliest first.
func (b *belief) suspects() (picked []suspect) {
	var total, passed int64
	b.each(func(_ int, o odds) {
		o.normalise()
		total += certainty
	})
	step := max(total/suspectCount, 1)
	for node := range theGround().nodes {
		before := (passed + step/2) / step
		b.each(func(_ int, o odds) { passed += o[node] })
		if count := (passed+step/2)/step - before; count > 0 {
			picked = append(picked, suspect{node, int(count)})
		}
	}
	return picked
}
