package sim

import (
	"iter"
	"math/bits"
	"slices"
)

// MaxTicketSlots is the most slots that a board can have.
const MaxTicketSlots = 20

// Tickets is a set of the board's slots, a bit for each.
type Tickets uint32

var slotsOf = func() (slots [Recipes]Tickets) {
	for slot := range MaxTicketSlots {
		slots[TicketRecipe(slot)] |= 1 << slot
	}
	return slots
}()

// Of keeps the tickets that ask for a recipe.
func (t Tickets) Of(recipe Recipe) Tickets { return t & slotsOf[recipe] }

// Count is the number of tickets.
func (t Tickets) Count() int { return bits.OnesCount32(uint32(t)) }

// Lowest is the first slot of a set that is not empty.
func (t Tickets) Lowest() int { return bits.TrailingZeros32(uint32(t)) }

// Slots yields the slots in rising order.
func (t Tickets) Slots() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := t; rest != 0 && yield(rest.Lowest()); {
			rest &= rest - 1
		}
	}
}

// TicketSlots is the number of slots on the board: whole menus, with room to spare.
func (r *Rules) TicketSlots() int {
	needed := max(r.OrderQueueMax, r.TicketDeadline/r.TicketInterarrival+1)
	return min((needed/len(menu)+1)*len(menu), MaxTicketSlots)
}

// TicketsDue is the number of tickets in a whole episode.
func (r *Rules) TicketsDue() int { return (r.MaxSteps-1)/r.TicketInterarrival + 1 }

// TicketIn returns the latest ticket that fell due in a live slot by a step, and the tick on which it expires.
func (r *Rules) TicketIn(slot, step int) (ticket, expires int) {
	latest := min(step/r.TicketInterarrival, r.TicketsDue()-1)
	ticket = latest - (latest-slot)%r.TicketSlots()
	return ticket, r.expiry(ticket)
}

// expiry is the tick on which a ticket expires.
func (r *Rules) expiry(ticket int) int {
	return min(r.MaxSteps, ticket*r.TicketInterarrival+r.TicketDeadline)
}

// schedule holds the numbers of the next tickets to arrive and to expire.
type schedule struct {
	slots, due         int
	arriving, expiring int
}

func newSchedule(r *Rules) schedule { return schedule{slots: r.TicketSlots(), due: r.TicketsDue()} }

func (w *World) postTickets() {
	for s := &w.schedule; s.arriving < s.due && s.arriving*w.TicketInterarrival <= w.Tick; s.arriving++ {
		slot := s.arriving % s.slots
		if w.Tickets&(1<<slot) != 0 || w.Tickets.Count() >= w.OrderQueueMax {
			continue
		}
		w.putUp(slot)
	}
}

// SetTickets replaces the live tickets, for a world that is set up from what a seat has seen.
func (w *World) SetTickets(live Tickets) {
	for slot := range (w.Tickets &^ live).Slots() {
		w.takeDown(slot)
	}
	for slot := range (live &^ w.Tickets).Slots() {
		w.putUp(slot)
	}
}

func (w *World) putUp(slot int) {
	w.Listing.add(FirstTicket + Resource(slot))
	if recipe := TicketRecipe(slot); w.Tickets.Of(recipe) == 0 {
		w.Listing.add(recipe.Queue())
	}
	w.Tickets |= 1 << slot
}

// expireTickets clears a slot whichever ticket it holds by now.
func (w *World) expireTickets() {
	for s := &w.schedule; s.expiring < s.due && w.expiry(s.expiring) <= w.Tick; s.expiring++ {
		if slot := s.expiring % s.slots; w.Tickets&(1<<slot) != 0 {
			w.takeDown(slot)
		}
	}
}

func (w *World) takeDown(slot int) {
	w.Tickets &^= 1 << slot
	w.Listing.remove(FirstTicket + Resource(slot))
	if recipe := TicketRecipe(slot); w.Tickets.Of(recipe) == 0 {
		w.Listing.remove(recipe.Queue())
	}
}

// A listing starts with few buckets, and moves to many for good when it outgrows them.
const (
	fewBuckets  = 13
	manyBuckets = 29
)

// Listing is the order of the board's tokens. Policies were trained on the
// order in which a chained hash table yields them, so this behaves as one.
type Listing struct {
	entries [MaxTicketSlots + int(Recipes)]Resource
	length  uint8
	grown   bool
}

// Entries lists the board's live tickets and its queues that are not empty.
func (l *Listing) Entries() []Resource { return l.entries[:l.length] }

func (l *Listing) add(resource Resource) {
	if !l.grown && l.length == fewBuckets {
		old := *l
		*l = Listing{grown: true}
		for _, entry := range old.Entries() {
			l.add(entry)
		}
	}
	buckets := Resource(fewBuckets)
	if l.grown {
		buckets = manyBuckets
	}
	at := max(0, slices.IndexFunc(l.Entries(), func(r Resource) bool { return r%buckets == resource%buckets }))
	copy(l.entries[at+1:], l.entries[at:l.length])
	l.entries[at] = resource
	l.length++
}

func (l *Listing) remove(resource Resource) {
	at := slices.Index(l.Entries(), resource)
	l.length = uint8(len(slices.Delete(l.Entries(), at, at+1)))
}
