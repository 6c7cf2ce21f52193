package bots

import (
	"cmp"
	"slices"

	"cogarena/games/cooking/sim"
)

// distanceField holds the ticks from every cell to one target, up to and including its
// first use. From a counter or a station, that includes picking an item up.
type distanceField [sim.Cells]uint8

const unreachable = 255

var blank = distanceField(slices.Repeat([]uint8{unreachable}, sim.Cells))

// obstacles holds a cell to keep off for each seat. Cell 0, a corner, stands for none.
type obstacles [sim.Seats]sim.Cell

// moveCosts gives the ticks that a route counts for the two unusual kinds of move.
type moveCosts struct {
	// upstream is for a step against the traffic.
	upstream int
	// crossing is for passing an item over a divider, and waiting for somebody to take it.
	crossing int
}

var (
	// oneWay never goes against the traffic.
	oneWay = moveCosts{upstream: unreachable, crossing: unreachable}
	// twoWay counts such a step twice, as it will have to be walked back.
	twoWay = moveCosts{upstream: 2, crossing: unreachable}
	// An item also travels over dividers. In lanes, its carrier is seldom free to go against the traffic.
	haulInRooms = moveCosts{upstream: 1, crossing: 4}
	haulInLanes = moveCosts{upstream: 3, crossing: 4}
)

// stepCost is the price of a move from a cell.
func (f *floorplan) stepCost(from sim.Cell, move sim.Action, costs moveCosts) int {
	if f.upstream[from][move] {
		return costs.upstream
	}
	return 1
}

// flood fills a distance field outward from its target.
func (f *floorplan) flood(ticks *distanceField, target sim.Cell, costs moveCosts, around obstacles) {
	*ticks = blank
	// At 0, an obstacle is never improved on, and so never walked through.
	for _, cell := range around {
		ticks[cell] = 0
	}
	ticks[target] = 0
	// A cell is queued again whenever it gets cheaper. The byte indices wrap round.
	queue := [256]sim.Cell{target}
	for head, tail := uint8(0), uint8(1); head != tail; head++ {
		cell := queue[head]
		onward := int(ticks[cell])
		if f.divider[cell] && cell != target {
			onward += costs.crossing
		}
		for _, link := range f.links[cell] {
			cost := onward + 1
			if link.upstream {
				cost = onward + costs.upstream
			}
			if cost < int(ticks[link.from]) {
				ticks[link.from] = uint8(cost)
				if link.leadsOn {
					queue[tail] = link.from
					tail++
				}
			}
		}
	}
	for _, cell := range around {
		ticks[cell] = unreachable
	}
}

// itemRoutes says how long items take to get about a kitchen, whoever carries them.
type itemRoutes struct {
	around obstacles
	// haul holds the ticks that an item needs to get to each station.
	haul [sim.Tiles]distanceField
	// staging lists the counters from which each station can be supplied, nearest first.
	staging [sim.Tiles][]sim.Cell
}

func newItemRoutes(floor *floorplan, around obstacles) *itemRoutes {
	f, costs := &itemRoutes{around: around}, haulInRooms
	if floor.allLanes && around == (obstacles{}) {
		costs = haulInLanes
	}
	for _, station := range sim.Stations {
		haul := &f.haul[station]
		floor.flood(haul, floor.Place[station], costs, around)
		cutOff := func(c sim.Cell) bool { return haul[c] == unreachable }
		staging := slices.DeleteFunc(slices.Clone(floor.usableCounters), cutOff)
		slices.SortStableFunc(staging, func(a, b sim.Cell) int { return cmp.Compare(haul[a], haul[b]) })
		f.staging[station] = staging
	}
	return f
}
