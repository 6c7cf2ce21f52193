package shade

import (
	"slices"

	"cogarena/games/lantern/sim"
)

const (
	// pryRange is the distance within which a locked crate is worth thinking about.
	pryRange = 240
	// pryTrialTicks is long enough to reach a crate, break it and look round.
	pryTrialTicks = 216
	// fullValue is the value of finding a hider at once.
	fullValue = 1 << 14
)

// option is a simulated order, with its value for each sample if a hider is there.
type option struct {
	order sim.Order
	value []int
}

// planner chooses the three orders that together promise the earliest finds.
type planner struct {
	*search
	simulator
	style     *style
	effort    effort
	samples   []sample
	places    []sim.Point
	viewCosts []costField
	options   [sim.TeamSize][]option
	chosen    [sim.TeamSize]option
}

func (p *planner) plan() (orders [sim.TeamSize]sim.Order) {
	g := loadSearchMap()
	p.samples = p.belief.samples(p.effort.samples)
	for _, sample := range p.samples {
		p.places = append(p.places, g.nodes[sample.node])
		p.viewCosts = append(p.viewCosts, g.viewCosts[sample.node]())
	}
	for rank := range p.team {
		p.chosen[rank].value = make([]int, len(p.samples))
		p.propose(rank)
	}
	p.chooseJointly()
	if p.effort.refine {
		for rank := range p.team {
			p.refine(rank)
		}
		p.chooseJointly()
	}
	for rank, choice := range p.chosen {
		orders[rank] = choice.order
		orders[rank].Note = "lighting the likeliest ground"
		if choice.order.Intent == sim.Pry {
			orders[rank].Note = "somebody may be behind this"
		}
		orders[rank] = p.style.blunder(orders[rank], p.world.Turn(), rank)
	}
	return orders
}

// propose tries a fan of directions, the ways to a few likely places, and prying at nearby locked crates.
func (p *planner) propose(rank int) {
	g, from, stride := loadSearchMap(), p.team[rank].cog.Pos, p.planTicks()*sim.MaxStride
	first := p.style.firstDirection(p.world.Turn(), rank)
	for i := range p.effort.fan {
		p.try(rank, walk(false, toward(from, first+uint8(i*sim.FullTurn/p.effort.fan), stride*3/2)))
	}
	for _, destination := range p.destinations(rank) {
		p.try(rank, walk(false, p.places[destination]))
		way := g.route(p.viewCosts[destination], g.nearest(from))
		if len(way) > 0 {
			p.try(rank, walk(false, way[min(len(way)/2, stride/coarseSpacing/2)]))
		}
	}
	for id, crate := range p.world.Crates() {
		if p.effort.pry && crate.State == sim.Locked && crate.Within(pryRange, from) {
			p.try(rank, sim.Order{Intent: sim.Pry, Crate: sim.CrateID(id), Target: crate.Pos, Aim: sim.AimSweep})
		}
	}
}

// destinations picks the samples that best repay a seeker's walk, no two close together.
func (p *planner) destinations(rank int) (picked []int) {
	const apart = 72
	here := loadSearchMap().nearest(p.team[rank].cog.Pos)
	score, ranked := make([]int, len(p.places)), make([]int, len(p.places))
	for i, place := range p.places {
		for j, other := range p.places {
			if place.Dist2(other) < apart*apart {
				score[i] += p.samples[j].weight
			}
		}
		score[i], ranked[i] = score[i]*valueAt(int(p.viewCosts[i][here])*ticksPer100Px/percent), i
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return score[b] - score[a] })
	for _, i := range ranked {
		near := func(j int) bool { return p.places[i].Dist2(p.places[j]) < apart*apart }
		if len(picked) < p.effort.destinations && !slices.ContainsFunc(picked, near) {
			picked = append(picked, i)
		}
	}
	return picked
}

// refine tries small changes to a seeker's choice.
func (p *planner) refine(rank int) {
	order, from := p.chosen[rank].order, p.team[rank].cog.Pos
	if order.Intent == sim.Pry {
		return
	}
	angle, distance := sim.Bearing(order.Target.Sub(from)), from.Dist(order.Target)
	for _, veer := range [...]int{-8, 8, -4, 4} {
		p.try(rank, walk(false, toward(from, angle+uint8(veer), distance)))
	}
	p.try(rank, walk(false, toward(from, angle, min(distance, p.planTicks()*sim.MaxStride)*2/3)))
	order.Aim = sim.AimTarget
	p.try(rank, order)
}

func (p *planner) try(rank int, order sim.Order) {
	g, a, ticks := loadSearchMap(), &p.team[rank], p.planTicks()
	if order.Intent == sim.Pry {
		ticks = max(ticks, pryTrialTicks)
	}
	lit := p.sweep(a, order, ticks, p.places)
	end := g.nearest(p.trial.Cogs[a.seat].Pos)
	value := make([]int, len(lit))
	for i, seen := range lit {
		value[i] = valueAt(ticks + turnCost + int(p.viewCosts[i][end])*ticksPer100Px/percent)
		if seen.tick > 0 {
			// The farther a place is, the likelier it is that an unseen crate blocks the light.
			missed := min(missNear+missPlanned*seen.distance/p.world.LanternRange, percent)
			value[i] += (valueAt(seen.tick) - value[i]) * (percent - missed) / percent
		}
	}
	p.options[rank] = append(p.options[rank], option{order, value})
}

// valueAt is the value of a find after so many ticks.
func valueAt(ticks int) int {
	share := fullValue * discountTicks / (discountTicks + ticks)
	return share * share / fullValue
}

// chooseJointly lets each seeker in turn pick the option that adds most to the others' choices.
func (p *planner) chooseJointly() {
	const rounds = 3
	for turn := range rounds * sim.TeamSize {
		rank := turn % sim.TeamSize
		one, other := p.chosen[(rank+1)%sim.TeamSize].value, p.chosen[(rank+2)%sim.TeamSize].value
		best := -1
		for _, option := range p.options[rank] {
			total := 0
			for i, sample := range p.samples {
				covered := max(one[i], other[i])
				gain, overlap := max(option.value[i]-covered, 0), min(option.value[i], covered)
				total += sample.weight * (gain*percent + overlap*overlapValue)
			}
			if total > best {
				best, p.chosen[rank] = total, option
			}
		}
	}
}
