package bots

import "cogarena/games/cooking/sim"

// stove is what a cook remembers of the pot or the fryer. A player is not told
// how soon food burns, so it learns that from the first burn that it sees.
type stove struct {
	sim.Cooker
	// lastUnstarted is the last step at which it was seen waiting for ingredients.
	lastUnstarted int
	// burnsAfter is the fewest ticks that have been seen to pass from then until a burn.
	burnsAfter int
}

// forget forgets the state that was seen at an earlier step.
func (s *stove) forget(seen int) {
	if s.Phase == sim.Idle || s.Phase == sim.Loaded {
		s.lastUnstarted = seen
	}
	s.Cooker = sim.Cooker{}
}

// note records one of its tokens.
func (s *stove) note(step int, resource sim.Resource, amount uint8) {
	switch resource {
	case sim.PotTimer, sim.FryerTimer:
		s.Phase, s.Timer = sim.Cooking, amount
	case sim.PotReady, sim.FryerReady:
		s.Phase = sim.Ready
	case sim.PotBurned, sim.FryerBurned:
		s.see(step, sim.Cooker{Phase: sim.Burned})
	case sim.ChoppedVeg.Resource(), sim.ChoppedMeat.Resource():
		s.Phase, s.Item = sim.Loaded, resource.Item()
	}
}

// see records its whole state.
func (s *stove) see(step int, state sim.Cooker) {
	s.Cooker = state
	if state.Phase == sim.Burned {
		s.burnsAfter = min(s.burnsAfter, step-s.lastUnstarted)
	}
}

// keepCooking runs down a timer that may be out of sight.
func (s *stove) keepCooking(ticks int) { s.Timer = uint8(max(0, int(s.Timer)-ticks)) }

// How near a plate must be, in ticks, before a dish's last ingredient goes in.
const (
	plateFarthest = 20
	// plateNearest is a counter that can be reached without a step.
	plateNearest = 2
)

// plateWithin is that distance for a station: there must be time to fetch the plate and come back.
func (m *memory) plateWithin(station sim.Tile) int {
	if station == sim.ChopStation {
		return plateFarthest
	}
	return max(plateNearest, min(plateFarthest, m.stove(station).burnsAfter/2))
}

// tooFar reports whether an errand's item is a plate that would hold up its dish by lying on a cell.
func (m *memory) tooFar(e *errand, cell sim.Cell) bool {
	return e.item == sim.CleanPlate && m.haul(cell, e.to) > m.plateWithin(e.to)
}
