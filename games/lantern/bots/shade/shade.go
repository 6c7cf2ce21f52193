// Package shade holds the two bots that play from views alone: shade, Lantern's strongest, and rival, which is shade
// with a style drawn from the seed. They plan by trying orders out in a simulation that they build from their views.
// All their arithmetic is in integers, so they play alike on every processor.
package shade

import (
	"slices"

	"cogarena/game/intmath"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// Bot is the memory of one team's seats, any of which it may play. No seat learns anything by sharing it: a hider reads
// only its own leg, and the search holds only what is in all three seekers' views.
//
// The zero value is shade. A copy is independent. Asked twice in a turn, it gives the same order.
type Bot struct {
	// Memo may be nil.
	Memo  *Memo
	style style
	// crateCount is known once the team has hidden.
	crateCount int
	// legs are what each rank last chose to do as a hider.
	legs [sim.TeamSize]leg
	// search is replaced, never changed, so that copies of the bot can share it.
	search *search
	// seekTurn is the turn after the last in which the bot was asked as a seeker.
	seekTurn int
	// standsIn says that the seats have been following orders other than the bot's.
	standsIn bool
}

// Hide decides from a hider's view.
func (b *Bot) Hide(v *view.Hider) sim.Order {
	last := &b.legs[seatOf(v.You.Alias)/2]
	if last.nextTurn != v.Turn+1 {
		b.noteOrder(v.LastOrder, &last.order)
		b.crateCount, *last = len(v.Crates), b.hide(v, last)
		last.nextTurn = v.Turn + 1
	}
	return last.order
}

// Seek decides from a seeker's view.
func (b *Bot) Seek(v *view.Seeker) sim.Order {
	if b.search == nil || b.search.world.Half != v.Half-1 {
		b.search = newSearch(v, b.crateCount, &b.style)
	}
	rank := seatOf(v.You.Alias) / 2
	if b.seekTurn != v.Turn+1 {
		b.seekTurn = v.Turn + 1
		b.noteOrder(v.LastOrder, &b.search.orders[rank])
	}
	b.search = b.search.after(v, &b.style)
	return b.search.orders[rank]
}

func (b *Bot) noteOrder(followed *sim.OrderText, own *sim.Order) {
	b.standsIn = b.standsIn || followed != nil && followed.Target != own.Target.Pair()
}

// Vary changes the bot's close choices from here on. A rival that only stands in for another policy
// draws its skill and luck again too, so that many variations together are the usual rival.
func (b *Bot) Vary(seed int64, team, variation int) {
	d := dice(seed).about(team, forVariation, variation)
	if b.style.rival && b.standsIn {
		// Steps of the golden ratio spread any few variations evenly over the skills.
		const golden, whole = 6180, percent * percent
		b.style.habits, b.style.whims = d, d
		b.style.flaws = int(intmath.Sqrt(int64((variation*golden + whole/2) % whole)))
	}
	b.style.fans = d
}

// SeekingTrials is about what one seeker's order takes to decide, in simulated orders.
func (b *Bot) SeekingTrials() int {
	const observing = 6
	effort := b.style.effort(0)
	return observing + effort.fan + 2*effort.destinations
}

// HidingTrials is the same for an order that a hider gave.
func (b *Bot) HidingTrials(order sim.Order) int {
	switch {
	case order.Intent == sim.Wait:
		return 0
	case b.style.rival:
		return fanSize / 2
	}
	return 2 * fanSize
}

func seatOf(alias string) int { return slices.Index(sim.Aliases[:], alias) }
