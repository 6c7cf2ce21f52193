package bots

import (
	"cmp"
	"slices"
	"sync"

	"cogarena/games/cooking/sim"
)

// floorplan is what can be known about a kitchen from its name. It never changes.
type floorplan struct {
	*sim.Kitchen
	// narrow marks the floor on which two cogs cannot pass: lanes, doorways and nooks.
	narrow [sim.Cells]bool
	// upstream marks the steps that go against a lane's one-way traffic.
	upstream [sim.Cells][sim.Actions]bool
	// divider marks the counters with floor on opposite sides.
	divider [sim.Cells]bool
	// busy marks the floor from which a station is used.
	busy [sim.Cells]bool
	// haul is, for each station, how long an item takes to get there, on foot or over dividers.
	haul [sim.Tiles]field
	// shelves lists, for each station, the counters that can be used, nearest first.
	shelves [sim.Tiles][]sim.Cell
}

// floorplans surveys each kitchen when it is first played.
var floorplans = func() (all []func() *floorplan) {
	for _, kitchen := range sim.Kitchens {
		all = append(all, sync.OnceValue(func() *floorplan { return survey(kitchen) }))
	}
	return all
}()

func survey(kitchen *sim.Kitchen) *floorplan {
	f := &floorplan{Kitchen: kitchen}
	for cell := range sim.Cell(sim.Cells) {
		f.narrow[cell] = f.isFloor(cell) && !f.inOpenSquare(cell)
		f.divider[cell] = f.Tiles[cell] == sim.Counter &&
			(f.floorToward(cell, sim.North) && f.floorToward(cell, sim.South) ||
				f.floorToward(cell, sim.West) && f.floorToward(cell, sim.East))
	}
	for cell := range sim.Cell(sim.Cells) {
		for _, move := range sim.Moves {
			if f.floorToward(cell, move) {
				next := cell.Toward(move)
				f.upstream[cell][move] = f.narrow[cell] && f.narrow[next] && f.clockwise(cell, next)
				f.busy[next] = f.busy[next] || f.Tiles[cell] > sim.Counter && f.Tiles[cell] != sim.Board
			}
		}
	}
	for _, station := range sim.Stations {
		haul := &f.haul[station]
		f.flood(haul, f.Place[station], nil, true)
		shelves := slices.DeleteFunc(slices.Clone(f.Counters), func(c sim.Cell) bool { return haul[c] == unreachable })
		slices.SortStableFunc(shelves, func(a, b sim.Cell) int { return cmp.Compare(haul[a], haul[b]) })
		f.shelves[station] = shelves
	}
	return f
}

// isFloor also answers for a cell beyond the map's edge.
func (f *floorplan) isFloor(cell sim.Cell) bool {
	return cell < sim.Cells && f.Tiles[cell] == sim.Floor
}

func (f *floorplan) floorToward(cell sim.Cell, move sim.Action) bool {
	return f.isFloor(cell.Toward(move))
}

// inOpenSquare reports whether a floor cell is a corner of some two-by-two square of floor.
func (f *floorplan) inOpenSquare(cell sim.Cell) bool {
	for _, move := range sim.Moves {
		if side := rightOf[move]; f.floorToward(cell, move) && f.floorToward(cell, side) && f.floorToward(cell.Toward(move), side) {
			return true
		}
	}
	return false
}

// clockwise reports whether a step turns that way about the middle of the
// kitchen. Lanes run anticlockwise, the order in which food meets the stations;
// one through the very middle runs north, back toward the supplies.
func (f *floorplan) clockwise(from, to sim.Cell) bool {
	x, y := from.X()-f.Width/2, from.Y()-f.Height/2
	dx, dy := to.X()-from.X(), to.Y()-from.Y()
	return cmp.Or(x*dy-y*dx, dy) > 0
}

var (
	rightOf = [sim.Actions]sim.Action{sim.North: sim.East, sim.East: sim.South, sim.South: sim.West, sim.West: sim.North}
	reverse = [sim.Actions]sim.Action{sim.North: sim.South, sim.East: sim.West, sim.South: sim.North, sim.West: sim.East}
)

// moveTo is the action that aims from a cell at its neighbour, or Noop if they do not touch.
func moveTo(from, to sim.Cell) sim.Action {
	for _, move := range sim.Moves {
		if from.Toward(move) == to {
			return move
		}
	}
	return sim.Noop
}

func touches(a, b sim.Cell) bool { return moveTo(a, b) != sim.Noop }
