package bots

import "cogarena/games/cooking/sim"

var (
	// fetchCost is the wait for somebody to come and pick up an item that nobody holds.
	fetchCost = 6
	// freshCost makes cooks use up what lies about before they take more from a supply.
	freshCost = 6
	// refineCost stands for the ticks of chopping or washing.
	refineCost = 4
	// A dish is only started with a plate this near. Salad blocks the chopping station until it is plated.
	saladPlateWithin = 4
	hotPlateWithin   = 20
	// patience is the longest that a cook stands waiting with full hands.
	patience   = 3
	choreRank  = 3
	washWithin = 8
	maxOrders  = 6
)

// recipes says where each dish is made and from what.
var recipes = [sim.Recipes]struct {
	station     sim.Tile
	ingredients []sim.Item
}{
	sim.Salad: {sim.ChopStation, []sim.Item{sim.ChoppedVeg}},
	sim.Soup:  {sim.Pot, []sim.Item{sim.ChoppedVeg, sim.ChoppedMeat}},
	sim.Fries: {sim.Fryer, []sim.Item{sim.ChoppedVeg}},
}

// origins says how an item comes to be: from a supply, or from a cruder item at a station.
var origins = [sim.Items]struct {
	supply  sim.Tile
	crude   sim.Item
	refiner sim.Tile
}{
	sim.Veg:         {supply: sim.VegStation},
	sim.Meat:        {supply: sim.MeatStation},
	sim.ChoppedVeg:  {crude: sim.Veg, refiner: sim.ChopStation},
	sim.ChoppedMeat: {crude: sim.Meat, refiner: sim.ChopStation},
	sim.CleanPlate:  {supply: sim.PlateStation, crude: sim.DirtyPlate, refiner: sim.Sink},
}

// piece is an item somewhere in the kitchen.
type piece struct {
	item sim.Item
	at   sim.Cell
	// holder is the cog that carries it, or nil.
	holder *cog
}

// errand is a piece to be taken to a station.
type errand struct {
	piece
	to sim.Tile
	// wait is the ticks until the station can take it, or never if it waits on other work.
	wait int
	// rank is 0 for the most urgent.
	rank int
}

const never = 1000

// ledger matches the orders against everything that is in the kitchen or in
// somebody's hands, and lists the errands that would fill them. Its slices are
// used again on every tick.
type ledger struct {
	*memory
	errands []errand
	// spare holds, by item, the pieces that no errand has claimed.
	spare [sim.Items][]piece
	// underway and booked say that a recipe's station is making a dish that no
	// order has claimed, and that it is taken for an earlier order.
	underway, booked [sim.Recipes]bool
}

// draw lists the errands for some orders, most urgent first.
func (l *ledger) draw(orders []order) {
	l.errands = l.errands[:0]
	l.takeStock()
	for recipe := range sim.Recipes {
		wait, started := l.started(recipe)
		l.underway[recipe], l.booked[recipe] = started, started
		if started {
			l.require(sim.CleanPlate, recipes[recipe].station, wait, 0)
		}
	}
	for i, order := range orders[:min(len(orders), maxOrders)] {
		switch rank := i + 1; {
		case len(l.spare[order.recipe.Dish()]) > 0:
			l.require(order.recipe.Dish(), sim.Pass, order.wait, rank)
		case l.underway[order.recipe]:
			l.underway[order.recipe] = false
		default:
			l.prepare(order.recipe, rank)
		}
	}
	l.addChores()
}

func (l *ledger) takeStock() {
	for item := range l.spare {
		l.spare[item] = l.spare[item][:0]
	}
	for slot := range l.cogs {
		if c := &l.cogs[slot]; c.holding != sim.Nothing && l.working(c) {
			l.stock(piece{c.holding, c.at, c})
		}
	}
	for _, cell := range l.floor.shelves[sim.Pass] {
		if item := l.counters[cell]; item != sim.Nothing {
			l.stock(piece{item: item, at: cell})
		}
	}
	if l.chop.Progress > 0 {
		l.stock(piece{item: l.chop.Item.Chopped(), at: l.floor.Place[sim.ChopStation]})
	}
	if l.washing {
		l.stock(piece{item: sim.CleanPlate, at: l.floor.Place[sim.Sink]})
	}
}

