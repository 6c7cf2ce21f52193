package view

import "cogarena/games/cooking/sim"

// Sight is one observation in words, for a program that would rather not read tokens.
type Sight struct {
	Step    int    `json:"step"`
	Seat    int    `json:"seat"`
	Kitchen string `json:"layout"`
	// Position is on the map. The cells' places are too.
	Position Point  `json:"position"`
	Carrying string `json:"carrying"`
	// Cells are those in the window that are not bare floor, nearest first. The first is the seat's own cog.
	Cells []SeenCell `json:"cells"`
}

// SeenCell is a cog, a counter or a station.
type SeenCell struct {
	At   Point  `json:"at"`
	Type string `json:"type"`
	// Seat is a cog's.
	Seat  *int           `json:"seat,omitempty"`
	Holds map[string]int `json:"holds"`
}

// SightOf puts into words an observation that Fits the kitchen and the seat.
func SightOf(obs *Observation, kitchen *sim.Kitchen, seat, step int) *Sight {
	sight, from := &Sight{Step: step, Seat: seat, Kitchen: kitchen.Name}, kitchen.Starts[seat]
	for _, token := range obs.Tokens() {
		location, feature, value := token[0], token[1], token[2]
		resource, counted := ResourceOf(feature)
		switch last := len(sight.Cells) - 1; {
		case location == GlobalLocation:
			from += displacement(feature) * sim.Cell(value)
		case feature == FeatureTag:
			at := PointOf(Locate(from, location))
			sight.Cells = append(sight.Cells, SeenCell{At: at, Type: typeOf(TagTiles[value]), Holds: map[string]int{}})
		case feature == FeatureAgentID:
			sight.Cells[last].Seat = new(int(value))
		case counted:
			sight.Cells[last].Holds[resource.String()] = int(value)
			if location == CentreLocation {
				sight.Carrying = resource.String()
			}
		}
	}
	sight.Position = PointOf(from)
	return sight
}

// typeOf names a station as a plan does.
func typeOf(tile sim.Tile) string {
	switch tile {
	case sim.Floor:
		return "cog"
	case sim.Counter:
		return "counter"
	}
	return tile.String()
}
