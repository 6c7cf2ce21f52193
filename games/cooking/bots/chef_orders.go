package bots

import (
	"math/bits"

	"cogarena/games/cooking/sim"
)

// order is a ticket, live or to come, that a chef might fill.
type order struct {
	demand
	// left is the ticks until its ticket expires.
	left int
	// rank is what its place and its recipe add to the price of its errands. The lowest is cooked first.
	rank int
}

// forecast is what a chef believes of the tickets. A [board] has to learn their interval, which takes long from where
// the order board is seldom in sight. So a chef keeps a second one that takes the usual interval for granted, until the
// order board shows otherwise.
type forecast struct {
	usual board
	// lifetime is the most ticks for which a ticket is known to last.
	lifetime int
}

func newForecast(maxSteps int) forecast {
	rules := &sim.DefaultRules
	return forecast{board{lastStep: maxSteps, interval: rules.TicketInterarrival}, rules.TicketDeadline}
}

// isUsual reports whether the tickets seem to follow the default rules.
func (f *forecast) isUsual() bool {
	return f.usual.interval == sim.DefaultRules.TicketInterarrival && f.lifetime == sim.DefaultRules.TicketDeadline
}

// followTickets updates the forecast, and returns the board to believe.
func (c *chef) followTickets() *board {
	f, b, reading := &c.forecast, &c.forecast.usual, c.seen[sim.Board] == c.step
	b.advance(c.step)
	if reading {
		b.read(c.step, c.board.slots)
	} else if c.served.IsDish() && c.served == c.me().holding {
		b.refused(c.served.Recipe())
	}
	if b.interval != sim.DefaultRules.TicketInterarrival {
		b = &c.board
	}
	if reading && b.live != 0 {
		oldest := max(0, b.posted-bits.Len32(b.live))
		f.lifetime = max(f.lifetime, c.step-oldest*b.interval+1)
	}
	return b
}

// appendOrders appends the live tickets and the next few, in the order in which to cook them.
func (c *chef) appendOrders(orders []order) []order {
	b := c.followTickets()
	add := func(d demand, age int) {
		due := (b.posted - 1 - age) * b.interval
		o := order{d, min(due+c.forecast.lifetime, b.lastStep) - c.step, placePrice * d.place}
		o.rank += [...]int{sim.Soup: c.soupPrice, sim.Fries: c.friesPrice}[d.recipe]
		at := len(orders)
		for orders = append(orders, o); at > 0 && orders[at-1].rank > o.rank; at-- {
			orders[at] = orders[at-1]
		}
		orders[at] = o
	}
	for age := range b.oldestFirst {
		add(demand{recipe: b.recipeAged(age), place: -min(age, maxOverdue)}, age)
	}
	for place := 1; place <= c.ticketsAhead; place++ {
		if next, comes := b.forecast(c.step, place); comes {
			next.wait++ // a ticket is posted after the cogs have acted
			add(next, -place)
		}
	}
	return orders
}
