package bots

import "cogarena/games/cooking/sim"

// The ranks of errands. Those of a ticket also rise by ticketGap with its place.
const (
	ticketGap = 11
	// plateUpRank is for a dish that lacks only its plate: it burns, or blocks the chopping station.
	plateUpRank = 0
	prepareRank = 5
	serveRank   = 15
	washRank    = 10
	tidyRank    = 60
	// soupHandicap makes soup the dish to miss when the kitchen falls behind: it is the most work, and worth no more.
	soupHandicap = 12
	// plateHandicap sends for a dish's plate after its ingredients, which take longer.
	plateHandicap = 5
)

// ledger matches orders against everything that is in the kitchen or in
// somebody's hands, and lists the errands that would fill them.
type ledger struct {
	*memory
	errands []errand
	// spare holds, by item, the pieces that no errand has claimed.
	spare [sim.Items][]piece
	// refining holds, by seat, the station at which that cog is chopping or washing, if any.
	refining [sim.Seats]sim.Tile
	// course is the errand that the cook itself was on.
	course errand
	// serves says that the cook means to bring the plates itself.
	serves bool
}

// draw lists the errands for some orders, which take what there is in the order given.
func (l *ledger) draw(orders []order) {
	l.errands = l.errands[:0]
	l.takeStock()
	// A station is booked by a dish in the making, which is underway until an order claims it.
	var underway, booked [sim.Recipes]bool
	for recipe := range sim.Recipes {
		if wait, started := l.started(recipe); started {
			underway[recipe], booked[recipe] = true, true
			l.require(sim.CleanPlate, recipes[recipe].station, wait, plateUpRank)
		}
	}
	for _, order := range orders {
		switch recipe, rank := order.recipe, ticketGap*order.place; {
		case len(l.spare[recipe.Dish()]) > 0:
			l.require(recipe.Dish(), sim.Pass, order.wait, serveRank+rank)
		case underway[recipe]:
			underway[recipe] = false
		default:
			l.prepare(recipe, !booked[recipe], prepareRank+rank)
			booked[recipe] = true
		}
	}
	l.addChores()
}

// started reports whether a recipe's station has all but the plate, and the ticks until it can take that.
func (l *ledger) started(recipe sim.Recipe) (int, bool) {
	if recipe == sim.Salad {
		return 0, l.chop.Item == sim.ChoppedVeg
	}
	stove := l.stove(recipes[recipe].station)
	return int(stove.Timer), stove.Phase == sim.Cooking || stove.Phase == sim.Ready
}

// prepare lists the errands for a dish that has not been started. Whatever its
// station cannot take yet is still brought, and left on a counter beside it.
func (l *ledger) prepare(recipe sim.Recipe, stationFree bool, rank int) {
	station, ingredients := recipes[recipe].station, recipes[recipe].ingredients
	if recipe == sim.Soup {
		rank += soupHandicap
	}
	loaded := sim.Nothing
	if stationFree && station == sim.Pot {
		loaded = l.pot.Item
	}
	plate := l.require(sim.CleanPlate, station, never, rank+plateHandicap)
	plateNear := plate.to == station && !l.tooFar(&plate, plate.at)
	lastOne := loaded != sim.Nothing || len(ingredients) == 1
	wait := never
	if stationFree && (plateNear || !lastOne) {
		wait = 0
	}
	for _, item := range ingredients {
		if item != loaded {
			l.require(item, station, wait, rank)
		}
	}
}

// addChores lists what no order asks for but the kitchen needs: a clear chopping
// station and, where counters are few, clear hatches and washed plates.
func (l *ledger) addChores() {
	if l.chop.Item != sim.Nothing && l.chop.Item != sim.ChoppedVeg {
		if p := l.onChopper(); p.holder == nil {
			l.addChore(p, 0, plateUpRank)
		}
	}
	if !l.floor.split {
		return
	}
	for _, pieces := range l.spare {
		for _, p := range pieces {
			if p.item == sim.DirtyPlate && p.holder == nil {
				l.addChore(p, 0, washRank)
			} else if l.floor.isHatch(p.at) {
				l.addChore(p, never, tidyRank)
			}
		}
	}
}

func (l *ledger) addChore(p piece, wait, rank int) {
	to := items[p.item].next
	l.errands = append(l.errands, errand{p, to, wait, rank, setOf(to)})
}
