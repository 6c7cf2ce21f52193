// Package shade is Lantern's strongest bot. It is handed nothing but its seat's views, and plans by trying orders out
// in a simulation that it builds from them. All its arithmetic is in integers, so it plays alike on every processor.
package shade

import (
	"slices"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// Bot is one seat's memory. The zero value is ready. Asked twice in a turn, it gives the same order.
type Bot struct {
	// crateCount is known once the seat has hidden.
	crateCount int
	// leg is what the seat last chose to do as a hider, and legEnd the turn after that.
	leg    leg
	legEnd int
	search *search
}

// Clone returns a copy that shares nothing that changes.
func (b *Bot) Clone() Bot {
	clone := *b
	if b.search != nil {
		clone.search = b.search.clone()
	}
	return clone
}

// Hide decides from a hider's view.
func (b *Bot) Hide(v *view.Hider) sim.Order {
	b.search = nil // any hunt is over, and need not be copied again
	if b.legEnd != v.Turn+1 {
		b.crateCount, b.leg, b.legEnd = len(v.Crates), hide(v, &b.leg), v.Turn+1
	}
	return b.leg.order
}

// Seek decides from a seeker's view.
func (b *Bot) Seek(v *view.Seeker) sim.Order {
	if b.search == nil || b.search.simulator.base.Half != v.Half-1 {
		b.search = newSearch(v, b.crateCount)
	}
	return b.search.decide(v)
}

func seatOf(alias string) int { return slices.Index(sim.Aliases[:], alias) }
