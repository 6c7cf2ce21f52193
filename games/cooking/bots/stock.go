package bots

import (
	"slices"

	"cogarena/games/cooking/sim"
)

// What is added to a piece's haul, in ticks, when pieces compete for an errand.
const (
	// fetchCost is for one that somebody has yet to pick up.
	fetchCost = 2
	// freshCost makes cooks use the items on counters before they take more from a supply.
	freshCost = 7
	// processCost is for one that needs chopping or washing.
	processCost = 7
	// switchCost discourages a cook from changing the destination of the item that it holds.
	switchCost = 2
)

// takeStock lists every piece in the kitchen as spare.
func (l *worklist) takeStock() {
	clear(l.processing[:])
	for item := range l.spare {
		l.spare[item] = l.spare[item][:0]
	}
	for slot := range l.cogs {
		if c := &l.cogs[slot]; c.holding != sim.Nothing && l.working(c) {
			l.add(piece{c.holding, c.at, c})
		}
	}
	for cell := range l.stocked.all {
		l.add(piece{item: l.counters[cell], at: cell})
	}
	// Chopped veg that is stored there is a salad already.
	if l.chop.Item != sim.Nothing && l.chop.Item != sim.ChoppedVeg {
		l.add(l.onChopper())
	}
	if l.washing {
		l.add(l.inProgress(sim.CleanPlate, sim.Sink))
	}
}

func (l *worklist) add(p piece) { l.spare[p.item] = append(l.spare[p.item], p) }

// onChopper is the piece that the chopping station stores, or is about to yield.
func (l *worklist) onChopper() piece {
	if l.chop.Progress > 0 {
		return l.inProgress(l.chop.Item.Chopped(), sim.ChopStation)
	}
	return piece{item: l.chop.Item, at: l.floor.Place[sim.ChopStation]}
}

// inProgress is the piece that a chop or a wash will yield. Whoever stands at the station counts as holding it.
func (l *worklist) inProgress(item sim.Item, station sim.Tile) piece {
	p := piece{item: item, at: l.floor.Place[station]}
	for slot := range l.cogs {
		if c := &l.cogs[slot]; c.holding == sim.Nothing && touches(c.at, p.at) && l.working(c) {
			p.holder, l.processing[slot] = c, station
			break
		}
	}
	return p
}

// candidate is a piece that could serve an errand.
type candidate struct {
	piece
	// index is its place among the spares, or -1 when it comes from a supply.
	index int
	cost  int
}

// require claims the piece that would get an item to a station soonest, and lists that piece's next errand.
func (l *worklist) require(item sim.Item, to sim.Tile, wait, rank int) errand {
	best, work := l.cheapest(item, to), setOf(to, items[item].supply)
	if source := items[item].source; source != sim.Nothing {
		processor := items[source].next
		other := l.cheapest(source, processor)
		if other.cost+processCost+l.haul(l.floor.Place[processor], to) < best.cost {
			best, to, wait = other, processor, l.processWait(processor)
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
func (l *worklist) cheapest(item sim.Item, to sim.Tile) candidate {
	best := candidate{index: -1, cost: never}
	if supply := items[item].supply; supply != sim.Outside {
		best.piece = piece{item: item, at: l.floor.Place[supply]}
		best.cost = l.haul(best.at, to) + fetchCost + freshCost
	}
	for i, p := range l.spare[item] {
		alreadyCarrying := p.holder == l.me() && l.previous.item == item
		// A server uses its own plate, and so does a cook that has set out with one. Otherwise each cook with a long
		// way to go would leave the job to the next, and it would never be done.
		if alreadyCarrying && item == sim.CleanPlate && (l.serves || l.previous.to == to && l.previous.wait != never) {
			return candidate{p, i, 0}
		}
		if to == sim.ChopStation && l.pastChopper(p) {
			continue
		}
		cost := l.haul(p.at, to)
		if p.holder == nil {
			cost += fetchCost
		}
		if alreadyCarrying && l.previous.to != to {
			cost += switchCost
		}
		if cost < best.cost {
			best = candidate{p, i, cost}
		}
	}
	return best
}

// pastChopper reports whether a piece is so far on its way to the stoves that bringing it back for a salad would waste
// the walk.
func (m *memory) pastChopper(p piece) bool {
	const leeway = 4
	return items[p.item].next == sim.Pot && m.haul(p.at, sim.ChopStation) > m.haul(p.at, sim.Pot)+leeway
}

// processWait is an errand's wait at the chopping station or the sink. The chopping station is blocked by a stored
// item, or by a chop that nobody is finishing.
func (l *worklist) processWait(station sim.Tile) int {
	if station == sim.ChopStation && l.chop.Item != sim.Nothing && !slices.Contains(l.processing[:], station) {
		return never
	}
	return 0
}
