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
	// world has the crates as they are believed to be, and every cog out of play.
	world  sim.World
	belief belief
	// team is where the seekers were at the world's tick, and orders what they were then told to do.
	team    [sim.TeamSize]cogState
	orders  [sim.TeamSize]sim.Order
	planned bool
}

func newSearch(v *view.Seeker, crateCount int, style *style) *search {
	if crateCount == 0 {
		crateCount = sim.MaxCrates
	}
	g, s := loadSearchMap(), &search{world: *newWorld(v.Moment, sim.MaxCrates)}
	for id := sim.CrateID(crateCount); id < sim.MaxCrates; id++ {
		s.world.SetCrate(id, sim.CrateStarts[id], sim.Broken)
	}
	for rank, mate := range v.Team {
		s.team[rank] = stateOf(&s.world, seatOf(mate.Alias))
		s.belief[rank] = slices.Clone(g.prior[rank])
	}
	if style.rival {
		s.belief.weigh(func(node int) int { return style.hunch(g.nodes[node]) })
	}
	parkCogs(&s.world)
	return s
}

// planTicks is the ticks from one plan to the next: whole turns, and long enough to get somewhere.
func (s *search) planTicks() int {
	turn := s.world.TurnTicks
	return (minPlanTicks + turn - 1) / turn * turn
}

// after returns the search once it has taken in a view and planned, which is s itself while its plan stands.
func (s *search) after(v *view.Seeker, style *style) *search {
	elapsed := v.Turn*s.world.TurnTicks - s.world.Tick
	if s.planned && elapsed < s.planTicks() {
		return s
	}
	next := s.copied()
	p := planners.Get().(*planner)
	defer planners.Put(p)
	p.search, p.base, p.style, p.effort = next, &next.world, style, style.effort(v.Turn)
	p.observe(v, min(elapsed, maxHalfTicks))
	next.orders, next.planned = p.plan(), true
	return next
}

func (s *search) copied() *search {
	other := *s
	for rank, o := range s.belief {
		other.belief[rank] = slices.Clone(o)
	}
	return &other
}

// observe brings the belief up to date with a view.
func (p *planner) observe(v *view.Seeker, elapsed int) {
	w := &p.world
	for _, find := range v.Found {
		p.belief[seatOf(find.Alias)/2] = nil
	}
	likely := p.belief.likely()
	for rank, mate := range v.Team {
		a := &p.team[rank]
		if p.planned {
			p.applyLastMove(a, p.orders[rank], sim.At(mate.Pos), elapsed, likely)
		}
		a.cog.Aim = uint8(mate.Aim)
		if a.cog.Pos != sim.At(mate.Pos) {
			a.cog.Place(sim.At(mate.Pos).Times(sim.Fine))
		}
	}
	w.Tick += elapsed
	p.noteCrates(v.Lit.Crates)
	if p.planned {
		p.belief.diffuse(elapsed)
	}
	// The heartbeats of a hunt's first turn say nothing, and are all cold.
	felt := func(mate view.SeekerMate) bool { return mate.Heartbeat != sim.BandNames[sim.Cold] }
	if (p.planned || slices.ContainsFunc(v.Team, felt)) && p.style.heedsHeartbeats(v.Turn) {
		p.belief.applyHeartbeats(v.Team)
	}
	for _, hider := range v.Lit.Hiders {
		known := make(odds, len(loadSearchMap().nodes))
		known[loadSearchMap().nearest(sim.At(hider.Pos))] = certainty
		p.belief[seatOf(hider.Alias)/2] = known
	}
}

// applyLastMove simulates a seeker's last order again, and lowers the odds wherever its lantern shone. A seeker that
// did not end where expected is taken to have walked straight to where it is.
func (p *planner) applyLastMove(a *cogState, order sim.Order, now sim.Point, ticks int, likely nodeSet) {
	lit, missed := p.sweep(a, order, ticks, likely), missNear
	if p.trial.Cogs[a.seat].Pos.Dist(now) > strayRange {
		lit, missed = p.sweep(a, walk(false, now), ticks, likely), missStray
	} else if order.Intent == sim.Pry && p.trial.Crates()[order.Crate].State == sim.Broken {
		p.world.SetCrate(order.Crate, order.Target, sim.Broken)
	}
	*a = stateOf(&p.trial, a.seat)
	p.belief.each(func(_ int, o odds) {
		for _, seen := range lit {
			o[seen.node] = o[seen.node] * int64(min(missed+missFar*seen.distance/usualRange, percent)) / percent
		}
	})
}

// noteCrates forgets the crates that should be in the light and are not, and records those that are.
func (s *search) noteCrates(seen []view.Crate) {
	w := &s.world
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
		id := setCrate(w, crate)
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
