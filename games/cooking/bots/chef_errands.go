package bots

import (
	"slices"

	"cogarena/games/cooking/sim"
)

// saladWithin is how many ticks chopped veg is brought back for a salad.
const saladWithin = 2

// goneAfter is how many ticks a finished dish can be out of sight before it is taken to have been plated, or to have
// burned.
const goneAfter = 24

// cookTicks is how long each dish is expected to take at its station.
var cookTicks = [sim.Recipes]int{
	sim.Salad: 2, sim.Soup: sim.DefaultRules.SoupCookTicks, sim.Fries: sim.DefaultRules.FriesCookTicks,
}

// listErrands fills the worklist. Each order in turn claims the pieces that would fill it soonest, unless even they
// would come too late. They then go to a later order, so no work is spent on a ticket that is lost.
func (c *chef) listErrands() {
	l := &c.worklist
	l.errands = l.errands[:0]
	l.takeStock()
	// A recipe is booked once a dish has its station. While no order has claimed that dish, servedIn is the ticks that
	// it needs to get to the pass.
	var booked [sim.Recipes]bool
	var servedIn [sim.Recipes]int
	// The dish that burns soonest has first pick of the plates.
	for _, recipe := range [...]sim.Recipe{sim.Fries, sim.Soup, sim.Salad} {
		station := recipes[recipe].station
		timer, started := l.started(recipe)
		if started && (timer > 0 || c.step-c.seen[station] <= goneAfter) {
			var plate source
			c.findSource(&plate, sim.CleanPlate, station)
			rank := platingPrice
			if recipe == sim.Salad {
				rank = saladPrice
			}
			c.claim(&plate, sim.CleanPlate, station, timer+1, rank)
			booked[recipe], servedIn[recipe] = true, max(timer, plate.ticks)+c.toPass(station)
		}
	}
	// Each unfinished dish takes up about one and a half counters, and with none free nobody could put an item down.
	room := min(maxDemands, 1+c.freeCounters()*2/3)
	for _, o := range c.appendOrders(make([]order, 0, 32)) {
		switch dish := o.recipe.Dish(); {
		case len(l.spare[dish]) > 0:
			var s source
			c.findNearest(&s, dish, sim.Pass)
			if s.ticks-pickUpTicks <= o.left {
				c.claim(&s, dish, sim.Pass, o.wait, c.servingPrice+placePrice*o.place)
			}
		case servedIn[o.recipe] > 0:
			if servedIn[o.recipe]-pickUpTicks <= o.left {
				servedIn[o.recipe] = 0
			}
		case room > 0 && c.begin(&o, booked[o.recipe]):
			booked[o.recipe] = true
			room--
		}
	}
	c.listChores()
}

func (c *chef) toPass(station sim.Tile) int { return c.haul(c.floor.Place[station], sim.Pass) }

// begin lists the errands for a dish that has not been started, and reports whether it can be served in time.
func (c *chef) begin(o *order, booked bool) bool {
	station, ingredients := recipes[o.recipe].station, recipes[o.recipe].ingredients
	if station == sim.Pot && !booked && c.pot.Phase == sim.Loaded {
		ingredients = ingredients[1-slices.Index(ingredients, c.pot.Item):][:1]
	}
	var sources [2]source
	loadedIn := 0
	for i, item := range ingredients {
		c.findSource(&sources[i], item, station)
		loadedIn = max(loadedIn, sources[i].ticks)
	}
	if loadedIn+cookTicks[o.recipe]+c.toPass(station) > o.left+c.optimism {
		return false
	}
	var plate source
	c.findSource(&plate, sim.CleanPlate, station)
	wait := 0
	if o.recipe == sim.Salad {
		c.claim(&plate, sim.CleanPlate, station, never, o.rank+c.earlyPlatePrice)
	} else {
		c.claim(&plate, sim.CleanPlate, station, never, o.rank)
		if len(ingredients) == 1 && plate.ticks > min(c.plateNear, c.plateWithin(station)+pickUpTicks) {
			wait = never
		}
	}
	if booked {
		wait = never
	}
	for i, item := range ingredients {
		c.claim(&sources[i], item, station, wait, o.rank)
	}
	return true
}

// source is a candidate for an errand, with the ticks that it needs to get to the station. Sources are filled in
// place, since copying them took a tenth of a chef's time.
type source struct {
	candidate
	ticks int
}

