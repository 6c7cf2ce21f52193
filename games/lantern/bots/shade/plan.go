package shade

import (
	"slices"

	"cogarena/games/lantern/sim"
)

const (
	// pryRange is the distance within which a locked crate is worth thinking about.
	pryRange = 240
	// prySpan is long enough to reach a crate, break it and look round.
	prySpan = 216
	// fullWorth is the worth of finding a hider at once.
	fullWorth = 1 << 14
)

// option is a rehearsed order, with the worth of each suspect if the hider is there.
type option struct {
	order sim.Order
	worth []int
}

// planner chooses the three orders that together promise the earliest finds.
type planner struct {
	*search
	suspects []suspect
	places   []sim.Point
	lookouts []field
	options  [sim.TeamSize][]option
	chosen   [sim.TeamSize]option
}

func (s *search) plan() (orders [sim.TeamSize]sim.Order) {
	g := theGround()
	p := &planner{search: s, suspects: s.belief.suspects()}
	for _, suspect := range p.suspects {
		p.places, p.lookouts = append(p.places, g.nodes[suspect.node]), append(p.lookouts, g.lookouts[suspect.node]())
	}
	for rank := range p.team {
		p.chosen[rank].worth = make([]int, len(p.suspects))
		p.propose(rank)
	}
	p.settle()
	for rank := range p.team {
		p.refine(rank)
	}
	p.settle()
	for rank, choice := range p.chosen {
		orders[rank] = choice.order
		orders[rank].Note = "lighting the likeliest ground"
		if choice.order.Intent == sim.Pry {
			orders[rank].Note = "somebody may be behind this"
		}
	}
	return orders
}

// propose rehearses a fan of directions, the ways to a spread of suspects, and prying.
func (p *planner) propose(rank int) {
	g, from, stride := theGround(), p.team[rank].cog.Pos, p.span()*sim.MaxStride
	for i := range seekFan {
		p.rehearse(rank, walk(false, toward(from, uint8(i*sim.FullTurn/seekFan), stride*3/2)))
	}
	for _, lead := range p.leads(rank) {
		p.rehearse(rank, walk(false, p.places[lead]))
		way := g.route(p.lookouts[lead], g.nearest(from))
		if len(way) > 0 {
			p.rehearse(rank, walk(false, way[min(len(way)/2, stride/coarseSpacing/2)]))
		}
	}
	for id, crate := range p.stage.empty.Crates() {
		if crate.State == sim.Locked && crate.Within(pryRange, from) {
			p.rehearse(rank, sim.Order{Intent: sim.Pry, Crate: sim.CrateID(id), Target: crate.Pos, Aim: sim.AimSweep})
		}
	}
}

// leads picks the suspects that are most worth a seeker's walk, no two close together.
func (p *planner) leads(rank int) (leads []int) {
	const apart = 72
	here := theGround().nearest(p.team[rank].cog.Pos)
	pull, ranked := make([]int, len(p.places)), make([]int, len(p.places))
	for i, place := range p.places {
		for j, other := range p.places {
			if place.Dist2(other) < apart*apart {
				pull[i] += p.suspects[j].weight
			}
		}
		pull[i], ranked[i] = pull[i]*worthAt(int(p.lookouts[i][here])*pace/percent), i
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return pull[b] - pull[a] })
	for _, i := range ranked {
		if len(leads) < leadCount && !slices.ContainsFunc(leads, func(j int) bool { return p.places[i].Dist2(p.places[j]) < apart*apart }) {
			leads = append(leads, i)
		}
	}
	return leads
}

// refine rehearses small changes to a seeker's choice.
func (p *planner) refine(rank int) {
	order, from := p.chosen[rank].order, p.team[rank].cog.Pos
	if order.Intent == sim.Pry {
		return
	}
	angle, distance := sim.Bearing(order.Target.Sub(from)), from.Dist(order.Target)
	for _, veer := range [...]int{-8, 8, -4, 4} {
		p.rehearse(rank, walk(false, toward(from, angle+uint8(veer), distance)))
	}
	p.rehearse(rank, walk(false, toward(from, angle, min(distance, p.span()*sim.MaxStride)*2/3)))
	order.Aim = sim.AimTarget
	p.rehearse(rank, order)
}

func (p *planner) rehearse(rank int, order sim.Order) {
	g, a, ticks := theGround(), &p.team[rank], p.span()
	if order.Intent == sim.Pry {
		ticks = max(ticks, prySpan)
	}
	lit := p.stage.sweep(a, order, ticks, p.places)
	end := g.nearest(p.stage.trial.Cogs[a.seat].Pos)
	worth := make([]int, len(lit))
	for i, glimpse := range lit {
		worth[i] = worthAt(ticks + turnCost + int(p.lookouts[i][end])*pace/percent)
		if glimpse.tick > 0 {
			// A far glimpse is the more likely to be blocked by a crate that nobody has seen.
			missed := min(missNear+missPlanned*glimpse.distance/p.stage.empty.LanternRange, percent)
			worth[i] += (worthAt(glimpse.tick) - worth[i]) * (percent - missed) / percent
		}
	}
	p.options[rank] = append(p.options[rank], option{order, worth})
}

// worthAt is the worth of a find after so many ticks.
func worthAt(ticks int) int {
	share := fullWorth * patience / (patience + ticks)
	return share * share / fullWorth
}

// settle lets each seeker in turn pick its best answer to the others' choices.
func (p *planner) settle() {
	const rounds = 3
	for turn := range rounds * sim.TeamSize {
		rank := turn % sim.TeamSize
		one, other := p.chosen[(rank+1)%sim.TeamSize].worth, p.chosen[(rank+2)%sim.TeamSize].worth
		best := -1
		for _, option := range p.options[rank] {
			total := 0
			for i, suspect := range p.suspects {
				covered := max(one[i], other[i])
				total += suspect.weight * (max(option.worth[i]-covered, 0)*percent + min(option.worth[i], covered)*overlapWorth)
			}
			if total > best {
				best, p.chosen[rank] = total, option
			}
		}
	}
}
