package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// memory is the kitchen as one cook believes it to be: what is in its window
// now, and everything else as it last saw it.
type memory struct {
	floor *floorplan
	// itemRoutes is the floorplan's own, unless team-mates have stopped for good in the way.
	itemRoutes *itemRoutes
	slot       int
	step       int
	cogs       [sim.Seats]cog
	// counters holds what lies on each counter.
	counters [sim.Cells]sim.Item
	// stocked is the counters that are not empty.
	stocked cellSet
	chop    sim.Chopper
	// furthestChop is the most progress that it has seen on a chop, and so a lower bound on the uses that one takes.
	furthestChop uint8
	pot, fryer   stove
	washing      bool
	board        board
	// seen is the step at which each station was last in the window.
	seen [sim.Tiles]int
}

func newMemory(floor *floorplan, seat Seat) memory {
	m := memory{floor: floor, itemRoutes: floor.itemRoutes, slot: seat.Slot, board: newBoard(seat.MaxSteps)}
	m.pot.burnsAfter, m.fryer.burnsAfter = never, never
	for slot, start := range floor.Starts {
		m.cogs[slot] = cog{slot: slot, at: start, trust: fullTrust / 2}
	}
	return m
}

func (m *memory) me() *cog { return &m.cogs[m.slot] }

// observe takes in one step's tokens.
func (m *memory) observe(step int, obs *view.Observation) {
	m.passTime(step)
	m.conclude(m.readCells(m.readGlobals(obs[:])))
}

func (m *memory) passTime(step int) {
	m.pot.keepCooking(step - m.step)
	m.fryer.keepCooking(step - m.step)
	m.step = step
}

// conclude updates what follows from the window's contents. The posted tickets count only if the board is in sight.
func (m *memory) conclude(posted sim.Tickets) {
	m.board.advance(m.step)
	if m.seen[sim.Board] == m.step {
		m.board.read(m.step, posted)
	}
	m.forgetMovedMates()
	if settled := m.matesWho(func(mate *cog) bool { return m.settled(mate) }); settled == (obstacles{}) {
		m.itemRoutes = m.floor.itemRoutes
	} else if settled != m.itemRoutes.around {
		m.itemRoutes = newItemRoutes(m.floor, settled)
	}
}

func (m *memory) stove(station sim.Tile) *stove {
	if station == sim.Pot {
		return &m.pot
	}
	return &m.fryer
}

// haul is the ticks that an item needs to get from a cell into a station.
func (m *memory) haul(from sim.Cell, to sim.Tile) int { return int(m.itemRoutes.haul[to][from]) }
