package mover

import (
	"math/rand/v2"

	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
)

const (
	// The work that a search may do when planning for both carriers, which takes about 0.3 ms, and for each scenario
	// when planning alone.
	jointWork, scenarioWork = 4000, 3000
	// A joint search whose best order gains less than poorGain goes round again.
	poorGain = 2_200_000
	// A round's changes shrink from jointReach or soloReach to minReach, in per cent of an order's range.
	minReach, jointReach, soloReach = 4, 48, 80
)

// costFunc rates an order. Once the cost looks sure to be over a limit, it may return any such cost.
type costFunc func(p push, limit int64) int64

// search looks for the order of least cost.
type search struct {
	*planner
	cost costFunc
	// random is seeded by nothing that differs between the seats, so that both draw the same numbers.
	random *rand.PCG
	best   push
	least  int64
}

func (pl *planner) newSearch(cost costFunc) search {
	return search{planner: pl, cost: cost, random: rand.NewPCG(uint64(pl.turn), uint64(pl.variation)), least: noLimit}
}

// chooseJoint finds the order for both carriers to give.
func (pl *planner) chooseJoint() push {
	s := pl.newSearch(pl.jointCost)
	s.run(jointWork, jointReach)
	if s.least > pl.remaining(&pl.start)-poorGain {
		s.refine(2*jointWork, jointReach)
	}
	return s.best
}

// chooseBeside finds the order that does best beside a stranger.
func (pl *planner) chooseBeside(p *partner) push {
	s := pl.newSearch(pl.costAgainst(p))
	s.run(scenarioWork*int64(len(p.habits)), soloReach)
	return s.best
}

// run tries the obvious orders, and then improves on the best of them until its work is spent.
func (s *search) run(work, reach int64) {
	for _, p := range s.obviousOrders() {
		if s.work < work*3/4 {
			s.try(p)
		}
	}
	s.refine(work, reach)
}

// try keeps an order if it is the best so far, and reports whether it was.
func (s *search) try(p push) bool {
	p = p.within(s.strength)
	cost := s.cost(p, s.least)
	if cost >= s.least {
		return false
	}
	s.best, s.least = p, cost
	return true
}

// refine tries ever smaller random changes until so much work has been done. It repeats a change for as long as it
// helps.
func (s *search) refine(work, maxReach int64) {
	spare := work - s.work
	for s.work < work {
		left := 100 * (work - s.work) / spare
		reach := minReach + maxReach*left*left/(100*100)
		draw := func(full int64) int64 { return percent(s.random) * full * reach / (100 * 100) }
		change := push{sim.Vec{X: draw(s.strength), Y: draw(s.strength)}, draw(sim.Full)}
		for helps := true; helps && s.work < work; {
			helps = s.try(s.best.plus(change))
		}
	}
}

// percent draws a number from -100 to 100.
func percent(random *rand.PCG) int64 { return int64(random.Uint64()%201) - 100 }

func (pl *planner) obviousOrders() []push {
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
