package bots

import (
	"math/bits"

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
	m.forgetWindow(here)
	var room [maxDetails]uint16
	// A cog's item comes just before its id.
	var held sim.Item
	var heldAt sim.Cell
	for _, i := range details(tokens, &room) {
		token := &tokens[i]
		cell, value := view.Locate(here, token[0]), token[2]
		resource, counted := view.ResourceOf(token[1])
		switch {
		case !counted:
			if heldAt != cell {
				held = sim.Nothing
			}
			if m.floor.isFloor(cell) {
				m.recordSighting(&m.cogs[value], cell, held)
			}
		case resource >= sim.FirstTicket:
			posted |= 1 << (resource - sim.FirstTicket)
		default:
			held, heldAt = resource.Item(), cell
			m.note(cell, resource, value)
		}
	}
	return posted
}

// maxDetails is more than the items, ids and amounts that any kitchen can show.
const maxDetails = 128

// details finds the tokens with a cog's id or an amount. The rest are mostly bare tags, which tell only what the map
// does, in no order that a branch could predict.
func details(tokens []view.Token, room *[maxDetails]uint16) (indices []uint16) {
	var count uint
	for i := 0; i < len(tokens) && tokens[i][0] != view.PaddingLocation; i++ {
		room[count%maxDetails] = uint16(i)
		count += (uint(tokens[i][1]) + 256 - view.FeatureAgentID) / 256 // 1 from FeatureAgentID up
	}
	return room[:count%maxDetails]
}

// forgetWindow empties the counters and stations in sight, since only what is there gets a token.
func (m *memory) forgetWindow(here sim.Cell) {
	inSight := m.stocked.split(&m.floor.cellsInSight[here])
	for cell := range inSight.all {
		m.counters[cell] = sim.Nothing
	}
	for rest := m.floor.stationsInSight[here]; rest != 0; rest &= rest - 1 {
		m.forget(sim.Tile(bits.TrailingZeros16(uint16(rest))))
	}
}

// forget forgets a station's contents.
func (m *memory) forget(tile sim.Tile) {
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
		if item := resource.Item(); item != sim.Nothing {
			m.counters[cell] = item
			m.stocked.add(cell)
		}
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
