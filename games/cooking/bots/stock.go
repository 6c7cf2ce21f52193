package bots

import (
	"slices"

	"cogarena/games/cooking/sim"
)

// What is added to a piece's haul, in ticks, when pieces compete for an errand.
const (
	// fetchCost is for one that somebody has yet to pick up.
	fetchCost = 2
	// freshCost makes cooks use up what lies about before they take more from a supply.
	freshCost = 7
	// refineCost is for one that needs chopping or washing.
	refineCost = 7
	// swerveCost keeps a cook from carrying its own to and fro between two stations.
	swerveCost = 2
)

// takeStock lists every piece in the kitchen as spare.
func (l *ledger) takeStock() {
	clear(l.refining[:])
	for item := range l.spare {
		l.spare[item] = l.spare[item][:0]
	}
	for slot := range l.cogs {
		if c := &l.cogs[slot]; c.holding != sim.Nothing && l.working(c) {
			l.add(piece{c.holding, c.at, c})
		}
	}
	for _, cell := range l.floor.worktops {
		if item := l.counters[cell]; item != sim.Nothing {
			l.add(piece{item: item, at: cell})
		}
	}
	// Chopped veg that is stored there is a salad already.
	if l.chop.Item != sim.Nothing && l.chop.Item != sim.ChoppedVeg {
		l.add(l.onChopper())
	}
	if l.washing {
		l.add(l.inProgress(sim.CleanPlate, sim.Sink))
	}
}

func (l *ledger) add(p piece) { l.spare[p.item] = append(l.spare[p.item], p) }

// onChopper is the piece that the chopping station stores, or is about to yield.
func (l *ledger) onChopper() piece {
	if l.chop.Progress > 0 {
		return l.inProgress(l.chop.Item.Chopped(), sim.ChopStation)
	}
	return piece{item: l.chop.Item, at: l.floor.Place[sim.ChopStation]}
}

// inProgress is the piece that a chop or a wash will yield. It is as good as in the hands of whoever is at it.
func (l *ledger) inProgress(item sim.Item, station sim.Tile) piece {
	p := piece{item: item, at: l.floor.Place[station]}
	for slot := range l.cogs {
		if c := &l.cogs[slot]; c.holding == sim.Nothing && touches(c.at, p.at) && l.working(c) {
			p.holder, l.refining[slot] = c, station
			break
		}
	}
	return p
}

// offer is a piece that could serve an errand.
type offer struct {
	piece
	// index is its place among the spares, or -1 when it comes from a supply.
	index int
	cost  int
}

// require claims the piece that would get an item to a station soonest, and lists that piece's next errand.
func (l *ledger) require(item sim.Item, to sim.Tile, wait, rank int) errand {
	best, work := l.cheapest(item, to), setOf(to, items[item].supply)
	if crude := items[item].crude; crude != sim.Nothing {
		refiner := items[crude].next
		if other := l.cheapest(crude, refiner); other.cost+refineCost+l.haul(l.floor.Place[refiner], to) < best.cost {
			best, to, wait = other, refiner, l.refinerWait(refiner)
		}
	}
	if best.index >= 0 {
		l.spare[best.item] = slices.Delete(l.spare[best.item], best.index, best.index+1)
	}
	e := errand{best.piece, to, wait, rank, work | setOf(to, items[best.item].supply)}
	// Whoever brings the plate goes on to serve the dish.
	if item == sim.CleanPlate {
		e.work |= setOf(sim.Pass)
	}
	l.errands = append(l.errands, e)
	return e
}

// cheapest finds the piece of an item that is cheapest to bring to a station.
func (l *ledger) cheapest(item sim.Item, to sim.Tile) offer {
	best := offer{index: -1, cost: never}
	if supply := items[item].supply; supply != sim.Outside {
		best.piece = piece{item: item, at: l.floor.Place[supply]}
		best.cost = l.haul(best.at, to) + fetchCost + freshCost
	}
	for i, p := range l.spare[item] {
		onCourse := p.holder == l.me() && l.course.item == item
		// A server uses its own plate. So does a cook that has set out with one: if
		// each that had to go the long way left it to the next, it would never be done.
		if onCourse && item == sim.CleanPlate && (l.serves || l.course.to == to && l.course.wait != never) {
			return offer{p, i, 0}
		}
		if to == sim.ChopStation && l.pastChopper(p) {
			continue
		}
		cost := l.haul(p.at, to)
		if p.holder == nil {
			cost += fetchCost
		}
		if onCourse && l.course.to != to {
			cost += swerveCost
		}
		if cost < best.cost {
			best = offer{p, i, cost}
		}
	}
	return best
}

// pastChopper reports whether a piece is so far on its way to the stoves that bringing it back for a salad would waste the walk.
func (m *memory) pastChopper(p piece) bool {
	const leeway = 4
	return items[p.item].next == sim.Pot && m.haul(p.at, sim.ChopStation) > m.haul(p.at, sim.Pot)+leeway
}

// refinerWait is an errand's wait at the chopping station or the sink. The
// first is kept by a stored item, and by a chop that nobody is finishing.
func (l *ledger) refinerWait(station sim.Tile) int {
	if station == sim.ChopStation && l.chop.Item != sim.Nothing && !slices.Contains(l.refining[:], station) {
		return never
	}
	return 0
}
