package shade

import (
	"math/bits"
	"sync"

	"cogarena/games/lantern/sim"
)

const (
	coarseRows = sim.Height / coarseSpacing
	// beamRadius is the lantern's reach in cells of the search map.
	beamRadius = usualRange / coarseSpacing
	// aimStep is the difference between the aims whose beams are tabulated.
	aimStep = 4
)

// nodeSet is a set of the search map's nodes: a word for each row, with a bit for each column.
type nodeSet [coarseRows]uint64

func (s *nodeSet) add(place sim.Point) {
	s[(place.Y-gridMargin)/coarseSpacing] |= 1 << ((place.X - gridMargin) / coarseSpacing)
}

// beam is the cells that a lantern reaches when nothing is in its way. The seeker is in row and column beamRadius.
type beam [2*beamRadius + 1]uint64

var loadBeams = sync.OnceValue(func() *[sim.FullTurn / aimStep]beam {
	var beams [sim.FullTurn / aimStep]beam
	w := sim.New(usualRules, 0, nil)
	for i := range beams {
		seeker := sim.Cog{Pos: sim.Point{X: beamRadius, Y: beamRadius}.Times(coarseSpacing), Aim: uint8(i * aimStep)}
		for row := range beams[i] {
			for column := range len(beams[i]) {
				if w.InBeam(&seeker, sim.Point{X: column, Y: row}.Times(coarseSpacing)) {
					beams[i][row] |= 1 << column
				}
			}
		}
	}
	return &beams
})

// sighting says when a lantern first fell on a node, and from how far.
type sighting struct{ node, tick, distance int }

// sweep simulates a seeker's order, and lists the nodes of a set that it lights. The list lasts until the next sweep.
func (p *planner) sweep(a *cogState, order sim.Order, ticks int, dark nodeSet) []sighting {
	g, beams, cog := loadSearchMap(), loadBeams(), p.startTrial(a, order)
	p.sightings = p.sightings[:0]
	for tick := 0; tick < ticks; {
		step := min(lightCheckTicks, ticks-tick)
		p.trial.Rehearse(a.seat, step)
		tick += step
		shape, at := &beams[(cog.Aim+aimStep/2)/aimStep], g.cell(cog.Pos)
		for row := max(at.Y-beamRadius, 0); row <= min(at.Y+beamRadius, coarseRows-1); row++ {
			reached := shape[row-at.Y+beamRadius] >> max(beamRadius-at.X, 0) << max(at.X-beamRadius, 0)
			for left := reached & dark[row]; left != 0; left &= left - 1 {
				cell := sim.Point{X: bits.TrailingZeros64(left), Y: row}
				if place := g.centre(cell); p.trial.Sees(cog.Pos, place) {
					node, _ := g.at(cell)
					dark[row] &^= left & -left
					p.sightings = append(p.sightings, sighting{node, tick, cog.Pos.Dist(place)})
				}
			}
		}
	}
	return p.sightings
}
