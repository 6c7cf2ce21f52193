package shade

import (
	"slices"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// strayRange is how far a seeker may end from where it was expected, and still be thought to have kept to the plan.
const strayRange = 24

// search is a seeker's memory of a hunt. It uses only what all three seekers' views have in common, so three shades
// reach the same plan without talking.
type search struct {
	simulator *simulator
	belief    belief
	// team is where the seekers were at the simulator's tick, and orders what they were then told to do.
	team    [sim.TeamSize]cogState
	orders  [sim.TeamSize]sim.Order
	planned bool
}

func newSearch(v *view.Seeker, crateCount int) *search {
	if crateCount == 0 {
		crateCount = sim.MaxCrates
	}
	s := &search{simulator: newSimulator(v.Moment, sim.MaxCrates)}
	for id := sim.CrateID(crateCount); id < sim.MaxCrates; id++ {
		s.simulator.base.SetCrate(id, sim.CrateStarts[id], sim.Broken)
	}
	for rank, mate := range v.Team {
		s.team[rank] = s.simulator.initialState(seatOf(mate.Alias))
		s.belief[rank] = slices.Clone(loadSearchMap().prior[rank])
	}
	s.simulator.parkCogs()
	return s
}

func (s *search) clone() *search {
	clone := *s
	clone.simulator = &simulator{base: s.simulator.base}
	clone.simulator.base.Events = nil
	for rank, o := range s.belief {
		clone.belief[rank] = slices.Clone(o)
	}
	return &clone
}

// planTicks is the ticks from one plan to the next: whole turns, and long enough to get somewhere.
func (s *search) planTicks() int {
	turn := s.simulator.base.TurnTicks
	return (minPlanTicks + turn - 1) / turn * turn
}

func (s *search) decide(v *view.Seeker) sim.Order {
	if elapsed := v.Turn*s.simulator.base.TurnTicks - s.simulator.base.Tick; !s.planned || elapsed >= s.planTicks() {
		s.observe(v, min(elapsed, maxHalfTicks))
		s.orders, s.planned = s.plan(), true
	}
	return s.orders[seatOf(v.You.Alias)/2]
}

// observe brings the belief up to date with a view.
func (s *search) observe(v *view.Seeker, elapsed int) {
	w := &s.simulator.base
	for _, find := range v.Found {
		s.belief[seatOf(find.Alias)/2] = nil
	}
	for rank, mate := range v.Team {
		a := &s.team[rank]
		if s.planned {
			s.applyLastMove(a, s.orders[rank], sim.At(mate.Pos), elapsed)
		}
		a.cog.Aim = uint8(mate.Aim)
		if a.cog.Pos != sim.At(mate.Pos) {
			a.cog.Place(sim.At(mate.Pos).Times(sim.Fine))
		}
	}
	w.Tick += elapsed
	s.noteCrates(v.Lit.Crates)
	// The heartbeats of a hunt's first turn say nothing.
	if s.planned {
		s.belief.diffuse(elapsed)
		s.belief.applyHeartbeats(v.Team)
	}
	for _, hider := range v.Lit.Hiders {
		known := make(odds, len(loadSearchMap().nodes))
		known[loadSearchMap().nearest(sim.At(hider.Pos))] = certainty
		s.belief[seatOf(hider.Alias)/2] = known
	}
}

// applyLastMove simulates a seeker's last order again, and lowers the odds wherever its lantern shone. A seeker that
// did not end where expected is taken to have walked straight to where it is.
func (s *search) applyLastMove(a *cogState, order sim.Order, now sim.Point, ticks int) {
	nodes := loadSearchMap().nodes
	lit, missed := s.simulator.sweep(a, order, ticks, nodes), missNear
	if s.simulator.trial.Cogs[a.seat].Pos.Dist(now) > strayRange {
		lit, missed = s.simulator.sweep(a, walk(false, now), ticks, nodes), missStray
	} else if order.Intent == sim.Pry && s.simulator.trial.Crates()[order.Crate].State == sim.Broken {
		s.simulator.base.SetCrate(order.Crate, order.Target, sim.Broken)
	}
	*a = s.simulator.trialState(a.seat)
	s.belief.weigh(func(node int) int {
		if lit[node].tick == 0 {
			return percent
		}
		return min(missed+missFar*lit[node].distance/s.simulator.base.LanternRange, percent)
	})
}

// noteCrates forgets the crates that should be in the light and are not, and records those that are.
func (s *search) noteCrates(seen []view.Crate) {
	w := &s.simulator.base
	looking := *w
	for _, a := range s.team {
		looking.Cogs[a.seat] = a.cog
	}
	for id := range sim.CrateID(sim.MaxCrates) {
		if looking.CrateLit(id) {
			w.SetCrate(id, w.Crates()[id].Pos, sim.Broken)
		}
	}
	for _, crate := range seen {
		id := s.simulator.setCrate(crate)
		if w.Crates()[id].State != sim.Locked || looking.Crates()[id].State == sim.Locked {
			continue
		}
		// Whoever locked it may not have gone far.
		s.belief.weigh(func(node int) int {
			if loadSearchMap().nodes[node].Dist(sim.At(crate.Pos)) <= lockRange {
				return lockWeight
			}
			return percent
		})
	}
}

// sighting says when a lantern first fell on a place, and from how far. Tick 0 is never.
type sighting struct{ tick, distance int }

// sweep simulates a seeker's order, and reports when each of the places was lit.
func (s *simulator) sweep(a *cogState, order sim.Order, ticks int, places []sim.Point) []sighting {
	lit := make([]sighting, len(places))
	cog := s.startTrial(a, order)
	for tick := 0; tick < ticks; {
		step := min(lightCheckTicks, ticks-tick)
		s.run(step)
		tick += step
		for i, place := range places {
			if lit[i].tick == 0 && s.trial.Lights(cog, place) {
				lit[i] = sighting{tick, cog.Pos.Dist(place)}
			}
		}
	}
	return lit
}
