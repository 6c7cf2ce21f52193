package bots

import (
	"slices"

	"cogarena/games/cooking/sim"
)

// field holds the ticks from every cell to one target, up to and including its
// first use. From a counter or a station, that includes picking an item up.
type field [sim.Cells]uint8

const unreachable = 255

var (
	// upstreamCost makes a step against a lane's traffic worth it only for a short way back.
	upstreamCost = 3
	// crossingCost is the wait for somebody to collect an item from a divider.
	crossingCost = 4
)

// stepCost is the price of a move from a cell.
func (f *floorplan) stepCost(from sim.Cell, move sim.Action) int {
	if f.upstream[from][move] {
		return upstreamCost
	}
	return 1
}

// flood fills a field outward from its target, never through the obstacles.
func (f *floorplan) flood(ticks *field, target sim.Cell, obstacles []sim.Cell, overDividers bool) {
	for cell := range ticks {
		ticks[cell] = unreachable
	}
	ticks[target] = 0
	// A cell is queued again whenever it gets cheaper. The byte indices wrap round.
	queue := [256]sim.Cell{target}
	for head, tail := uint8(0), uint8(1); head != tail; head++ {
		cell := queue[head]
		for _, move := range sim.Moves {
			from := cell.Toward(move)
			if !f.isFloor(from) && !f.isFloor(cell) {
				continue
			}
			cost, crossing := int(ticks[cell])+f.stepCost(from, reverse[move]), overDividers && f.divider[from]
			if f.divider[cell] && cell != target {
				cost += crossingCost
			}
			if cost >= int(ticks[from]) || slices.Contains(obstacles, from) {
				continue
			}
			ticks[from] = uint8(cost)
			if crossing || f.isFloor(from) {
				queue[tail] = from
				tail++
			}
		}
	}
}

// routes holds one cook's walking times, around the team-mates that have stopped for good.
type routes struct {
	floor  *floorplan
	idlers [sim.Seats]sim.Cell
	known  [sim.Cells]bool
	fields [sim.Cells]field
}

// avoid sets the cells to walk around. Cell 0, a corner, stands for none.
func (r *routes) avoid(idlers [sim.Seats]sim.Cell) {
	if idlers != r.idlers {
		r.idlers, r.known = idlers, [sim.Cells]bool{}
	}
}

func (r *routes) to(target sim.Cell) *field {
	if !r.known[target] {
		r.known[target] = true
		r.floor.flood(&r.fields[target], target, r.idlers[:], false)
	}
	return &r.fields[target]
}

func (r *routes) walk(from, target sim.Cell) int { return int(r.to(target)[from]) }
