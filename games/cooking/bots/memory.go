package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// memory is the kitchen as one cook believes it to be: what is in its window
// now, and everything else as it last saw it.
type memory struct {
	floor *floorplan
	slot  int
	step  int
	cogs  [sim.Seats]cog
	// counters holds what lies on each counter.
	counters   [sim.Cells]sim.Item
	chop       sim.Chopper
	pot, fryer sim.Cooker
	washing    bool
	board      board
	// seen is the step at which each station was last in the window.
	seen [sim.Tiles]int
	// refused says that the last action came to nothing.
	refused bool
}

func newMemory(floor *floorplan, seat Seat) memory {
	m := memory{floor: floor, slot: seat.Slot, board: newBoard(seat.MaxSteps)}
	for slot, start := range floor.Starts {
		m.cogs[slot].at = start
	}
	return m
}

func (m *memory) me() *cog { return &m.cogs[m.slot] }

// observe takes in one step's tokens.
func (m *memory) observe(step int, obs *view.Observation) {
	keepCooking(&m.pot, step-m.step)
	keepCooking(&m.fryer, step-m.step)
	m.step = step
	here, tokens := m.readGlobals(obs[:])
	var posted sim.Tickets
	var held sim.Item
	for _, token := range tokens {
		location, feature, value := token[0], token[1], token[2]
		if location == view.PaddingLocation {
			break
		}
		cell := view.Locate(here, location)
		resource, counted := view.ResourceOf(feature)
		switch {
		case feature == view.FeatureTag:
			held = sim.Nothing
			m.wipe(cell)
		case feature == view.FeatureAgentID:
			m.meet(&m.cogs[value], cell, held)
		case !counted:
		case resource >= sim.FirstTicket:
			posted |= 1 << (resource - sim.FirstTicket)
		default:
			held = resource.Item()
			m.note(cell, resource, value)
		}
	}
	m.board.advance(step)
	if m.seen[sim.Board] == step {
		m.board.read(step, posted)
	}
	m.missAbsentees()
}

// readGlobals returns where the cook stands, and the tokens that follow the global ones.
func (m *memory) readGlobals(tokens []view.Token) (sim.Cell, []view.Token) {
	x, y := m.floor.Starts[m.slot].X(), m.floor.Starts[m.slot].Y()
	for ; tokens[0][0] == view.GlobalLocation; tokens = tokens[1:] {
		switch value := int(tokens[0][2]); tokens[0][1] {
		case view.FeatureLastAction:
			m.refused = value == int(sim.Noop)
		case view.FeatureEast:
			x += value
		case view.FeatureWest:
			x -= value
		case view.FeatureSouth:
			y += value
		case view.FeatureNorth:
			y -= value
		}
	}
	return sim.At(x, y), tokens
}

// wipe forgets a cell's contents, since only what is there gets a token.
func (m *memory) wipe(cell sim.Cell) {
	tile := m.floor.Tiles[cell]
	m.seen[tile], m.counters[cell] = m.step, sim.Nothing
	switch tile {
	case sim.ChopStation:
		m.chop = sim.Chopper{}
	case sim.Pot, sim.Fryer:
		*m.cooker(tile) = sim.Cooker{}
	case sim.Sink:
		m.washing = false
	}
}

// note records an amount of something on a counter or in a station.
func (m *memory) note(cell sim.Cell, resource sim.Resource, amount uint8) {
	switch tile := m.floor.Tiles[cell]; tile {
	case sim.Counter:
		m.counters[cell] = resource.Item()
	case sim.ChopStation:
		if m.chop.Item = resource.Item(); m.chop.Item == sim.Nothing {
			m.chop = sim.Chopper{Item: sim.Veg + sim.Item(resource-sim.ChopVegProgress), Progress: amount}
		}
	case sim.Pot, sim.Fryer:
		noteCooker(m.cooker(tile), resource, amount)
	case sim.Sink:
		m.washing = true
	}
}

func noteCooker(cooker *sim.Cooker, resource sim.Resource, amount uint8) {
	switch resource {
	case sim.PotTimer, sim.FryerTimer:
		cooker.Phase, cooker.Timer = sim.Cooking, amount
	case sim.PotReadyAge, sim.FryerReadyAge:
		cooker.Phase, cooker.Age = sim.Ready, amount
	case sim.PotBurned, sim.FryerBurned:
		cooker.Phase = sim.Burned
	case sim.ChoppedVeg.Resource(), sim.ChoppedMeat.Resource():
		cooker.Phase, cooker.Item = sim.Loaded, resource.Item()
	}
}

func (m *memory) cooker(station sim.Tile) *sim.Cooker {
	if station == sim.Pot {
		return &m.pot
	}
	return &m.fryer
}

// keepCooking runs down a timer that may be out of sight.
func keepCooking(cooker *sim.Cooker, ticks int) {
	cooker.Timer = uint8(max(0, int(cooker.Timer)-ticks))
}
