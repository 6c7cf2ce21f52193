package bots

import (
	"cmp"
	"slices"

	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// How much a plan lowers an errand's cost, in points.
const (
	dutyBonus = 60
	zoneBonus = 30
	// yieldBonus leaves an errand to a team-mate that the cook yields to, if that one is heading for it.
	yieldBonus = 24
)

const (
	// dutyAhead is how many tickets to come a cook works for in its own station or zone.
	dutyAhead = 3
	// pressingRank is the rank below which it also helps elsewhere, so that a
	// kitchen in which nobody was told to serve still serves.
	pressingRank = 7
	// recipeLead is the number of places by which a plan's recipe jumps the queue.
	recipeLead = 3
)

const anyRecipe = sim.Recipes

// seats is a set of seats.
type seats [sim.Seats]bool

var nobody, everybody = seats{}, seats{true, true, true, true}

// plan is a standing order in the executor's terms.
type plan struct {
	// station is the one whose work the cook puts first, or Outside.
	station sim.Tile
	hold    bool
	recipe  sim.Recipe
	zone    string
	// handoff and yieldTo mark the seats that the plan names.
	handoff, yieldTo seats
}

// seatsNamed marks the seat of a team-mate that a plan names. Tokens show seats,
// not aliases, so the name means anybody unless the server has said who it is.
func seatsNamed(alias string, seat *int) (named seats) {
	for slot := range named {
		named[slot] = alias != "" && alias != view.None && (seat == nil || *seat == slot)
	}
	return named
}

// Follow replaces the cook's standing order. An empty plan returns it to its own style.
func (c *Cook) Follow(p view.Plan) {
	c.plan = plan{
		hold: p.Station == view.Hold, recipe: anyRecipe, zone: p.Zone,
		handoff: seatsNamed(p.Handoff, p.HandoffSeat), yieldTo: seatsNamed(p.YieldTo, p.YieldSeat),
	}
	for _, station := range sim.Stations {
		if station.String() == p.Station {
			c.plan.station = station
		}
	}
	for recipe := range sim.Recipes {
		if recipe.String() == p.Recipe {
			c.plan.recipe = recipe
		}
	}
}

// duties gives the stations whose work the cook puts first, and by how many points. A plan's station replaces the role.
func (c *Cook) duties() (stations, int) {
	if c.plan.station != sim.Outside {
		return setOf(c.plan.station), dutyBonus
	}
	return c.roles[c.slot], roleBonus
}

// preference is what the cook's role and plan add to an errand's cost.
func (c *Cook) preference(e *errand) (points int) {
	if duties, bonus := c.duties(); e.work&duties != 0 {
		points -= bonus
	}
	if c.plan.inZone(c.floor, e.at) {
		points -= zoneBonus
	}
	return points
}

// waitStation is the station by which the cook waits for work, or Outside. Every kitchen has its plates on the left and
// its pot on the right.
func (p *plan) waitStation() sim.Tile {
	switch {
	case p.station != sim.Outside:
		return p.station
	case p.zone == view.ZoneLeft:
		return sim.PlateStation
	case p.zone == view.ZoneRight:
		return sim.Pot
	}
	return sim.Outside
}

func (p *plan) zoned() bool { return p.zone != "" && p.zone != view.Any }

// restricts reports whether the plan gives the cook a part of the kitchen to look after.
func (p *plan) restricts() bool {
	return p.station != sim.Outside && p.station != sim.Board || p.zoned()
}

// TurnsDownErrands reports whether a plan can make a cook leave errands to others in a kitchen. It never does in lanes,
// where a cook must go round anyway, or in a room with only one other cook.
func TurnsDownErrands(kitchen *sim.Kitchen) bool { return floorplans[kitchen.Index]().roomToDecline() }

func (f *floorplan) roomToDecline() bool { return !f.allLanes && !f.split }

// declines reports whether the plan leaves an errand to others.
func (c *Cook) declines(e *errand) bool {
	if !c.plan.restricts() || !c.floor.roomToDecline() {
		return false
	}
	return e.rank >= pressingRank && e.work&setOf(c.plan.station) == 0 && !c.plan.inZone(c.floor, e.at)
}

// horizon is how many tickets to come the cook works for.
func (c *Cook) horizon() int {
	if c.plan.restricts() {
		return dutyAhead
	}
	return 0
}

func (p *plan) inZone(floor *floorplan, cell sim.Cell) bool {
	switch p.zone {
	case view.ZoneLeft:
		return floor.IsLeft(cell)
	case view.ZoneRight:
		return !floor.IsLeft(cell)
	case view.ZonePass:
		return floor.Inner[cell]
	}
	return false
}

// favourRecipe adds a demand for the next ticket of the plan's recipe, and moves the other recipes down the queue.
func (c *Cook) favourRecipe() {
	for place := c.horizon() + 1; place <= c.horizon()+menuLength; place++ {
		if next, comes := c.board.forecast(c.step, place); comes && next.recipe == c.plan.recipe {
			c.demands = append(c.demands, next)
			break
		}
	}
	for i := range c.demands {
		if c.demands[i].recipe != c.plan.recipe {
			c.demands[i].place += recipeLead
		}
	}
	slices.SortStableFunc(c.demands, func(a, b demand) int { return cmp.Compare(a.place, b.place) })
}
