package shade

import (
	"slices"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// strayRange is how far a seeker may end from where it was expected, and still be thought to have kept to the plan.
const strayRange = 24

// search is a seeker's memory of a hunt. It uses only what all three seekers'
// views have in common, so three shades reach the same plan without a word.
type search struct {
	stage  *stage
	belief belief
	// team is where the seekers were, and orders what they were to do, on the stage's tick.
	team    [sim.TeamSize]actor
	orders  [sim.TeamSize]sim.Order
	planned bool
}

func newSearch(v *view.Seeker, crateCount int) *search {
	if crateCount == 0 {
		crateCount = sim.MaxCrates
	}
	s := &search{stage: newStage(v.Moment, sim.MaxCrates)}
	for id := sim.CrateID(crateCount); id < sim.MaxCrates; id++ {
		s.stage.empty.SetCrate(id, sim.CrateStarts[id], sim.Broken)
	}
	for rank, mate := range v.Team {
		s.team[rank] = s.stage.cast(seatOf(mate.Alias))
		s.belief[rank] = slices.Clone(theGround().appeal[rank])
	}
	s.stage.clear()
	return s
}

func (s *search) clone() *search {
	clone := *s
	clone.stage = &stage{empty: s.stage.empty}
	clone.stage.empty.Events = nil
	for rank, o := range s.belief {
		clone.belief[rank] = slices.Clone(o)
	}
	return &clone
}

// span is the ticks from one plan to the next: whole turns, and long enough to get somewhere.
func (s *search) span() int {
	turn := s.stage.empty.TurnTicks
	return (leastSpan + turn - 1) / turn * turn
}

func (s *search) decide(v *view.Seeker) sim.Order {
	if elapsed := v.Turn*s.stage.empty.TurnTicks - s.stage.empty.Tick; !s.planned || elapsed >= s.span() {
		s.observe(v, min(elapsed, maxHalfTicks))
		s.orders, s.planned = s.plan(), true
	}
	return s.orders[seatOf(v.You.Alias)/2]
}

// observe brings the belief up to date with a view.
func (s *search) observe(v *view.Seeker, elapsed int) {
	w := &s.stage.empty
	for _, find := range v.Found {
		s.belief[seatOf(find.Alias)/2] = nil
	}
	for rank, mate := range v.Team {
		a := &s.team[rank]
		if s.planned {
			s.retrace(a, s.orders[rank], sim.At(mate.Pos), elapsed)
		}
		if a.cog.Aim = uint8(mate.Aim); a.cog.Pos != sim.At(mate.Pos) {
			a.cog.Place(sim.At(mate.Pos).Times(sim.Fine))
		}
	}
	w.Tick += elapsed
	s.noteCrates(v.Lit.Crates)
	// The heartbeats of a hunt's first turn say nothing.
	if s.planned {
		s.belief.drift(elapsed)
		s.belief.feel(v.Team)
	}
	for _, hider := range v.Lit.Hiders {
		known := make(odds, len(theGround().nodes))
		known[theGround().nearest(sim.At(hider.Pos))] = certainty
		s.belief[seatOf(hider.Alias)/2] = known
	}
}

// retrace replays a seeker's last stretch, and rules out what its lantern covered.
// One that strayed from the plan is taken to have walked straight to where it is.
func (s *search) retrace(a *actor, order sim.Order, now sim.Point, ticks int) {
	nodes := theGround().nodes
	lit, missed := s.stage.sweep(a, order, ticks, nodes), missNear
	if s.stage.trial.Cogs[a.seat].Pos.Dist(now) > strayRange {
		lit, missed = s.stage.sweep(a, walk(false, now), ticks, nodes), missStray
	} else if order.Intent == sim.Pry && s.stage.trial.Crates()[order.Crate].State == sim.Broken {
		s.stage.empty.SetCrate(order.Crate, order.Target, sim.Broken)
	}
	*a = s.stage.exit(a.seat)
	s.belief.weigh(func(node int) int {
		if lit[node].tick == 0 {
			return percent
		}
		return min(missed+missFar*lit[node].distance/s.stage.empty.LanternRange, percent)
	})
}

// noteCrates forgets the crates that should be in the light and are not, and records those that are.
func (s *search) noteCrates(seen []view.Crate) {
	w := &s.stage.empty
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
		id := s.stage.note(crate)
		if w.Crates()[id].State != sim.Locked || looking.Crates()[id].State == sim.Locked {
			continue
		}
		// Whoever locked it may not have gone far.
		s.belief.weigh(func(node int) int {
			if theGround().nodes[node].Dist(sim.At(crate.Pos)) <= lockRange {
				return lockAppeal
			}
			return percent
		})
	}
}

// glimpse says when a lantern first fell on a place, and from how far. Tick 0 is never.
type glimpse struct{ tick, distance int }

// sweep rehearses a seeker's order, and reports on each of some places.
func (s *stage) sweep(a *actor, order sim.Order, ticks int, places []sim.Point) []glimpse {
	lit := make([]glimpse, len(places))
	cog := s.enter(a, order)
	for tick := 0; tick < ticks; {
		step := min(glanceTicks, ticks-tick)
		s.run(step)
		tick += step
		for i, place := range places {
			if lit[i].tick == 0 && s.trial.Lights(cog, place) {
				lit[i] = glimpse{tick, cog.Pos.Dist(place)}
			}
		}
	}
	return lit
}
