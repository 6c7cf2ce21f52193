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
type beam struct {
	rows [2*beamRadius + 1]uint64
	// The rows from first up to end are not empty.
	first, end int
}

var loadBeams = sync.OnceValue(func() *[sim.FullTurn / aimStep]beam {
	var beams [sim.FullTurn / aimStep]beam
	w := sim.New(usualRules, 0, nil)
	for i := range beams {
		seeker := sim.Cog{Pos: sim.Point{X: beamRadius, Y: beamRadius}.Times(coarseSpacing), Aim: uint8(i * aimStep)}
		b := &beams[i]
		b.first = len(b.rows)
		for row := range b.rows {
			for column := range len(b.rows) {
				if w.InBeam(&seeker, sim.Point{X: column, Y: row}.Times(coarseSpacing)) {
					b.rows[row] |= 1 << column
					b.first, b.end = min(b.first, row), row+1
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
		var reached nodeSet
		rows := beams[(cog.Aim+aimStep/2)/aimStep].overlap(coarseCell(cog.Pos), &dark, &reached)
		for ; rows != 0; rows &= rows - 1 {
			row := bits.TrailingZeros32(rows)
			for left := reached[row]; left != 0; left &= left - 1 {
				cell := sim.Point{X: bits.TrailingZeros64(left), Y: row}
				if place := g.centre(cell); p.trial.SeesAgain(cog.Pos, place, &p.hints[row][cell.X%64]) {
					node, _ := g.at(cell)
					dark[row] &^= left & -left
					p.sightings = append(p.sightings, sighting{node, tick, cog.Pos.Dist(place)})
				}
			}
		}
	}
	return p.sightings
}

// coarseCell is the search map's cell for p. With a constant spacing, it needs no division.
func coarseCell(p sim.Point) sim.Point { return cellAt(p, coarseSpacing) }

// overlap finds the nodes of a set that the beam reaches from a cell, and returns a bit for each row that has any.
func (b *beam) overlap(from sim.Point, set, reached *nodeSet) (rows uint32) {
	top, shift := from.Y-beamRadius, from.X-beamRadius
	// Rotating moves the beam either way, and the mask drops what that takes round the end of a word.
	mask := ^uint64(0) >> max(-shift, 0) << max(shift, 0)
	for row := min(top+b.end, coarseRows) - 1; row >= max(top+b.first, 0); row-- {
		nodes := bits.RotateLeft64(b.rows[row-top], shift) & mask & set[row]
		reached[row] = nodes
		rows = rows<<1 | uint32((nodes|-nodes)>>63)
	}
	return rows << max(top+b.first, 0)
}
