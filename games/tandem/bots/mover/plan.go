package mover

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
)

const (
	// tickCost is the distance that is worth a tick.
	tickCost = 70_000
	// earlyShare is the weight, in per cent, of where this turn ends against where the next one does.
	earlyShare = 55
	// scenarios is the number of the partner's habits that an order is tried against.
	scenarios = 4
	// Each earlier stand within rutRadius adds up to rutCost.
	rutCost, rutRadius = 400_000, 1_400_000
	// A search's changes shrink from maxReach to minReach, in per cent of an order's range.
	minReach, maxReach = 3, 45
)

// outlook is one turn's decision: what is known, and the means to imagine what
// comes of an order. Every cost is a length of the way still to go.
type outlook struct {
	chart
	start couch
	// trail is where the latest turns began.
	trail      []stand
	seat, turn int
	strength   int64
	// ticks is the length of this turn.
	ticks      int
	damageCost int64
	// work counts the ticks and contacts imagined so far. It stands in for time, which would not be repeatable.
	work int64
}

// laterTicks is the length of the imagined turn after this one.
func (o *outlook) laterTicks() int { return max(o.ticks, usualTurnTicks) }

// carry runs the game's physics for some ticks, and returns their cost: damage, less any time saved by delivery.
func (o *outlook) carry(at *couch, own, theirs push, ticks int) (cost int64) {
	var stances [sim.Seats]sim.Stance
	stances[o.seat] = own.order(o.strength).Stance(o.seat, o.strength)
	stances[1-o.seat] = theirs.order(o.strength).Stance(1-o.seat, o.strength)
	var contacts sim.Contacts
	o.work++
	for tick := range ticks {
		if o.complete && at.next == len(o.doors) && at.Within(sim.GoalPad(o.goal)) {
			return cost - int64(ticks-tick)*tickCost
		}
		at.Step(o.obstacles, &stances[sim.Fore], &stances[sim.Aft], &contacts)
		o.work += 1 + int64(contacts.Count)/2
		for discs := contacts.Touched & sim.HullMask; discs != 0; discs &= discs - 1 {
			disc := bits.TrailingZeros8(discs)
			cost += o.damageCost * contacts.Blows[disc].Damage(at.touched>>disc&1 != 0)
		}
		at.touched = contacts.Touched
		if at.next < len(o.doors) && at.Past(&o.doors[at.next]) {
			at.next++
		}
	}
	return cost
}

// prospect is the cost of being somewhere. A place where the couch has lately
// stood is dearer each time, which gets it out of corners and circles.
func (o *outlook) prospect(at *couch) int64 {
	cost, here := o.remaining(at), at.stand()
	for _, earlier := range o.trail {
		cost += rutCost * max(0, rutRadius-here.from(earlier)) / rutRadius
	}
	return cost
}

// imagine is the cost of a turn and the one after it, for which later gives the orders.
func (o *outlook) imagine(own, theirs push, later func(*couch) (own, theirs push)) int64 {
	at := o.start
	cost := o.carry(&at, own, theirs, o.ticks)
	early := o.prospect(&at)
	own, theirs = later(&at)
	cost += o.carry(&at, own, theirs, o.laterTicks())
	// Progress that is made now counts by itself too, or it could always be put off.
	return cost + (earlyShare*early+(100-earlyShare)*o.prospect(&at))/100
}

// together is the cost of an order that both carriers give.
func (o *outlook) together(both push) int64 {
	return o.imagine(both, both, func(at *couch) (push, push) {
		next := o.guide(at, o.laterTicks())
		return next, next
	})
}

// beside returns the cost of an order, added up over the partner's likeliest habits.
func (o *outlook) beside(p *partner) func(push) int64 {
	ranked, likeliest := p.ranking(o.situation(&o.start)), map[situation]habit{}
	later := func(at *couch) (own, theirs push) {
		s := o.situation(at).rounded()
		if _, known := likeliest[s]; !known {
			likeliest[s] = p.ranking(s)[0]
		}
		// Sideways, a carrier moves little but its own end. Along the couch it can make up for the other.
		own, theirs = o.guide(at, o.laterTicks()), likeliest[s].push(o, at)
		own.force = own.force.Add(at.Axis().Times(own.force.Sub(theirs.force).Along(at.Axis())))
		return own.within(o.strength), theirs
	}
	return func(own push) (total int64) {
		for _, h := range ranked[:scenarios] {
			total += o.imagine(own, h.push(o, &o.start), later)
		}
		return total
	}
}

// openings are the natural orders, with which a search begins.
func (o *outlook) openings() []push {
	const directions = 8
	a := o.approach(&o.start)
	to := func(target sim.Vec, turn int64) push { return o.toward(&o.start, target, turn, o.ticks) }
	otherEndFirst := a.askew - intmath.Sign(a.askew)*sim.Headings/2
	list := []push{o.guide(&o.start, o.ticks), to(a.door.Room().Centre(), a.askew), to(a.onAxis(-standOff), otherEndFirst)}
	for _, past := range [...]int64{-2_600_000, -standOff, -1_000_000, 0, 1_000_000, 3_500_000} {
		list = append(list, to(a.onAxis(past), a.askew))
	}
	for i := range int64(directions) {
		list = append(list, push{sim.Dir(o.start.Heading + i*sim.Headings/directions).Times(o.strength), list[0].twist})
	}
	return list
}

// search tries the openings, and then ever smaller changes to the best so far,
// until its work is spent. The dice depend only on the turn, so both seats roll alike.
func (o *outlook) search(cost func(push) int64, work int64) (best push) {
	least := int64(math.MaxInt64)
	try := func(p push) {
		if c := cost(p); c < least {
			best, least = p, c
		}
	}
	for _, p := range o.openings() {
		if o.work < work*3/4 {
			try(p)
		}
	}
	dice, spare := rand.NewPCG(uint64(o.turn), 0), work-o.work
	for o.work < work {
		left := 100 * (work - o.work) / spare
		reach := minReach + maxReach*left*left/(100*100)
		roll := func(full int64) int64 { return (int64(dice.Uint64()%201) - 100) * full * reach / (100 * 100) }
		try(push{best.force.Add(sim.Vec{X: roll(o.strength), Y: roll(o.strength)}), best.twist + roll(sim.Full)}.within(o.strength))
	}
	return best
}