// findSource finds the best piece from which to get an item to a station, even one yet to be chopped or washed.
func (c *chef) findSource(best *source, item sim.Item, to sim.Tile) {
	c.findNearest(best, item, to)
	raw := items[item].source
	// What has been chopped is always used first, so that nothing is left over.
	if best.index >= 0 && raw != sim.DirtyPlate {
		return
	}
	via := items[raw].next
	onward := 2 + c.haul(c.floor.Place[via], to)
	extra := onward
	if raw == sim.DirtyPlate {
		extra += c.washTicks
		if to == sim.ChopStation {
			extra += saladWashTicks
		}
	}
	if extra >= best.cost {
		return
	}
	var other source
	c.findNearest(&other, raw, via)
	if other.cost+extra < best.cost {
		best.item, best.at, best.holder, best.index = other.item, other.at, other.holder, other.index
		best.ticks, best.cost = other.ticks+onward, other.cost+extra
	}
}

// findNearest finds the piece of an item that is cheapest to bring to a station.
func (c *chef) findNearest(best *source, item sim.Item, to sim.Tile) {
	haul := &c.itemRoutes.haul[to]
	*best = source{}
	best.index, best.cost, best.ticks = -1, never, never
	if supply := items[item].supply; supply != sim.Outside {
		best.item, best.at = item, c.floor.Place[supply]
		best.ticks = int(haul[best.at]) + pickUpTicks
		best.cost = best.ticks + freshFoodTicks
		if item == sim.CleanPlate {
			best.cost = best.ticks + c.freshPlateTicks
		}
	}
	for i, p := range c.worklist.spare[item] {
		ticks, cost := int(haul[p.at]), 0
		planned := p.holder != nil && c.team[p.holder.slot].item == item
		switch {
		case planned && (c.team[p.holder.slot].to == sim.ChopStation) == (to == sim.ChopStation):
			// It is on course, and out of sight it is taken to have walked on.
			ticks, cost = max(1, ticks-(c.step-p.holder.seen)), -turnTicks/2
		case item == sim.ChoppedVeg && to == sim.ChopStation && ticks > saladWithin:
			continue
		case planned:
			cost = turnTicks
		case p.holder == nil:
			ticks += pickUpTicks
		}
		cost += ticks
		if cost < best.cost {
			best.piece, best.index, best.cost, best.ticks = p, i, cost, ticks
		}
	}
}

// claim lists a source's next errand on its way to becoming an item at a station.
func (c *chef) claim(s *source, item sim.Item, to sim.Tile, wait, rank int) {
	l := &c.worklist
	if s.index >= 0 {
		l.spare[s.item] = slices.Delete(l.spare[s.item], s.index, s.index+1)
	}
	if s.item != item {
		to, wait = items[s.item].next, c.processWait(s.piece)
	}
	l.errands = append(l.errands, errand{})
	e := &l.errands[len(l.errands)-1]
	e.item, e.at, e.holder, e.to, e.wait, e.rank = s.item, s.at, s.holder, to, wait, rank
}

// processWait is the ticks until a piece can be chopped or washed. An item that is stored on the chopping station
// blocks it, though not for long if it is a salad whose plate is on the way.
func (c *chef) processWait(p piece) int {
	if c.worklist.processWait(items[p.item].next) == 0 {
		return 0
	}
	const nearby = 7
	for slot := range c.team {
		if w := &c.team[slot]; c.chop.Item == sim.ChoppedVeg && p.holder != &c.cogs[slot] && w.goal != 0 &&
			w.to == sim.ChopStation && !w.item.IsRaw() && c.ticksTo(slot, w.goal) <= nearby {
			return c.saladWait
		}
	}
	return never
}

// listChores lists what no order asks for but the kitchen needs: a clear chopping station and, in a kitchen of two
// rooms, clear hatches and dirty plates sent across.
func (c *chef) listChores() {
	l := &c.worklist
	for _, pieces := range l.spare {
		for _, p := range pieces {
			switch dirty := p.item == sim.DirtyPlate; {
			case p.holder != nil:
			case p.at == c.floor.Place[sim.ChopStation]:
				l.addChore(p, never, platingPrice)
			case c.floor.isHatch(p.at) && !dirty:
				l.addChore(p, never, tidyingPrice)
			case c.floor.isHatch(p.at), dirty && c.floor.split && !c.floor.IsLeft(p.at):
				l.addChore(p, 0, tidyingPrice)
			}
		}
	}
}
