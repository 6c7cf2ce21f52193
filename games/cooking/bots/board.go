package bots

import (
	"math/bits"

	"cogarena/games/cooking/sim"
)

const (
	// menuLength is the period of the recipes that tickets ask for.
	menuLength = 5
	// guessedTickets bounds the tickets that are believed live without having been seen.
	guessedTickets = 3
	// mostOverdue bounds a ticket's urgency, so that a long queue does not crowd out serving and washing.
	mostOverdue = 2
)

// board follows the tickets, also while the order board is out of sight. A
// player is not told how often they come, so it learns that: ticket n, seen at
// step s, shows that the interval is at most s/n.
type board struct {
	lastStep int
	interval int
	// posted counts the tickets that are known to have arrived.
	posted int
	// live has bit k set while the ticket k before the newest awaits its dish.
	live uint32
	// The slots in use and the value of posted, at the last reading.
	slots        sim.Tickets
	postedAtRead int
}

func newBoard(maxSteps int) board { return board{lastStep: maxSteps, interval: maxSteps} }

// advance posts the tickets that must have fallen due by now.
func (b *board) advance(step int) {
	if arrived := step/b.interval + 1 - b.posted; step > 0 && arrived > 0 {
		b.posted += arrived
		b.live = (b.live<<arrived | (1<<arrived - 1)) & (1<<guessedTickets - 1)
	}
}

// read replaces guesses with what the board shows. A slot tells a ticket's
// place in the menu, so a new one gets the lowest number that fits.
func (b *board) read(step int, slots sim.Tickets) {
	for slot := range (slots &^ b.slots).Slots() {
		ticket := b.postedAtRead + placesOn(b.postedAtRead, slot)
		b.posted = max(b.posted, ticket+1)
		if ticket > 0 {
			b.interval = max(1, min(b.interval, step/ticket))
		}
	}
	b.advance(step)
	b.live, b.slots, b.postedAtRead = 0, slots, b.posted
	for slot := range slots.Slots() {
		age := placesOn(slot, b.posted-1)
		for b.live&(1<<age) != 0 {
			age += menuLength
		}
		b.live |= 1 << age
	}
}

// placesOn is how far the menu turns from one ticket or slot to another.
func placesOn(from, to int) int { return ((to-from)%menuLength + menuLength) % menuLength }

func (b *board) recipeAged(age int) sim.Recipe { return sim.TicketRecipe(placesOn(age, b.posted-1)) }

// oldestFirst yields the ages of the live tickets.
func (b *board) oldestFirst(yield func(age int) bool) {
	for age := bits.Len32(b.live) - 1; age >= 0; age-- {
		if b.live&(1<<age) != 0 && !yield(age) {
			return
		}
	}
}

// served takes down the oldest ticket for a recipe.
func (b *board) served(recipe sim.Recipe) {
	for age := range b.oldestFirst {
		if b.recipeAged(age) == recipe {
			b.live &^= 1 << age
			return
		}
	}
}

// refused takes down every ticket for a recipe, since the pass would not have its dish.
func (b *board) refused(recipe sim.Recipe) {
	for range bits.OnesCount32(b.live) {
		b.served(recipe)
	}
}

// order is a dish to make.
type order struct {
	recipe sim.Recipe
	// place is 0 for the newest ticket, less for older ones and more for those to come.
	place int
	// wait is the ticks until its ticket is posted, and 0 once it is.
	wait int
}

// appendLive appends the orders of the live tickets, oldest first.
func (b *board) appendLive(orders []order) []order {
	for age := range b.oldestFirst {
		orders = append(orders, order{recipe: b.recipeAged(age), place: -min(age, mostOverdue)})
	}
	return orders
}

// forecast is the order of a ticket to come, unless the episode will be over by then.
func (b *board) forecast(step, place int) (order, bool) {
	ticket := b.posted - 1 + place
	due, learned := ticket*b.interval, b.interval < b.lastStep
	return order{sim.TicketRecipe(ticket), place, max(1, due-step)}, due < b.lastStep || !learned
}
