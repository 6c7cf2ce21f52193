package view

import (
	"slices"
	"sync"

	"cogarena/games/cooking/sim"
)

// packed is up to four tokens of one cell, as twelve little-endian bytes.
type packed struct {
	low  uint64
	high uint32
	size uint32 // the bytes in use
}

// The bytes of a packed that hold a location: 0, 3 and 6, then 9.
const (
	lowLocations  = 1 | 1<<24 | 1<<48
	highLocations = 1 << 8
)

var tagOf = func() (tags [sim.Tiles]byte) {
	for tag, tile := range TagTiles {
		tags[tile] = byte(tag)
	}
	return tags
}()

// located is a cell's packed form before any token is added.
func located(cell sim.Cell) packed {
	return packed{low: uint64(cell) * lowLocations, high: uint32(cell) * highLocations}
}

func tagged(cell sim.Cell, tile sim.Tile) packed { return located(cell).with(FeatureTag, tagOf[tile]) }

func (p packed) with(feature, value byte) packed {
	const lowBits = 64
	pair, at := uint64(feature)|uint64(value)<<8, 8*(p.size+1)
	// The third token straddles the two words. A shift that is out of range gives 0.
	return packed{p.low | pair<<at, p.high | uint32(pair>>(lowBits-at)|pair<<(at-lowBits)), p.size + 3}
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

// cogTokens holds a cog's tokens on cell 0, by seat and item.
var cogTokens = func() (all [sim.Seats][sim.Items]packed) {
	for seat := range all {
		for item := range sim.Items {
			all[seat][item] = tagged(0, sim.Floor).withItem(item).with(FeatureGroup, 0).with(FeatureAgentID, byte(seat))
		}
	}
	return all
}()

func packCog(cog *sim.Cog, seat int) packed {
	p := cogTokens[seat][cog.Holding]
	return packed{p.low | uint64(cog.Cell)*lowLocations, p.high | uint32(cog.Cell)*highLocations, p.size}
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

func packCooker(cell sim.Cell, tile sim.Tile, cooker sim.Cooker) packed {
	p, shift := tagged(cell, tile), fryerShift*sim.Resource(flag(tile == sim.Fryer))
	switch cooker.Phase {
	case sim.Cooking:
		return p.withAmount(sim.PotTimer+shift, cooker.Timer).withAmount(sim.PotCooking+shift, 1)
	case sim.Ready:
		return p.withAmount(sim.PotReadyAge+shift, cooker.Age).withAmount(sim.PotReady+shift, 1)
	case sim.Burned:
		return p.withAmount(sim.PotBurned+shift, 1)
	}
	return p.withItem(cooker.Item)
}

// The board's contents are too long for one packed, so they go in runs of their own, kept after the last cell.
const (
	tokensPerRun = 4
	boardRuns    = (sim.MaxTicketSlots + int(sim.Recipes) + tokensPerRun - 1) / tokensPerRun
)

func packBoard(runs []packed, w *sim.World) {
	for i := range runs {
		runs[i] = located(w.Kitchen.Place[sim.Board])
	}
	for i, resource := range w.Listing.Entries() {
		amount := 1
		if resource < sim.FirstTicket {
			amount = w.Tickets.Of(sim.Recipe(resource - sim.QueueSalad)).Count()
		}
		runs[i/tokensPerRun] = runs[i/tokensPerRun].withAmount(resource, byte(amount))
	}
}

// window lists the cells of the map that are in sight of a tile, in the order of an observation, with the board's runs
// after the board.
type window []sim.Cell

// windows gives, for each kitchen, the window of each floor cell.
var windows = func() (all []func() *[sim.Cells]window) {
	for _, kitchen := range sim.Kitchens {
		all = append(all, sync.OnceValue(func() *[sim.Cells]window { return newWindows(kitchen) }))
	}
	return all
}()

func newWindows(kitchen *sim.Kitchen) *[sim.Cells]window {
	all := new([sim.Cells]window)
	for from := range sim.Cell(sim.Cells) {
		var cells []sim.Cell
		for cell, tile := range kitchen.Tiles {
			if kitchen.Tiles[from] == sim.Floor && tile != sim.Outside && Sees(from, sim.Cell(cell)) {
				cells = append(cells, sim.Cell(cell))
			}
		}
		slices.SortStableFunc(cells, func(a, b sim.Cell) int { return from.Distance(a) - from.Distance(b) })
		board := slices.Index(cells, kitchen.Place[sim.Board])
		for run := 0; run < boardRuns && board >= 0; run++ {
			cells = slices.Insert(cells, board+1+run, sim.Cell(sim.Cells+run))
		}
		all[from] = cells
	}
	return all
}
