package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Cook plays one seat for one episode. It is not safe for concurrent use.
type Cook struct {
	style
	memory
	plan    plan
	routes  routes
	ledger  ledger
	traffic traffic
	// errand is the one that it worked on last. Its item is Nothing when there was none.
	errand errand
	// handed is where it last left an item for somebody else.
	handed struct {
		at    sim.Cell
		until int
	}
	// used is the station or counter that its last action aimed at, if any.
	used sim.Tile

	orders []order
	open   []*errand
}

// Act chooses the action for a step. Steps must rise, and may skip.
func (c *Cook) Act(step int, obs *view.Observation) sim.Action {
	held := c.me().holding
	c.observe(step, obs)
	if c.used == sim.Pass && c.refused && held.IsDish() && c.seen[sim.Board] != step {
		for c.board.served(held.Recipe()) {
		}
	}
	c.routes.avoid(c.idlers())
	action := c.decide()
	c.used = c.floor.Tiles[c.me().at.Toward(action)]
	return action
}

// Task says in a few words what the cook is doing.
func (c *Cook) Task() string {
	if c.errand.item == sim.Nothing {
		return "standing by"
	}
	return c.errand.item.String() + " to " + c.errand.to.String()
}

func (c *Cook) decide() sim.Action {
	me := c.me()
	if me.holding == sim.Nothing && c.errand.item != sim.Nothing && c.refining() {
		return moveTo(me.at, c.floor.Place[c.used])
	}
	c.orders = c.board.appendOrders(c.orders[:0], c.step, c.ahead)
	c.ledger.memory = &c.memory
	c.ledger.draw(c.orders)
	if me.holding != sim.Nothing {
		c.errand = c.inHand()
		return c.deliver(&c.errand)
	}
	var found bool
	if c.errand, found = c.choose(); found {
		return c.approach(c.errand.at)
	}
	return c.standBy()
}

// refining reports whether the cook is in the middle of a chop or a wash.
func (c *Cook) refining() bool {
	if c.used == sim.ChopStation {
		return c.chop.Progress > 0 && touches(c.me().at, c.floor.Place[c.used])
	}
	return c.used == sim.Sink && c.washing && touches(c.me().at, c.floor.Place[c.used])
}

// nextStop is where each item is most likely to be needed.
var nextStop = [sim.Items]sim.Tile{
	sim.Veg: sim.ChopStation, sim.Meat: sim.ChopStation, sim.ChoppedVeg: sim.Pot, sim.ChoppedMeat: sim.Pot,
	sim.CleanPlate: sim.Pot, sim.DirtyPlate: sim.Sink,
	sim.SaladDish: sim.Pass, sim.SoupDish: sim.Pass, sim.FriesDish: sim.Pass,
}

// inHand is the errand for what the cook holds. What no order needs is put by for a later one.
func (c *Cook) inHand() errand {
	me := c.me()
	for _, e := range c.ledger.errands {
		if e.holder == me {
			return e
		}
	}
	e := errand{piece: piece{me.holding, me.at, me}, to: nextStop[me.holding], wait: never, rank: -1}
	if me.holding == sim.DirtyPlate || me.holding.IsRaw() && carrySpare > 1 {
		e.wait = c.ledger.refinerWait(e.to)
	}
	return e
}

var carrySpare = 1

// deliver takes a step toward getting rid of what the cook holds.
func (c *Cook) deliver(e *errand) sim.Action {
	station := c.floor.Place[e.to]
	walk := c.routes.walk(e.at, station)
	dump := e.rank < 0 && (carrySpare == 0 && e.wait == never || e.item == sim.DirtyPlate && walk != unreachable && walk > washWithin)
	if !dump && walk != unreachable && e.wait <= walk+patience {
		if touches(e.at, station) && e.to == sim.ChopStation && !c.mayLoadChopper() {
			return sim.Noop
		}
		return c.approach(station)
	}
	shelf, found := c.shelf(e.to)
	if dump {
		shelf, found = c.nearestShelf()
	}
	if found {
		return c.approach(shelf)
	}
	return c.standBy()
}

// mayLoadChopper reports whether it is safe to use the chopping station with
// full hands. A chop that ends so is lost, and a team-mate may start one on
// this very tick, so those with a raw item go first, in seat order.
func (c *Cook) mayLoadChopper() bool {
	if c.chop.Progress > 0 {
		return false
	}
	for slot := range c.cogs {
		mate := &c.cogs[slot]
		if slot != c.slot && mate.holding.IsRaw() && touches(mate.at, c.floor.Place[sim.ChopStation]) &&
			c.chop.Item == sim.Nothing && !c.idle(mate) && (slot < c.slot || !c.me().holding.IsRaw()) {
			return false
		}
	}
	return true
}
