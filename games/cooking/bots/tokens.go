package bots

import (
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// readGlobals returns where the cook stands, and the tokens that follow the global ones.
func (m *memory) readGlobals(tokens []view.Token) (sim.Cell, []view.Token) {
	x, y := m.floor.Starts[m.slot].X(), m.floor.Starts[m.slot].Y()
	for ; len(tokens) > 0 && tokens[0][0] == view.GlobalLocation; tokens = tokens[1:] {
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

// readCells updates all that is in the window, and returns the tickets shown there.
func (m *memory) readCells(here sim.Cell, tokens []view.Token) (posted sim.Tickets) {
	// A cog's item comes before its id.
	var held sim.Item
	for i := range tokens {
		location, feature, value := tokens[i][0], tokens[i][1], tokens[i][2]
		if location == view.PaddingLocation {
			break
		}
		cell := view.Locate(here, location)
		// Most tokens are counters' tags, which are worth a short cut.
		if feature == view.FeatureTag && m.floor.Tiles[cell] == sim.Counter {
			m.counters[cell] = sim.Nothing
			continue
		}
		resource, counted := view.ResourceOf(feature)
		switch {
		case feature == view.FeatureTag:
			held = sim.Nothing
			m.forget(cell)
		case feature == view.FeatureAgentID && m.floor.isFloor(cell):
			m.recordSighting(&m.cogs[value], cell, held)
		case !counted:
		case resource >= sim.FirstTicket:
			posted |= 1 << (resource - sim.FirstTicket)
		default:
			held = resource.Item()
			m.note(cell, resource, value)
		}
	}
	return posted
}

// forget forgets a station's contents, since only what is there gets a token.
func (m *memory) forget(cell sim.Cell) {
	tile := m.floor.Tiles[cell]
	switch tile {
	case sim.ChopStation:
		m.chop = sim.Chopper{}
	case sim.Pot, sim.Fryer:
		m.stove(tile).forget(m.seen[tile])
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
		m.chop = chopperShowing(resource, amount)
		m.furthestChop = max(m.furthestChop, m.chop.Progress)
	case sim.Pot, sim.Fryer:
		m.stove(tile).note(m.step, resource, amount)
	case sim.Sink:
		m.washing = true
	}
}

func chopperShowing(resource sim.Resource, amount uint8) sim.Chopper {
	switch resource {
	case sim.ChopVegProgress:
		return sim.Chopper{Item: sim.Veg, Progress: amount}
	case sim.ChopMeatProgress:
		return sim.Chopper{Item: sim.Meat, Progress: amount}
	}
	return sim.Chopper{Item: resource.Item()}
}