func (l *ledger) stock(p piece) { l.spare[p.item] = append(l.spare[p.item], p) }

// started reports whether a recipe's station has all but the plate, and the ticks until it can take that.
func (l *ledger) started(recipe sim.Recipe) (int, bool) {
	if recipe == sim.Salad {
		return 0, l.chop.Item == sim.ChoppedVeg
	}
	cooker := l.cooker(recipes[recipe].station)
	return int(cooker.Timer), cooker.Phase == sim.Cooking || cooker.Phase == sim.Ready
}

// prepare lists the errands for a dish that has not been started. The last
// ingredient waits for a plate to be near, so that nothing burns for want of one.
func (l *ledger) prepare(recipe sim.Recipe, rank int) {
	station, missing := recipes[recipe].station, recipes[recipe].ingredients
	free := !l.booked[recipe]
	l.booked[recipe] = true
	half := free && recipe == sim.Soup && l.pot.Phase == sim.Loaded
	within := hotPlateWithin
	if recipe == sim.Salad {
		within = saladPlateWithin
	}
	plate := l.require(sim.CleanPlate, station, never, rank)
	last := half || len(missing) == 1
	wait := never
	if free && (!last || plate.to == station && l.haul(plate.at, station) <= within) {
		wait = 0
	}
	for _, item := range missing {
		if !half || item != l.pot.Item {
			l.require(item, station, wait, rank)
		}
	}
}

func (l *ledger) haul(from sim.Cell, to sim.Tile) int { return int(l.floor.haul[to][from]) }

// require claims the piece that would get an item to a station soonest, and lists its next errand.
func (l *ledger) require(item sim.Item, to sim.Tile, wait, rank int) errand {
	best, index, cost := l.nearest(item, to)
	e := errand{best, to, wait, rank}
	if origin := origins[item]; origin.crude != sim.Nothing {
		crude, crudeIndex, crudeCost := l.nearest(origin.crude, origin.refiner)
		if crudeCost+refineCost+l.haul(l.floor.Place[origin.refiner], to) < cost {
			e, index = errand{crude, origin.refiner, l.refinerWait(origin.refiner), rank}, crudeIndex
		}
	}
	if spare := l.spare[e.item]; index >= 0 {
		l.spare[e.item] = append(spare[:index], spare[index+1:]...)
	}
	l.errands = append(l.errands, e)
	return e
}

// nearest finds the piece of an item that is cheapest to bring to a station.
// Its index among the spares is -1 when it comes from a supply.
func (l *ledger) nearest(item sim.Item, to sim.Tile) (best piece, index, cost int) {
	index, cost = -1, never
	if supply := origins[item].supply; supply != sim.Outside {
		best = piece{item: item, at: l.floor.Place[supply]}
		cost = l.haul(best.at, to) + fetchCost + freshCost
	}
	for i, p := range l.spare[item] {
		price := l.haul(p.at, to)
		if p.holder == nil {
			price += fetchCost
		}
		if price < cost {
			best, index, cost = p, i, price
		}
	}
	return best, index, cost
}

func (l *ledger) refinerWait(station sim.Tile) int {
	if station == sim.ChopStation && l.chop.Item.IsChopped() {
		return never
	}
	return 0
}

// addChores lists what no order asks for but the kitchen needs: a clear
// chopping station, and counters that do not fill up with dirty plates.
func (l *ledger) addChores() {
	if item := l.chop.Item; item != sim.Nothing && item != sim.ChoppedVeg {
		l.errands = append(l.errands, errand{piece{item: sim.ChoppedMeat, at: l.floor.Place[sim.ChopStation]}, sim.Pot, 0, 0})
	}
	for _, p := range l.spare[sim.DirtyPlate] {
		if p.holder == nil && (l.floor.divider[p.at] || l.haul(p.at, sim.Sink) <= washWithin) {
			l.errands = append(l.errands, errand{p, sim.Sink, 0, choreRank})
		}
	}
}
