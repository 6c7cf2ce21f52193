package bots

import (
	"cmp"
	"slices"

	"cogarena/games/cooking/sim"
)

// field holds the ticks from every cell to one target, up to and including its
// first use. From a counter or a station, that includes picking an item up.
type field [sim.Cells]uint8

const unreachable = 255

var blank = field(slices.Repeat([]uint8{unreachable}, sim.Cells))

// obstacles holds a cell to keep off for each seat. Cell 0, a corner, stands for none.
type obstacles [sim.Seats]sim.Cell

// gait prices the two unusual ways of getting along.
type gait struct {
	// upstream is for a step against the traffic.
	upstream int
	// crossing is for passing an item over a divider, and waiting for somebody to take it.
	crossing int
}

var (
	// oneWay never goes against the traffic.
	oneWay = gait{upstream: unreachable, crossing: unreachable}
	// twoWay counts such a step twice, as it will have to be walked back.
	twoWay = gait{upstream: 2, crossing: unreachable}
	// An item also travels over dividers. In lanes, its carrier is seldom free to go against the traffic.
	haulInRooms = gait{upstream: 1, crossing: 4}
	haulInLanes = gait{upstream: 3, crossing: 4}
)

// stepCost is the price of a move from a cell.
func (f *floorplan) stepCost(from sim.Cell, move sim.Action, g gait) int {
	if f.upstream[from][move] {
		return g.upstream
	}
	return 1
}

// flood fills a field outward from its target.
func (f *floorplan) flood(ticks *field, target sim.Cell, g gait, around obstacles) {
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
			onward += g.crossing
		}
		for _, link := range f.links[cell] {
			cost := onward + 1
			if link.upstream {
				cost = onward + g.upstream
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

// freight is how items get about a kitchen, whoever carries them.
type freight struct {
	around obstacles
	// haul holds the ticks that an item needs to get to each station.
	haul [sim.Tiles]field
	// shelves lists the counters from which each station can be supplied, nearest first.
	shelves [sim.Tiles][]sim.Cell
}

func newFreight(floor *floorplan, around obstacles) *freight {
	f, g := &freight{around: around}, haulInRooms
	if floor.allLanes && around == (obstacles{}) {
		g = haulInLanes
	}
	for _, station := range sim.Stations {
		haul := &f.haul[station]
		floor.flood(haul, floor.Place[station], g, around)
		shelves := slices.DeleteFunc(slices.Clone(floor.worktops), func(c sim.Cell) bool { return haul[c] == unreachable })
		slices.SortStableFunc(shelves, func(a, b sim.Cell) int { return cmp.Compare(haul[a], haul[b]) })
		f.shelves[station] = shelves
	}
	return f
}
