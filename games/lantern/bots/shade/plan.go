package shade

import (
	"slices"
	"sync"

	"cogarena/games/lantern/sim"
)

const (
	// pryRange is the distance within which a locked crate is worth thinking about.
	pryRange = 240
	// pryTrialTicks is long enough to reach a crate, break it and look round.
	pryTrialTicks = 216
	// fullValue is the value of finding a hider at once.
	fullValue = 1 << 14
	// usualWay is more nodes than most routes have.
	usualWay = 64
	// maxSamples allows for the rounding in drawing them.
	maxSamples = sampleCount + 1
)

// option is a simulated order, with its value for each sample if a hider is there.
type option struct {
	order sim.Order
	value [maxSamples]int16
}

// planner takes in a view, and chooses the three orders that together promise the earliest finds.
type planner struct {
	*search
	simulator
	style  *style
	effort effort

	samples   []sample
	places    []sim.Point
	viewCosts []costField
	// sampled is the samples' nodes, and sampleAt finds the sample at each.
	sampled  nodeSet
	sampleAt [maxNodes]uint8

	sightings []sighting
	hints     [coarseRows][64]sim.SightHint // by cell of the search map
	options   [sim.TeamSize][]option
	chosen    [sim.TeamSize]option
}

// planners spares the allocation of a planner's buffers.
var planners = sync.Pool{New: func() any { return new(planner) }}

func (p *planner) drawSamples() {
	g := loadSearchMap()
	p.samples = p.belief.samples(p.effort.samples)
	p.places, p.viewCosts, p.sampled = p.places[:0], p.viewCosts[:0], nodeSet{}
	for i, sample := range p.samples {
		p.places = append(p.places, g.nodes[sample.node])
		p.viewCosts = append(p.viewCosts, g.viewCosts[sample.node]())
		p.sampled.add(g.nodes[sample.node])
		p.sampleAt[sample.node] = uint8(i)
	}
}

func (p *planner) plan() (orders [sim.TeamSize]sim.Order) {
	p.drawSamples()
	for rank := range p.team {
		p.chosen[rank], p.options[rank] = option{}, p.options[rank][:0]
		p.propose(rank)
	}
	p.chooseJointly()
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
		way := g.route(make([]sim.Point, 0, usualWay), p.viewCosts[destination], g.nearest(from))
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

func (p *planner) try(rank int, order sim.Order) {
	g, a, ticks := loadSearchMap(), &p.team[rank], p.planTicks()
	if order.Intent == sim.Pry {
		ticks = max(ticks, pryTrialTicks)
	}
	lit := p.sweep(a, order, ticks, p.sampled)
	end := g.nearest(p.trial.Cogs[a.seat].Pos)
	p.options[rank] = append(p.options[rank], option{order: order})
	value := &p.options[rank][len(p.options[rank])-1].value
	for i, costs := range p.viewCosts {
		value[i] = int16(valueAt(ticks + turnCost + int(costs[end])*ticksPer100Px/percent))
	}
	for _, seen := range lit {
		// The farther a place is, the likelier it is that an unseen crate blocks the light.
		missed, later := min(missNear+missPlanned*seen.distance/usualRange, percent), &value[p.sampleAt[seen.node]]
		*later += int16((valueAt(seen.tick) - int(*later)) * (percent - missed) / percent)
	}
}

// valueAt is the value of a find after so many ticks.
func valueAt(ticks int) int {
	share := int(fullValue * discountTicks / uint32(discountTicks+ticks))
	return share * share / fullValue
}

// chooseJointly lets each seeker in turn pick the option that adds most to the others' choices.
func (p *planner) chooseJointly() {
	const rounds = 3
	for turn := range rounds * sim.TeamSize {
		rank := turn % sim.TeamSize
		one, other := &p.chosen[(rank+1)%sim.TeamSize].value, &p.chosen[(rank+2)%sim.TeamSize].value
		best, choice := -1, 0
		for n := range p.options[rank] {
			total, value := 0, &p.options[rank][n].value
			for i, sample := range p.samples {
				covered := max(one[i], other[i])
				gain, overlap := max(value[i]-covered, 0), min(value[i], covered)
				total += sample.weight * (int(gain)*percent + int(overlap)*overlapValue)
			}
			if total > best {
				best, choice = total, n
			}
		}
		p.chosen[rank] = p.options[rank][choice]
	}
}
