package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// model is a simulated kitchen under the default rules, with a cook in every seat. A chef keeps one in step with what
// it sees, taking its team-mates for brigades. That tells it what they know, and what they do out of its sight.
type model struct {
	world sim.World
	cooks [sim.Seats]Cook
}

// reset sets the kitchen up as a cook remembers it, among brigades that have the same memory.
func (m *model) reset(c *Cook) {
	rules := sim.DefaultRules
	rules.MaxSteps = c.board.lastStep
	m.world = *sim.NewWorld(c.floor.Kitchen, rules, 0)
	m.world.Tick, m.world.Counters = c.step-1, c.counters
	m.world.Step([sim.Seats]sim.Action{}) // which catches up with the tickets' schedule
	m.world.SetTickets(c.board.slots)
	for slot := range m.cooks {
		m.world.Cogs[slot] = sim.Cog{Cell: c.cogs[slot].at, Holding: c.cogs[slot].holding}
		if cook := &m.cooks[slot]; slot == c.slot {
			cook.copyFrom(c)
		} else {
			cook.copyFrom(&Cook{memory: c.memory})
			cook.slot = slot
			cook.takeStyle("brigade")
		}
	}
	m.correct(&c.memory)
}

func (m *model) copyFrom(from *model) {
	m.world = from.world
	for slot := range m.cooks {
		m.cooks[slot].copyFrom(&from.cooks[slot])
	}
}

const noSeat = -1

// tick plays one tick, in which a seat takes the given action and the cooks choose the others.
func (m *model) tick(seat int, action sim.Action) {
	var stocked cellSet
	for _, cell := range m.cooks[0].floor.usableCounters {
		if m.world.Counters[cell] != sim.Nothing {
			stocked.add(cell)
		}
	}
	var actions [sim.Seats]sim.Action
	for slot := range m.cooks {
		actions[slot] = action
		if cook := &m.cooks[slot]; slot != seat {
			cook.observeWorld(&m.world, stocked)
			actions[slot] = cook.respond()
		}
	}
	m.world.Step(actions)
}

// correct overwrites all that a cook has in its window.
func (m *model) correct(c *memory) {
	w, here := &m.world, c.me().at
	for cell := range c.floor.cellsInSight[here].all {
		w.Counters[cell] = c.counters[cell]
	}
	if c.seen[sim.ChopStation] == c.step {
		w.Chop = c.chop
	}
	if c.seen[sim.Pot] == c.step {
		correctCooker(&w.Pot, c.pot.Cooker)
	}
	if c.seen[sim.Fryer] == c.step {
		correctCooker(&w.Fryer, c.fryer.Cooker)
	}
	if c.seen[sim.Sink] == c.step && c.washing != (w.Wash > 0) {
		w.Wash = 1 - min(w.Wash, 1) // just begun, or over
	}
	if c.seen[sim.Board] == c.step {
		w.SetTickets(c.board.slots)
	}
	for slot := range w.Cogs {
		if who, cog := &c.cogs[slot], &w.Cogs[slot]; who.seen == c.step {
			cog.Cell, cog.Holding = who.at, who.holding
		} else if view.Sees(here, cog.Cell) {
			cog.Cell = m.nearestUnseen(c, cog.Cell)
		}
	}
}

// correctCooker keeps the age of food that is ready, which a cook does not remember.
func correctCooker(cooker *sim.Cooker, seen sim.Cooker) {
	if cooker.Phase != sim.Ready || seen.Phase != sim.Ready {
		*cooker = seen
	}
}

// nearestUnseen is the nearest free floor that is outside a cook's window, or the cell itself if there is none.
func (m *model) nearestUnseen(c *memory, from sim.Cell) sim.Cell {
	best, ticks := from, &c.floor.twoWayFields[from]
	least := uint8(unreachable)
	for cell := range sim.Cell(sim.Cells) {
		if ticks[cell] < least && c.floor.isFloor(cell) && !view.Sees(c.me().at, cell) && !m.world.Occupied(cell) {
			best, least = cell, ticks[cell]
		}
	}
	return best
}

// What things are worth, in hundredths of a dish that has been served.
const (
	dishWorth, ticketWorth = 100, 12
	// These are for food that is cooking or ready.
	potWorth, fryerWorth = 52, 40
	// Only usefulStock of each item count.
	usefulStock = 3
)

var itemWorth = [sim.Items]int{
	sim.Veg: 8, sim.Meat: 8, sim.ChoppedVeg: 22, sim.ChoppedMeat: 22, sim.CleanPlate: 8,
	sim.SaladDish: 60, sim.SoupDish: 75, sim.FriesDish: 70,
}

// worth rates the kitchen by the dishes served and, until the episode is over, the work in hand.
func (m *model) worth() int {
	w := &m.world
	total := dishWorth * w.Dishes()
	if w.Over() {
		return total
	}
	var stock [sim.Items]int
	for _, cell := range w.Kitchen.Counters {
		stock[w.Counters[cell]]++
	}
	for slot := range w.Cogs {
		stock[w.Cogs[slot].Holding]++
	}
	stock[w.Chop.Item]++
	stock[w.Pot.Item]++
	for item, count := range stock {
		total += itemWorth[item] * min(count, usefulStock)
	}
	if w.Pot.Phase == sim.Cooking || w.Pot.Phase == sim.Ready {
		total += potWorth
	}
	if w.Fryer.Phase == sim.Cooking || w.Fryer.Phase == sim.Ready {
		total += fryerWorth
	}
	return total + ticketWorth*w.Tickets.Count()
}

// observeWorld has the effect of [memory.observe] on a simulated world's tokens, without the cost of making them.
func (m *memory) observeWorld(w *sim.World, stocked cellSet) {
	m.passTime(w.Tick)
	here := w.Cogs[m.slot].Cell
	m.forgetWindow(here)
	inSight := stocked.split(&m.floor.cellsInSight[here])
	for cell := range inSight.all {
		m.counters[cell] = w.Counters[cell]
		m.stocked.add(cell)
	}
	if m.seen[sim.ChopStation] == m.step {
		m.chop, m.furthestChop = w.Chop, max(m.furthestChop, w.Chop.Progress)
	}
	if m.seen[sim.Pot] == m.step {
		m.pot.see(m.step, w.Pot)
	}
	if m.seen[sim.Fryer] == m.step {
		m.fryer.see(m.step, w.Fryer)
	}
	if m.seen[sim.Sink] == m.step {
		m.washing = w.Wash > 0
	}
	for slot := range w.Cogs {
		if cog := &w.Cogs[slot]; view.Sees(here, cog.Cell) {
			m.recordSighting(&m.cogs[slot], cog.Cell, cog.Holding)
		}
	}
	m.conclude(w.Tickets)
}
