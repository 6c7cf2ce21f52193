package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// memory is the kitchen as one cook believes it to be: what is in its window
// now, and everything else as it last saw it.
type memory struct {
	floor *floorplan
	// freight is the floorplan's, unless team-mates have settled in the way.
	freight *freight
	slot    int
	step    int
	cogs    [sim.Seats]cog
	// counters holds what lies on each counter.
	counters   [sim.Cells]sim.Item
	chop       sim.Chopper
	pot, fryer stove
	washing    bool
	board      board
	// seen is the step at which each station was last in the window.
	seen [sim.Tiles]int
}

func newMemory(floor *floorplan, seat Seat) memory {
	m := memory{floor: floor, freight: floor.freight, slot: seat.Slot, board: newBoard(seat.MaxSteps)}
	m.pot.keeps, m.fryer.keeps = never, never
	for slot, start := range floor.Starts {
		m.cogs[slot] = cog{slot: slot, at: start, trust: fullTrust / 2}
	}
	return m
}

func (m *memory) me() *cog { return &m.cogs[m.slot] }

// observe takes in one step's tokens.
func (m *memory) observe(step int, obs *view.Observation) {
	m.pot.keepCooking(step - m.step)
	m.fryer.keepCooking(step - m.step)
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
	if settled := m.matesWho(m.settled); settled != m.freight.around {
		m.freight = m.floor.freight
		if settled != (obstacles{}) {
			m.freight = newFreight(m.floor, settled)
		}
	}
}

// readGlobals returns where the cook stands, and the tokens that follow the global ones.
func (m *memory) readGlobals(tokens []view.Token) (sim.Cell, []view.Token) {
	x, y := m.floor.Starts[m.slot].X(), m.floor.Starts[m.slot].Y()
	for ; tokens[0][0] == view.GlobalLocation; tokens = tokens[1:] {
		switch value := int(tokens[0][2]); tokens[0][1] {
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
	switch tile {
	case sim.Counter:
		m.counters[cell] = sim.Nothing
	case sim.ChopStation:
		m.chop = sim.Chopper{}
	case sim.Pot, sim.Fryer:
		m.stove(tile).wipe(m.seen[tile])
	case sim.Sink:
		m.washing = false
	}
	m.seen[tile] = m.step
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
		m.stove(tile).note(m.step, resource, amount)
	case sim.Sink:
		m.washing = true
	}
}

func (m *memory) stove(station sim.Tile) *stove {
	if station == sim.Pot {
		return &m.pot
	}
	return &m.fryer
}
