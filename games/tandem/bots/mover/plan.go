package mover

import (
	"math/bits"
	"slices"

	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	// tickCost is the distance that is worth a tick.
	tickCost = 70_000
	// A bounce is hard to forecast, and a joint plan has only one forecast. So there even a harmless contact costs
	// something: touchCost for each tick, and joltCost for each millimetre a second into the wall.
	touchCost, joltCost = 7000, 100
	// earlyShare is the weight, in per cent, of the position after this turn. The rest goes to the position after the
	// next.
	earlyShare = 65
	// The next order will be chosen with more care than the simple rule that stands for it. So only laterShare per cent
	// of that rule's damage counts, and its turn costs at most laterCap. Otherwise the couch may hang back for ever
	// from a room in which the rule does badly.
	laterShare, laterCap = 50, 300_000
	// Beside a stranger, an order is given up once it trails the best by catchUp for each scenario that is left, or by
	// maxLag.
	catchUp, maxLag = 120_000, 600_000
	// Each recent position within revisitRadius adds up to revisitCost.
	revisitCost, revisitRadius = 600_000, 1_400_000
	// stepWork is the work of one exact tick, where a glide's is 1.
	stepWork = 2
	// noLimit is above any cost, and can still be scaled.
	noLimit = 1 << 50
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
	// variation seeds the search, with the turn. It is 0 but in roll-outs.
	variation int
	// joint says that the plan is for both carriers.
	joint bool
	// work counts what has been simulated so far. It limits the search in place of a clock, which would not be
	// repeatable.
	work     int64
	contacts sim.Contacts // kept only to spare allocations
}

// sameTask reports whether two joint searches have the same inputs, and so the same result.
func (pl *planner) sameTask(other *planner) bool {
	return pl.joint && other.joint && pl.turn == other.turn && pl.variation == other.variation &&
		pl.start == other.start && pl.strength == other.strength && pl.ticks == other.ticks &&
		pl.damageCost == other.damageCost && slices.Equal(pl.recent, other.recent) && pl.sameMap(&other.knownMap)
}

// laterTicks is the length of the simulated turn after this one.
func (pl *planner) laterTicks() int { return max(pl.ticks, usualTurnTicks) }

// simulate runs the game's physics for some ticks, and returns their cost: damage, less any time saved by delivery.
// It gives up once the cost is over a limit.
func (pl *planner) simulate(at *couch, own, theirs push, ticks int, limit int64) (cost int64) {
	var stances [sim.Seats]sim.Stance
	order := own.order(pl.strength)
	stances[pl.seat] = order.Stance(pl.seat, pl.strength)
	if theirs != own {
		order = theirs.order(pl.strength)
	}
	stances[1-pl.seat] = order.Stance(1-pl.seat, pl.strength)
	fore, aft := &stances[sim.Fore], &stances[sim.Aft]
	pl.work++
	for left := ticks; left > 0 && cost <= limit; left -= sim.GlideTicks {
		if pl.complete && at.next == len(pl.doors) && at.Within(sim.GoalPad(pl.goal)) {
			return cost - int64(left)*tickCost
		}
		pl.work++
		if left < sim.GlideTicks || at.touched != 0 || !at.Glide(pl.obstacles, fore, aft) {
			cost += pl.step(at, fore, aft, min(left, sim.GlideTicks))
		}
		if at.next < len(pl.doors) && at.Past(&pl.doors[at.next]) {
			at.next++
		}
	}
	return cost
}

// step simulates tick by tick, and returns the cost of the contacts.
func (pl *planner) step(at *couch, fore, aft *sim.Stance, ticks int) (cost int64) {
	contacts := &pl.contacts
	for range ticks {
		at.Step(pl.obstacles, fore, aft, contacts)
		pl.work += stepWork + int64(contacts.Count)/2
		for discs := contacts.Touched & sim.HullMask; discs != 0; discs &= discs - 1 {
			disc := bits.TrailingZeros8(discs)
			damage := contacts.Blows[disc].Damage(at.touched>>disc&1 != 0)
			cost, at.damage = cost+pl.damageCost*damage, at.damage+damage
		}
		for discs := contacts.Touched; discs != 0; discs &= discs - 1 {
			approach := contacts.Blows[bits.TrailingZeros8(discs)].Approach
			at.jolts += approach
			if pl.joint {
				cost += touchCost + joltCost*approach
			}
		}
		at.touched = contacts.Touched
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

// jointCost is the cost of an order that both carriers give, over this turn and the next. Once the cost looks sure to
// be over a limit, it returns any such cost.
func (pl *planner) jointCost(both push, limit int64) int64 {
	at := pl.start
	stride, laterStride := pl.stride(pl.ticks), (100-earlyShare)*pl.stride(pl.laterTicks())/100
	cost := pl.simulate(&at, both, both, pl.ticks, limit-(pl.remaining(&at)-stride-laterStride))
	early := pl.positionCost(&at)
	least := cost + early - laterStride
	if least > limit {
		return least
	}
	next := pl.defaultPush(&at, pl.laterTicks())
	harm := pl.simulate(&at, next, next, pl.laterTicks(), min(limit-least, laterCap+laterStride)*100/laterShare)
	// Progress that is made now counts by itself too, or it could always be put off.
	change := min(harm, harm*laterShare/100) + (100-earlyShare)*(pl.positionCost(&at)-early)/100
	return cost + early + min(change, laterCap)
}

// stride is about the most by which some ticks can lower the cost of a position: the couch's top speed, and
// some more for turning into line.
func (pl *planner) stride(ticks int) int64 {
	return int64(ticks) * min(pl.strength*speedPerNewton/view.Newton, sim.MaxSpeed) * 13 / 10
}

// costAgainst returns a function that adds up an order's cost over the guesses at the partner. The network knows
// only turns of the usual length, so very short ones are judged as if they lasted half that.
func (pl *planner) costAgainst(p *partner) costFunc {
	var guesses [scenarios]push
	// exits holds the extra cost that is left behind by clearing the doorways before each one.
	var exits [scenarios][]int64
	for i := range p.habits {
		guesses[i], exits[i] = p.guess(pl, i), make([]int64, len(pl.doors)+1)
		for door := pl.start.next; door < len(pl.doors); door++ {
			exit := pl.exit(door, pl.seat)
			exits[i][door+1] = exits[i][door] + pl.extraCost(&exit, &p.habits[i], p.noise)
		}
	}
	// leader holds each scenario's cost for the best order so far.
	var leader [scenarios]int64
	return func(own push, limit int64) (total int64) {
		var costs [scenarios]int64
		var lag int64
		for i := range p.habits {
			at := pl.start
			costs[i] = pl.simulate(&at, own, guesses[i], max(pl.ticks, usualTurnTicks/2), noLimit)
			costs[i] += pl.positionCost(&at) + pl.extraCost(&at, &p.habits[i], p.noise) - exits[i][at.next]
			total, lag = total+costs[i], lag+costs[i]-leader[i]
			if limit != noLimit && lag > min(catchUp*int64(len(p.habits)-1-i), maxLag) {
				return noLimit
			}
		}
		leader = costs
		return total
	}
}
