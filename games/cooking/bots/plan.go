package bots

import (
	"cmp"
	"slices"

	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// How far a plan bends the choice of errands, in points. A plan never forbids
// one, so a kitchen in which nobody was told to serve still serves.
const (
	dutyBonus = 60
	zoneBonus = 30
	// courtesy leaves an errand to a team-mate that the cook yields to, if that one is heading for it.
	courtesy = 24
)

// recipeLead is the number of places by which a plan's recipe jumps the queue.
const recipeLead = 3

const anyRecipe = sim.Recipes

// seats is a set of seats.
type seats [sim.Seats]bool

var nobody, everybody = seats{}, seats{true, true, true, true}

// plan is a standing order in the executor's terms.
type plan struct {
	// post is the station that the cook answers for, or Outside.
	post   sim.Tile
	hold   bool
	recipe sim.Recipe
	zone   string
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
			c.plan.post = station
		}
	}
	for recipe := range sim.Recipes {
		if recipe.String() == p.Recipe {
			c.plan.recipe = recipe
		}
	}
}

// leaning is what the cook's role and plan add to an errand's cost. A plan's station replaces the role.
func (c *Cook) leaning(e *errand) (points int) {
	duties, bonus := c.roles[c.slot], roleBonus
	if c.plan.post != sim.Outside {
		duties, bonus = setOf(c.plan.post), dutyBonus
	}
	if e.concerns(duties) {
		points -= bonus
	}
	if c.plan.inZone(c.floor, e.at) {
		points -= zoneBonus
	}
	return points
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

// receivers marks the seats to which the cook would hand an item that is bound for a station.
func (c *Cook) receivers(station sim.Cell) seats {
	zoned := c.plan.zone != "" && c.plan.zone != view.Any
	if c.plan.handoff == nobody && (c.handsOver || zoned && !c.plan.inZone(c.floor, station)) {
		return everybody
	}
	return c.plan.handoff
}

// favourRecipe adds the next ticket for the plan's recipe to the orders, and moves all of them up the queue.
func (c *Cook) favourRecipe() {
	for place := c.ahead + 1; place <= c.ahead+menuLength; place++ {
		if next, comes := c.board.forecast(c.step, place); comes && next.recipe == c.plan.recipe {
			c.orders = append(c.orders, next)
			break
		}
	}
	for i := range c.orders {
		if c.orders[i].recipe == c.plan.recipe {
			c.orders[i].place -= recipeLead
		}
	}
	slices.SortStableFunc(c.orders, func(a, b order) int { return cmp.Compare(a.place, b.place) })
}
