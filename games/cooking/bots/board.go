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
	// maxOverdue bounds a ticket's urgency, so that a long queue does not crowd out serving and washing.
	maxOverdue = 2
)

// board follows the tickets, also while the order board is out of sight. A
// player is not told how often they come, so it learns that: ticket n, seen at
// step s, shows that the interval is at most s/n.
type board struct {
	lastStep int
	interval int
	// posted counts the tickets that are known to have arrived.
	posted int
	// live has a bit for each unserved ticket, by age: bit 0 is the newest ticket, bit 1 the one before, and so on.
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
		ticket := b.postedAtRead + menuDistance(b.postedAtRead, slot)
		b.posted = max(b.posted, ticket+1)
		if ticket > 0 {
			b.interval = max(1, min(b.interval, step/ticket))
		}
	}
	b.advance(step)
	b.live, b.slots, b.postedAtRead = 0, slots, b.posted
	for slot := range slots.Slots() {
		age := menuDistance(slot, b.posted-1)
		for b.live&(1<<age) != 0 {
			age += menuLength
		}
		b.live |= 1 << age
	}
}

// menuDistance counts the places in the menu's cycle from one ticket or slot forward to another.
func menuDistance(from, to int) int { return ((to-from)%menuLength + menuLength) % menuLength }

func (b *board) recipeAged(age int) sim.Recipe {
	return sim.TicketRecipe(menuDistance(age, b.posted-1))
}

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

// demand is a dish to make, for a ticket that is live or expected.
type demand struct {
	recipe sim.Recipe
	// place is 0 for the newest ticket, less for older ones and more for those to come.
	place int
	// wait is the ticks until its ticket is posted, and 0 once it is.
	wait int
}

// appendLive appends the live tickets' demands, oldest first.
func (b *board) appendLive(demands []demand) []demand {
	for age := range b.oldestFirst {
		demands = append(demands, demand{recipe: b.recipeAged(age), place: -min(age, maxOverdue)})
	}
	return demands
}

// forecast returns the demand of a future ticket, and whether it will arrive before the episode ends.
func (b *board) forecast(step, place int) (demand, bool) {
	ticket := b.posted - 1 + place
	due, learned := ticket*b.interval, b.interval < b.lastStep
	return demand{sim.TicketRecipe(ticket), place, max(1, due-step)}, due < b.lastStep || !learned
}
