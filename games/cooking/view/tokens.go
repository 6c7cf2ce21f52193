// Package view is what a seat knows: its tokens, its plan, and the briefing that its model gets.
package view

import "cogarena/games/cooking/sim"

// Token is a location, a feature and a value.
type Token = [3]byte

// MaxTokens is the length of every observation.
const MaxTokens = 500

// Observation is what a cog sees at one step: the global tokens, then the cells
// from the nearest outward, then padding. Each cell's tokens start with its tag.
type Observation [MaxTokens]Token

// Tokens is the observation without its padding.
func (o *Observation) Tokens() []Token {
	for i := range o {
		if o[i][0] == PaddingLocation {
			return o[:i]
		}
	}
	return o[:]
}

const (
	// Reach is how many cells the window extends along each axis.
	Reach = 6
	// Window is the side of the square that holds it.
	Window = 2*Reach + 1
	// squaredRadius rounds off its corners.
	squaredRadius = 37
)

// The special locations. Any other is 16*(dy+Reach) + dx+Reach.
const (
	CentreLocation  = Reach*sim.RowStride + Reach
	GlobalLocation  = 254
	PaddingLocation = 255
)

// Sees reports whether a cell is in the window of a cog that stands on from. Nothing blocks sight.
func Sees(from, cell sim.Cell) bool {
	dx, dy := cell.X()-from.X(), cell.Y()-from.Y()
	return dx*dx+dy*dy <= squaredRadius
}

// Locate returns the cell that a token's location means to a cog that stands on from.
func Locate(from sim.Cell, location byte) sim.Cell { return from + sim.Cell(location-CentreLocation) }

// Fits reports whether a seat could have been sent these tokens in a kitchen: it
// stands on floor, and sees only what the map has, where the map has it.
func (o *Observation) Fits(kitchen *sim.Kitchen, seat int) bool {
	from, tagged := kitchen.Starts[seat], -1
	tileAt := func(cell sim.Cell) sim.Tile {
		if cell >= sim.Cells {
			return sim.Outside
		}
		return kitchen.Tiles[cell]
	}
	for _, token := range o.Tokens() {
		location, feature, value := token[0], token[1], token[2]
		resource, counted := ResourceOf(feature)
		fits := int(location) == tagged
		switch {
		case location == GlobalLocation:
			from += displacement(feature) * sim.Cell(value)
			fits = tagged < 0 && (feature != FeatureLastAction || value < byte(sim.Actions)) &&
				tileAt(from) != sim.Outside
		case feature == FeatureTag:
			tagged = int(location)
			fits = int(value) < len(TagTiles) && TagTiles[value] == tileAt(Locate(from, location))
		case feature == FeatureAgentID:
			fits = fits && value < sim.Seats
		case counted:
			fits = fits && resource < sim.FirstTicket+sim.MaxTicketSlots
		}
		if !fits {
			return false
		}
	}
	return tileAt(from) == sim.Floor
}

// The features that come before the inventory.
const (
	FeatureGroup      = 0
	FeatureCompletion = 1
	FeatureLastAction = 2
	FeatureLastReward = 3
	FeatureTag        = 6
	FeatureEast       = 7 // these four say how far the cog is from its start tile, and are left out when 0
	FeatureWest       = 8
	FeatureNorth      = 9
	FeatureSouth      = 10
	FeatureAgentID    = 11
	firstInventory    = 12
)

// InventoryFeature is the feature that carries the amount of a resource.
func InventoryFeature(r sim.Resource) byte { return firstInventory + 2*byte(r) }

// ResourceOf returns the resource that the feature of a cell's token carries, if any.
func ResourceOf(feature byte) (sim.Resource, bool) {
	return sim.Resource(feature-firstInventory) / 2, feature >= firstInventory
}

// MovedFeature is the global feature that says whether the cog changed tile. It is the last, so it depends on the
// board's size.
func MovedFeature(ticketSlots int) byte {
	const featuresPerResource = 4
	return byte(firstInventory + featuresPerResource*(int(sim.FirstTicket)+ticketSlots))
}

// TagTiles gives the tile that each tag stands for. Tag 0 is a cog, which stands on floor.
var TagTiles = [...]sim.Tile{
	sim.Floor, sim.ChopStation, sim.Pot, sim.Fryer, sim.MeatStation, sim.Board,
	sim.PlateStation, sim.Pass, sim.VegStation, sim.Counter, sim.Sink,
}

// Legend is what a player needs to read its tokens.
type Legend struct {
	Width           int       `json:"width"`
	Height          int       `json:"height"`
	Features        []Feature `json:"features"`
	Tags            []string  `json:"tags"`
	GlobalLocation  int       `json:"global_location"`
	PaddingLocation int       `json:"empty_location"`
}

// NewLegend returns the legend for a board of some size.
func NewLegend(ticketSlots int) *Legend {
	return &Legend{Window, Window, featureTable(ticketSlots), tagNames(), GlobalLocation, PaddingLocation}
}

func tagNames() []string {
	names := []string{"type:agent"}
	for _, tile := range TagTiles[1:] {
		names = append(names, "type:"+tile.Object())
	}
	return names
}

// Feature is a row of the table that a player is sent.
type Feature struct {
	ID            int     `json:"id"`
	Name          string  `json:"name"`
	Normalization float64 `json:"normalization"`
}

// featureTable lists the features by id. Most are never sent, but they fix the ids of the others.
func featureTable(ticketSlots int) []Feature {
	var features []Feature
	add := func(normalization float64, names ...string) {
		for _, name := range names {
			features = append(features, Feature{len(features), name, normalization})
		}
	}
	add(10, "agent:group")
	add(255, "episode_completion_pct")
	add(10, "last_action")
	add(100, "last_reward", "goal")
	add(255, "vibe")
	add(10, "tag")
	add(255, "lp:east", "lp:west", "lp:north", "lp:south", "agent_id")
	resources := sim.FirstTicket + sim.Resource(ticketSlots)
	for r := range resources {
		add(256, "inv:"+r.String(), "inv:"+r.String()+":p1")
	}
	for _, prefix := range []string{"protocol_input:", "protocol_output:"} {
		for r := range resources {
			add(100, prefix+r.String())
		}
	}
	add(1, "last_action_move")
	return features
}
