package bots

import "cogarena/games/cooking/sim"

// The ranks of errands, of which the lowest is the most urgent. Each later ticket adds ticketGap.
const (
	ticketGap = 11
	// plateUpRank is for a dish that lacks only its plate: it burns, or blocks the chopping station.
	plateUpRank = 0
	prepareRank = 5
	serveRank   = 15
	washRank    = 10
	tidyRank    = 60
	// plateHandicap sends for a dish's plate after its ingredients, which take longer.
	plateHandicap = 5
	// soupHandicap ranks soup, which is the most work and worth no more, about a ticket later than it is.
	soupHandicap = 12
)

// worklist matches the demands against everything that is in the kitchen or in somebody's hands, and lists the errands
// that would fill them.
type worklist struct {
	*memory
	errands []errand
	// spare holds, by item, the pieces that no errand has claimed.
	spare [sim.Items][]piece
	// processing holds, by seat, the station at which that cog is chopping or washing, if any.
	processing [sim.Seats]sim.Tile
	// previous is the errand that the cook itself was on at the last tick.
	previous errand
	// serves says that the cook means to bring the plates itself.
	serves bool
}

// fill lists the errands for some demands. Earlier demands get first pick of the pieces.
func (l *worklist) fill(demands []demand) {
	l.errands = l.errands[:0]
	l.takeStock()
	// A recipe is booked once its station is taken by a dish. It is underway if that dish has been started, and no
	// demand has claimed it yet.
	var underway, booked [sim.Recipes]bool
	for recipe := range sim.Recipes {
		if wait, started := l.started(recipe); started {
			underway[recipe], booked[recipe] = true, true
			l.require(sim.CleanPlate, recipes[recipe].station, wait, plateUpRank)
		}
	}
	for _, wanted := range demands {
		switch recipe, rank := wanted.recipe, ticketGap*wanted.place; {
		case len(l.spare[recipe.Dish()]) > 0:
			l.require(recipe.Dish(), sim.Pass, wanted.wait, serveRank+rank)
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
func (l *worklist) started(recipe sim.Recipe) (int, bool) {
	if recipe == sim.Salad {
		return 0, l.chop.Item == sim.ChoppedVeg
	}
	stove := l.stove(recipes[recipe].station)
	return int(stove.Timer), stove.Phase == sim.Cooking || stove.Phase == sim.Ready
}

// prepare lists the errands for a dish that has not been started. Whatever its
// station cannot take yet is still brought, and left on a counter beside it.
func (l *worklist) prepare(recipe sim.Recipe, stationFree bool, rank int) {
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

// addChores lists what no dish asks for but the kitchen needs: a clear chopping station and, in a kitchen of two rooms,
// clear hatches and washed plates.
func (l *worklist) addChores() {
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

func (l *worklist) addChore(p piece, wait, rank int) {
	to := items[p.item].next
	l.errands = append(l.errands, errand{p, to, wait, rank, setOf(to)})
}
