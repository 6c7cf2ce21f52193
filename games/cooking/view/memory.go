package view

import "cogarena/games/cooking/sim"

// never is the step on which something unseen was last seen.
const never = -1

// Memory is what a seat has gathered from its own tokens: everything as it was when last in the window.
type Memory struct {
	kitchen *sim.Kitchen
	seat    int
	step    int

	scene     sim.Scene
	counters  [sim.Cells]sim.Item
	cogSeen   [sim.Seats]int
	placeSeen [sim.Tiles]int
}

// NewMemory returns the memory of a seat that has seen nothing.
func NewMemory(kitchen *sim.Kitchen, seat int) *Memory {
	m := &Memory{kitchen: kitchen, seat: seat, cogSeen: [sim.Seats]int{never, never, never, never}}
	for tile := range m.placeSeen {
		m.placeSeen[tile] = never
	}
	return m
}

// Update takes in the seat's observation of a step.
func (m *Memory) Update(step int, obs *Observation) {
	m.step = step
	from := m.kitchen.Starts[m.seat]
	var cell sim.Cell
	var tile sim.Tile
	var held sim.Item
	for _, token := range obs.Tokens() {
		location, feature, value := token[0], token[1], token[2]
		resource, counted := ResourceOf(feature)
		switch {
		case location == GlobalLocation:
			from += displacement(feature) * sim.Cell(value)
		case feature == FeatureTag:
			cell, tile, held = Locate(from, location), TagTiles[value], sim.Nothing
			m.forget(cell, tile)
		case feature == FeatureAgentID:
			m.scene.Cogs[value], m.cogSeen[value] = sim.Cog{Cell: cell, Holding: held}, step
		case counted && tile == sim.Floor:
			held = resource.Item()
		case counted:
			m.note(cell, tile, resource, value)
		}
	}
}

// displacement is the step away from the start tile that a global feature counts, if any.
func displacement(feature byte) sim.Cell {
	moves := [...]sim.Action{
		FeatureEast: sim.East, FeatureWest: sim.West, FeatureNorth: sim.North, FeatureSouth: sim.South,
	}
	if int(feature) >= len(moves) {
		return 0
	}
	return sim.Cell(0).Toward(moves[feature])
}

// forget empties an object when its tag is read. The tokens that follow fill it again.
func (m *Memory) forget(cell sim.Cell, tile sim.Tile) {
	m.placeSeen[tile], m.counters[cell] = m.step, sim.Nothing
	switch tile {
	case sim.ChopStation:
		m.scene.Chop = sim.Chopper{}
	case sim.Pot:
		m.scene.Pot = sim.Cooker{}
	case sim.Fryer:
		m.scene.Fryer = sim.Cooker{}
	case sim.Sink:
		m.scene.Wash = 0
	case sim.Board:
		m.scene.Tickets = 0
	}
}

func (m *Memory) note(cell sim.Cell, tile sim.Tile, resource sim.Resource, amount byte) {
	switch item := resource.Item(); {
	case tile == sim.Counter:
		m.counters[cell] = item
	case tile == sim.ChopStation && item != sim.Nothing:
		m.scene.Chop.Item = item
	case tile == sim.ChopStation:
		m.scene.Chop = sim.Chopper{Item: sim.Veg + sim.Item(resource-sim.ChopVegProgress), Progress: amount}
	case tile == sim.Pot:
		noteCooker(&m.scene.Pot, resource, amount)
	case tile == sim.Fryer:
		noteCooker(&m.scene.Fryer, resource-fryerShift, amount)
	case tile == sim.Sink:
		m.scene.Wash = amount
	case resource >= sim.FirstTicket:
		m.scene.Tickets |= 1 << (resource - sim.FirstTicket)
	}
}

func noteCooker(cooker *sim.Cooker, resource sim.Resource, amount byte) {
	switch {
	case resource == sim.PotTimer:
		*cooker = sim.Cooker{Phase: sim.Cooking, Timer: amount}
	case resource == sim.PotReadyAge:
		*cooker = sim.Cooker{Phase: sim.Ready, Age: amount}
	case resource == sim.PotBurned:
		*cooker = sim.Cooker{Phase: sim.Burned}
	case resource.Item() != sim.Nothing:
		*cooker = sim.Cooker{Phase: sim.Loaded, Item: resource.Item()}
	}
}
