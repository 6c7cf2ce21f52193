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
	// earlyShare is the weight, in per cent, of the position after this turn. The rest goes to the position after the
	// next.
	earlyShare = 55
	// scenarios is the number of the partner's behaviours that an order is tried against.
	scenarios = 4
	// Each recent position within revisitRadius adds up to revisitCost.
	revisitCost, revisitRadius = 400_000, 1_400_000
	// A search's changes shrink from maxReach to minReach, in per cent of an order's range.
	minReach, maxReach = 3, 45
)

// planner makes one turn's decision. Every cost is measured as a distance still to go.
type planner struct {
	knownMap
	start couch
	// recent is where the latest turns began.
	recent     []handles
	seat, turn int
	strength   int64
	// ticks is the length of this turn.
	ticks      int
	damageCost int64
	// work counts the ticks and contacts simulated so far. It limits the search in place of a clock, which would not be
	// repeatable.
	work int64
}

// laterTicks is the length of the simulated turn after this one.
func (pl *planner) laterTicks() int { return max(pl.ticks, usualTurnTicks) }

// simulate runs the game's physics for some ticks, and returns their cost: damage, less any time saved by delivery.
func (pl *planner) simulate(at *couch, own, theirs push, ticks int) (cost int64) {
	var stances [sim.Seats]sim.Stance
	stances[pl.seat] = own.order(pl.strength).Stance(pl.seat, pl.strength)
	stances[1-pl.seat] = theirs.order(pl.strength).Stance(1-pl.seat, pl.strength)
	var contacts sim.Contacts
	pl.work++
	for tick := range ticks {
		if pl.complete && at.next == len(pl.doors) && at.Within(sim.GoalPad(pl.goal)) {
			return cost - int64(ticks-tick)*tickCost
		}
		at.Step(pl.obstacles, &stances[sim.Fore], &stances[sim.Aft], &contacts)
		pl.work += 1 + int64(contacts.Count)/2
		for discs := contacts.Touched & sim.HullMask; discs != 0; discs &= discs - 1 {
			disc := bits.TrailingZeros8(discs)
			cost += pl.damageCost * contacts.Blows[disc].Damage(at.touched>>disc&1 != 0)
		}
		at.touched = contacts.Touched
		if at.next < len(pl.doors) && at.Past(&pl.doors[at.next]) {
			at.next++
		}
	}
	return cost
}

// positionCost is the distance still to go, plus a penalty near the couch's recent positions, which gets it out of
// corners and loops.
func (pl *planner) positionCost(at *couch) int64 {
	cost, here := pl.remaining(at), at.handles()
	for _, earlier := range pl.recent {
		cost += revisitCost * max(0, revisitRadius-here.distance(earlier)) / revisitRadius
	}
	return cost
}

// twoTurnCost simulates this turn and the next, whose pushes come from later.
func (pl *planner) twoTurnCost(own, theirs push, later func(*couch) (own, theirs push)) int64 {
	at := pl.start
	cost := pl.simulate(&at, own, theirs, pl.ticks)
	early := pl.positionCost(&at)
	own, theirs = later(&at)
	cost += pl.simulate(&at, own, theirs, pl.laterTicks())
	// Progress that is made now counts by itself too, or it could always be put off.
	return cost + (earlyShare*early+(100-earlyShare)*pl.positionCost(&at))/100
}

// jointCost is the cost of an order that both carriers give.
func (pl *planner) jointCost(both push) int64 {
	return pl.twoTurnCost(both, both, func(at *couch) (push, push) {
		next := pl.defaultPush(at, pl.laterTicks())
		return next, next
	})
}

// costAgainst returns a function that adds up an order's cost over the partner's likeliest behaviours.
func (pl *planner) costAgainst(p *partner) func(push) int64 {
	ranked, likeliest := p.ranking(pl.situation(&pl.start)), map[situation]behaviour{}
	later := func(at *couch) (own, theirs push) {
		s := pl.situation(at).rounded()
		if _, known := likeliest[s]; !known {
			likeliest[s] = p.ranking(s)[0]
		}
		// Sideways, a carrier moves little but its own end. Along the couch it can make up for the other.
		own, theirs = pl.defaultPush(at, pl.laterTicks()), likeliest[s].push(pl, at)
		own.force = own.force.Add(at.Axis().Times(own.force.Sub(theirs.force).Along(at.Axis())))
		return own.within(pl.strength), theirs
	}
	return func(own push) (total int64) {
		for _, b := range ranked[:scenarios] {
			total += pl.twoTurnCost(own, b.push(pl, &pl.start), later)
		}
		return total
	}
}

// firstCandidates are the obvious orders, with which a search begins.
func (pl *planner) firstCandidates() []push {
	const directions = 8
	a := pl.approach(&pl.start)
	to := func(target sim.Vec, turn int64) push { return pl.toward(&pl.start, target, turn, pl.ticks) }
	otherEndFirst := a.askew - intmath.Sign(a.askew)*sim.Headings/2
	list := []push{
		pl.defaultPush(&pl.start, pl.ticks), to(a.door.Room().Centre(), a.askew),
		to(a.onAxis(-standOff), otherEndFirst),
	}
	for _, past := range [...]int64{-2_600_000, -standOff, -1_000_000, 0, 1_000_000, 3_500_000} {
		list = append(list, to(a.onAxis(past), a.askew))
	}
	for i := range int64(directions) {
		direction := sim.Dir(pl.start.Heading + i*sim.Headings/directions)
		list = append(list, push{direction.Times(pl.strength), list[0].twist})
	}
	return list
}

// search tries the first candidates, and then ever smaller random changes to the best so far, until its work is spent.
// The generator is seeded by the turn alone, so both seats draw the same numbers.
func (pl *planner) search(cost func(push) int64, work int64) (best push) {
	least := int64(math.MaxInt64)
	try := func(p push) {
		if c := cost(p); c < least {
			best, least = p, c
		}
	}
	for _, p := range pl.firstCandidates() {
		if pl.work < work*3/4 {
			try(p)
		}
	}
	random, spare := rand.NewPCG(uint64(pl.turn), 0), work-pl.work
	for pl.work < work {
		left := 100 * (work - pl.work) / spare
		reach := minReach + maxReach*left*left/(100*100)
		draw := func(full int64) int64 { return (int64(random.Uint64()%201) - 100) * full * reach / (100 * 100) }
		force := best.force.Add(sim.Vec{X: draw(pl.strength), Y: draw(pl.strength)})
		try(push{force, best.twist + draw(sim.Full)}.within(pl.strength))
	}
	return best
}
