package view

import "cogarena/games/cooking/sim"

// packed is up to two tokens of one cell, as six little-endian bytes, with the cell itself in place of their location.
// Its top byte counts the bytes in use.
type packed uint64

const (
	// locations has a 1 in the two bytes that hold a location.
	locations = 1 | 1<<24
	sizeShift = 56
)

// An Observer keeps a packed for each cell, by the cell's number. These places follow, for the tokens that move or do
// not fit.
const (
	potPlace = sim.Cells + iota
	fryerPlace
	// emptyPlace has no tokens.
	emptyPlace
	// cogPlaces has two places for each seat.
	cogPlaces
	// boardPlaces has room for the board's longest listing.
	boardPlaces = cogPlaces + 2*sim.Seats
)

var tagOf = func() (tags [sim.Tiles]byte) {
	for tag, tile := range TagTiles {
		tags[tile] = byte(tag)
	}
	return tags
}()

// located is a cell's packed form before any token is added.
func located(cell sim.Cell) packed { return packed(cell) * locations }

func tagged(cell sim.Cell, tile sim.Tile) packed { return located(cell).with(FeatureTag, tagOf[tile]) }

func (p packed) size() uint { return uint(p >> sizeShift) }

// token is a feature and a value, where the first token has them.
func token(feature, value byte) packed { return packed(feature)<<8 | packed(value)<<16 }

func (p packed) with(feature, value byte) packed {
	return p + token(feature, value)<<(8*p.size()%64) + 3<<sizeShift
}

func (p packed) withAmount(resource sim.Resource, amount byte) packed {
	if amount == 0 {
		return p
	}
	return p.with(InventoryFeature(resource), amount)
}

func (p packed) withItem(item sim.Item) packed {
	return p.withAmount(item.Resource(), flag(item != sim.Nothing))
}

// cogTags holds the first tokens of a cog on cell 0, by its item.
var cogTags = func() (all [sim.Items]packed) {
	for item := range sim.Items {
		all[item] = tagged(0, sim.Floor).withItem(item)
	}
	return all
}()

func packCog(cog *sim.Cog, seat int) (first, second packed) {
	at := located(cog.Cell)
	return at | cogTags[cog.Holding], at | token(FeatureGroup, 0) | token(FeatureAgentID, byte(seat))<<24 | 6<<sizeShift
}

// packDisplacement has the global tokens that say how far a cog is from its start tile.
func packDisplacement(start, cell sim.Cell) packed {
	p, dx, dy := located(GlobalLocation), cell.X()-start.X(), cell.Y()-start.Y()
	if dx != 0 {
		p = p.with(FeatureEast+flag(dx < 0), byte(max(dx, -dx)))
	}
	if dy != 0 {
		p = p.with(FeatureNorth+flag(dy > 0), byte(max(dy, -dy)))
	}
	return p
}

func packChopper(cell sim.Cell, chop sim.Chopper) packed {
	p := tagged(cell, sim.ChopStation)
	if chop.Progress == 0 {
		return p.withItem(chop.Item)
	}
	return p.withAmount(sim.ChopVegProgress+sim.Resource(chop.Item-sim.Veg), chop.Progress)
}

// fryerShift is the offset from each of the pot's resources to the fryer's.
const fryerShift = sim.FryerCooking - sim.PotCooking

func packCooker(cell sim.Cell, tile sim.Tile, cooker sim.Cooker) (first, second packed) {
	first, second = tagged(cell, tile), located(cell)
	shift := fryerShift * sim.Resource(flag(tile == sim.Fryer))
	switch cooker.Phase {
	case sim.Cooking:
		return first.withAmount(sim.PotTimer+shift, cooker.Timer), second.withAmount(sim.PotCooking+shift, 1)
	case sim.Ready:
		return first.withAmount(sim.PotReadyAge+shift, cooker.Age), second.withAmount(sim.PotReady+shift, 1)
	case sim.Burned:
		return first.withAmount(sim.PotBurned+shift, 1), second
	}
	return first.withItem(cooker.Item), second
}

// packBoard packs the board's contents, and returns how many places they take.
func packBoard(places []packed, w *sim.World) (count uint8) {
	entries := w.Listing.Entries()
	for i, resource := range entries {
		amount := 1
		if resource < sim.FirstTicket {
			amount = w.Tickets.Of(sim.Recipe(resource - sim.QueueSalad)).Count()
		}
		if i%2 == 0 {
			places[i/2] = located(w.Kitchen.Place[sim.Board])
		}
		places[i/2] = places[i/2].withAmount(resource, byte(amount))
	}
	return uint8(len(entries)+1) / 2
}
