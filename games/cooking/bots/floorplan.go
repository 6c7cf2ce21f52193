package bots

import (
	"cmp"
	"slices"
	"sync"

	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// floorplan is what can be known about a kitchen from its name. It never changes.
type floorplan struct {
	*sim.Kitchen
	// narrow marks the floor on which two cogs cannot pass: lanes, passages and nooks.
	narrow [sim.Cells]bool
	// upstream marks the steps along narrow floor that go against its traffic.
	upstream [sim.Cells][sim.Actions]bool
	// busy marks the floor from which a station is used.
	busy [sim.Cells]bool
	// divider marks the counters with floor on opposite sides.
	divider [sim.Cells]bool
	// links lists the ways into each cell.
	links [sim.Cells][]link
	// usableCounters lists the counters that touch floor.
	usableCounters []sim.Cell
	// roomCounters has the same, for each room.
	roomCounters [][]sim.Cell
	roomSets     []cellSet
	// cellsInSight and stationsInSight say what is in the window of each floor cell.
	cellsInSight    [sim.Cells]cellSet
	stationsInSight [sim.Cells]stations
	// allLanes says that the whole floor is narrow, so traffic keeps to one direction.
	allLanes bool
	// split says that the floor is in two rooms, with only the dividers between them.
	split      bool
	itemRoutes *itemRoutes
	// These hold the ways on foot to each cell of an empty kitchen, for every cook to share.
	oneWayFields, twoWayFields [sim.Cells]distanceField
}

// link is a way into a cell from its neighbour, one of the two being floor.
type link struct {
	from     sim.Cell
	upstream bool
	// leadsOn says that the neighbour can in turn be entered, being floor or a divider.
	leadsOn bool
}

// floorplans works out each kitchen's floorplan when it is first played.
var floorplans = func() (all []func() *floorplan) {
	for _, kitchen := range sim.Kitchens {
		all = append(all, sync.OnceValue(func() *floorplan { return newFloorplan(kitchen) }))
	}
	return all
}()

func newFloorplan(kitchen *sim.Kitchen) *floorplan {
	f := &floorplan{Kitchen: kitchen, allLanes: true}
	f.split = len(kitchen.Reachable(kitchen.Starts[0])) < len(sim.Stations)
	for _, cell := range f.Counters {
		floorToward := func(move sim.Action) bool { return f.isFloor(cell.Toward(move)) }
		f.divider[cell] = floorToward(sim.North) && floorToward(sim.South) ||
			floorToward(sim.West) && floorToward(sim.East)
		if slices.ContainsFunc(sim.Moves[:], floorToward) {
			f.usableCounters = append(f.usableCounters, cell)
		}
	}
	f.roomCounters = [][]sim.Cell{f.usableCounters}
	if f.split {
		isRight := func(cell sim.Cell) bool { return !f.IsLeft(cell) }
		f.roomCounters = [][]sim.Cell{
			slices.DeleteFunc(slices.Clone(f.usableCounters), isRight),
			slices.DeleteFunc(slices.Clone(f.usableCounters), f.IsLeft),
		}
	}
	for cell := range sim.Cell(sim.Cells) {
		if f.isFloor(cell) {
			f.narrow[cell] = !f.inOpenSquare(cell)
			f.allLanes = f.allLanes && f.narrow[cell]
		}
	}
	for cell := range sim.Cell(sim.Cells) {
		if f.isFloor(cell) {
			f.linkNeighbours(cell)
			f.lookAround(cell)
		}
	}
	f.roomSets = make([]cellSet, len(f.roomCounters))
	for room, counters := range f.roomCounters {
		for _, cell := range counters {
			f.roomSets[room].add(cell)
		}
	}
	f.itemRoutes = newItemRoutes(f, obstacles{})
	for cell := range sim.Cell(sim.Cells) {
		f.flood(&f.oneWayFields[cell], cell, oneWay, obstacles{})
		f.flood(&f.twoWayFields[cell], cell, twoWay, obstacles{})
	}
	return f
}

// linkNeighbours records how a floor cell is joined to its neighbours.
func (f *floorplan) linkNeighbours(cell sim.Cell) {
	for _, move := range sim.Moves {
		next := cell.Toward(move)
		f.upstream[cell][move] = f.narrow[cell] && f.narrow[next] && f.clockwise(cell, next)
		f.busy[cell] = f.busy[cell] || f.Tiles[next] > sim.Counter && f.Tiles[next] != sim.Board
		f.links[next] = append(f.links[next], link{cell, f.upstream[cell][move], true})
		if !f.isFloor(next) {
			f.links[cell] = append(f.links[cell], link{from: next, leadsOn: f.divider[next]})
		}
	}
}

func (f *floorplan) lookAround(from sim.Cell) {
	for cell := range sim.Cell(sim.Cells) {
		if view.Sees(from, cell) {
			f.cellsInSight[from].add(cell)
			f.stationsInSight[from] |= setOf(f.Tiles[cell]) &^ setOf(sim.Floor, sim.Counter)
		}
	}
}

// isFloor also answers for a cell beyond the map's edge.
func (f *floorplan) isFloor(cell sim.Cell) bool {
	return cell < sim.Cells && f.Tiles[cell] == sim.Floor
}

// isHatch reports whether a cell is one of the few counters that join two rooms.
func (f *floorplan) isHatch(cell sim.Cell) bool { return f.split && f.divider[cell] }

// inOpenSquare reports whether a floor cell is a corner of some two-by-two square of floor.
func (f *floorplan) inOpenSquare(cell sim.Cell) bool {
	return slices.ContainsFunc(sim.Moves[:], func(move sim.Action) bool {
		ahead, side := cell.Toward(move), rightOf[move]
		return f.isFloor(ahead) && f.isFloor(cell.Toward(side)) && f.isFloor(ahead.Toward(side))
	})
}

// clockwise reports whether a step turns that way about the middle of the
// kitchen. Traffic runs anticlockwise, the order in which an ingredient meets
// the stations. A lane through the very middle runs south, toward the pass.
func (f *floorplan) clockwise(from, to sim.Cell) bool {
	x, y := from.X()-f.Width/2, from.Y()-f.Height/2
	dx, dy := to.X()-from.X(), to.Y()-from.Y()
	return cmp.Or(x*dy-y*dx, -dy) > 0
}

var (
	rightOf = [...]sim.Action{sim.North: sim.East, sim.East: sim.South, sim.South: sim.West, sim.West: sim.North}
	reverse = [...]sim.Action{sim.North: sim.South, sim.East: sim.West, sim.South: sim.North, sim.West: sim.East}
)

// moveTo is the action that aims from a cell at its neighbour, or Noop if they do not touch.
func moveTo(from, to sim.Cell) sim.Action { return movesByOffset[to-from] }

var movesByOffset = func() (moves [256]sim.Action) {
	for _, move := range sim.Moves {
		moves[sim.Cell(0).Toward(move)] = move
	}
	return moves
}()

func touches(a, b sim.Cell) bool { return moveTo(a, b) != sim.Noop }
