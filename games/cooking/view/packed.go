package view

import (
	"cmp"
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

func tagged(cell sim.Cell, tile sim.Tile) packed {
	return packed{uint64(cell)*lowLocations | FeatureTag<<8 | uint64(tagOf[tile])<<16, uint32(cell) * highLocations, 3}
}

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

// fryerShift leads from each of the pot's resources to the fryer's.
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

// rankSet is a set of the window's 121 cells, by their rank in the order of an observation.
type rankSet [2]uint64

// rankOffsets leads from a cog's cell to the cell of each rank. rankBits holds
// the set of just one cell, by rankIndex; it is empty outside the window.
var rankOffsets, rankBits = func() (offsets [2][64]sim.Cell, sets [1024]rankSet) {
	centre := sim.At(Reach, Reach)
	var window []sim.Cell
	for cell := range sim.At(0, Window) {
		if Sees(centre, cell) {
			window = append(window, cell)
		}
	}
	steps := func(c sim.Cell) int { return max(c.X()-Reach, Reach-c.X()) + max(c.Y()-Reach, Reach-c.Y()) }
	slices.SortStableFunc(window, func(a, b sim.Cell) int { return cmp.Compare(steps(a), steps(b)) })
	for rank, cell := range window {
		offsets[rank/64][rank%64] = cell - centre
		sets[rankIndex(centre, cell)][rank/64] = 1 << (rank % 64)
	}
	return offsets, sets
}()

// rankIndex numbers the offsets between cells, with rows wide enough that no two share a number.
func rankIndex(from, cell sim.Cell) uint {
	spread := func(c sim.Cell) uint { return uint(c) + uint(c&^(sim.RowStride-1)) }
	return (spread(cell) - spread(from)) % 1024
}

func (s *rankSet) add(from, cell sim.Cell) {
	bit := &rankBits[rankIndex(from, cell)]
	s[0], s[1] = s[0]|bit[0], s[1]|bit[1]
}

// ranksUpTo is the set of a cell in the window and all that come before it.
func ranksUpTo(from, cell sim.Cell) rankSet {
	bit := &rankBits[rankIndex(from, cell)]
	if bit[0] != 0 {
		return rankSet{bit[0]<<1 - 1, 0}
	}
	return rankSet{^uint64(0), bit[1]<<1 - 1}
}

// windows holds, by kitchen and floor cell, the counters and stations in sight.
var windows = sync.OnceValue(func() [][sim.Cells]rankSet {
	all := make([][sim.Cells]rankSet, len(sim.Kitchens))
	for i, kitchen := range sim.Kitchens {
		for from := range sim.Cell(sim.Cells) {
			for cell := sim.Cell(0); cell < sim.Cells && kitchen.Tiles[from] == sim.Floor; cell++ {
				if kitchen.Tiles[cell] > sim.Floor {
					all[i][from].add(from, cell)
				}
			}
		}
	}
	return all
})
