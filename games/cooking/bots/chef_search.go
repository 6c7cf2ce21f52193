package bots

import (
	"slices"

	"cogarena/games/cooking/sim"
)

// A chef's doubt that its team-mates are chefs rises by strayCost when one steps away from the station that the plan
// gave it, and falls by 1 for a step toward it. Chefs stray on about one step in 15, and brigades on one in four.
const (
	strayCost = 6
	maxDoubt  = 25
)

// A model's fit rises by 1 whenever it foretells a team-mate's tick, and falls by missCost when it does not. It misses
// one tick in 30 of a brigade's, and at least one in five of a chef's.
const (
	missCost                 = 8
	minFit, goodFit, fullFit = -30, 45, 140
)

const (
	// searchEvery is the ticks between searches while a chef's hands stay empty.
	searchEvery = 6
	// alternatives is how many errands it tries besides the plan's, and keepFor how long it keeps to one of them.
	alternatives = 3
	keepFor      = 20
	// A roll-out adds up the kitchen's worth on every fifth tick after the first warmUpTicks.
	rollOutTicks, warmUpTicks, worthEvery = 100, 40, 5
)

// search is how a chef works with team-mates that do not share its plan. If they act as brigades would, it picks its
// errands by playing each one out in a model of the kitchen.
type search struct {
	doubt, fit int
	// modelling is true from when the doubt is full until the model does not fit.
	modelling bool
	// These are made when first needed. Roll-outs are played in trial.
	model, trial *model
	// sighted marks the team-mates that were in sight on the last tick, of which the model had the true place.
	sighted seats
	// chose is the chef's last action.
	chose sim.Action
	// next is the step at which the next search is due.
	next int
}

func (s *search) clone() *search {
	clone := *s
	clone.model, clone.trial = nil, nil
	if s.modelling {
		clone.model = new(model)
		clone.model.copyFrom(s.model)
	}
	return &clone
}

func (s *search) startOver() { *s = search{model: s.model, trial: s.trial} }

// choice is an errand that a chef puts before the plan's, until a step.
type choice struct {
	item  sim.Item
	at    sim.Cell
	to    sim.Tile
	until int
}

// watchMates updates the doubt, or the model and its fit. It needs the last tick's goals.
func (c *chef) watchMates() {
	s := c.search
	if s.modelling {
		c.followModel()
		return
	}
	for slot := range c.team {
		mate, w := &c.cogs[slot], &c.team[slot]
		if mate.holding != sim.Nothing || mate.heading == sim.Noop || !c.inSight(mate) ||
			w.goal == 0 || w.wait > 0 || c.floor.Tiles[w.goal] == sim.Counter {
			continue
		}
		if mate.nearing(c.way(slot, mate.at, w.goal).ticks) {
			s.doubt = max(0, s.doubt-1)
		} else {
			s.doubt += strayCost
		}
	}
	// The opening tells team-mates apart soonest. In lanes that are cut, chefs too keep turning back.
	if (s.doubt >= maxDoubt || c.step == 1) && !c.lanesCut() {
		if s.model == nil {
			s.model = new(model)
		}
		s.model.reset(c.Cook)
		s.modelling = true
	}
}

// followModel plays the last tick in the model, and compares the outcome with what the chef sees.
func (c *chef) followModel() {
	s := c.search
	s.model.tick(c.slot, s.chose)
	for slot, foretold := range &s.model.world.Cogs {
		switch mate := &c.cogs[slot]; {
		case !c.inSight(mate), !s.sighted[slot]:
		case mate.at == foretold.Cell && mate.holding == foretold.Holding:
			s.fit = min(s.fit+1, fullFit)
		default:
			s.fit -= missCost
		}
		s.sighted[slot] = c.inSight(&c.cogs[slot])
	}
	if s.fit < minFit || s.model.world.Tick != c.step {
		s.startOver()
		return
	}
	s.model.correct(&c.memory)
}

// lookAhead makes a choice if one is due, and the model can be trusted.
func (c *chef) lookAhead() {
	s := c.search
	if c.me().holding != sim.Nothing || c.worklist.processing[c.slot] != sim.Outside {
		s.next = 0
		return
	}
	if s.fit < goodFit || c.step < s.next || !c.forecast.isUsual() {
		return
	}
	s.next = c.step + searchEvery
	choices := c.appendChoices(make([]choice, 0, alternatives))
	c.choice = choice{}
	if len(choices) == 0 {
		return
	}
	best, most := choice{}, c.rollOut(choice{})
	for _, other := range choices {
		if worth := c.rollOut(other); worth > most {
			best, most = other, worth
		}
	}
	c.choice = best
}

// appendChoices appends the errands that start elsewhere than the plan's: the last choice, and then the cheapest.
func (c *chef) appendChoices(choices []choice) []choice {
	taken := append(make([]sim.Cell, 0, 1+alternatives), c.team[c.slot].goal)
	if last := c.choice; c.step < last.until && last.at != taken[0] {
		last.until = c.step + keepFor
		choices, taken = append(choices, last), append(taken, last.at)
	}
	for len(choices) < alternatives {
		var best *errand
		least := never
		for i := range c.worklist.errands {
			e := &c.worklist.errands[i]
			staged := c.isStaged(e)
			if e.holder != nil || staged && e.wait == never || slices.Contains(taken, e.at) {
				continue
			}
			if price := c.price(taker{c.slot, c.me().at, 0}, e, staged); price < least {
				best, least = e, price
			}
		}
		if best == nil {
			break
		}
		choices, taken = append(choices, choice{best.item, best.at, best.to, c.step + keepFor}), append(taken, best.at)
	}
	return choices
}

// keepToChoice replaces the chef's goal with its choice, for as long as that is still there to be picked up.
func (c *chef) keepToChoice() {
	switch at := c.choice.at; {
	case c.step >= c.choice.until:
	case c.me().holding != sim.Nothing, c.floor.Tiles[at] == sim.Counter && c.counters[at] == sim.Nothing:
		c.choice = choice{}
	case c.worklist.processing[c.slot] == sim.Outside:
		w := &c.team[c.slot]
		w.item, w.to, w.goal, w.wait = c.choice.item, c.choice.to, at, 0
	}
}

// rollOut plays on in a copy of the model, with the chef going by its plan after a first choice. Every roll-out of one
// search has the same acting order.
func (c *chef) rollOut(first choice) (total int) {
	s := c.search
	if s.trial == nil {
		s.trial = new(model)
	}
	s.trial.copyFrom(s.model)
	me := &s.trial.cooks[c.slot]
	me.copyFrom(c.Cook)
	me.chef.choice = first
	s.trial.tick(c.slot, me.respond())
	for tick := 2; tick <= rollOutTicks; tick++ {
		if !s.trial.world.Over() {
			s.trial.tick(noSeat, sim.Noop)
		}
		if tick > warmUpTicks && tick%worthEvery == 0 {
			total += s.trial.worth()
		}
	}
	return total
}
