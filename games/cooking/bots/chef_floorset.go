package bots

import (
	"math/bits"

	"cogarena/games/cooking/sim"
)

// floorSet is a set of floor cells, which all come within the first 128. Unlike a [cellSet] it fits in two registers,
// and finding paths is mostly passing these about.
type floorSet struct{ low, high uint64 }

// only is the set of one cell. A shift past a word's end gives 0, and below 64 the subtraction wraps round.
func only(cell sim.Cell) floorSet { return floorSet{1 << cell, 1 << (cell - 64)} }

func (s floorSet) isEmpty() bool             { return s.low|s.high == 0 }
func (s floorSet) has(cell sim.Cell) bool    { return !s.and(only(cell)).isEmpty() }
func (s floorSet) or(t floorSet) floorSet    { return floorSet{s.low | t.low, s.high | t.high} }
func (s floorSet) and(t floorSet) floorSet   { return floorSet{s.low & t.low, s.high & t.high} }
func (s floorSet) minus(t floorSet) floorSet { return floorSet{s.low &^ t.low, s.high &^ t.high} }

// later and earlier move every cell by n places in reading order.
func (s floorSet) later(n uint) floorSet   { return floorSet{s.low << n, s.high<<n | s.low>>(64-n)} }
func (s floorSet) earlier(n uint) floorSet { return floorSet{s.low>>n | s.high<<(64-n), s.high >> n} }

// first is the first cell of a set that is not empty.
func (s floorSet) first() sim.Cell {
	if s.low != 0 {
		return sim.Cell(bits.TrailingZeros64(s.low))
	}
	return sim.Cell(64 + bits.TrailingZeros64(s.high))
}

// exits holds, for each move, the cells from which it may be made.
type exits [sim.Actions]floorSet

// spread returns the cells on which a cog could be one tick after it was on one of a set.
func (e *exits) spread(s floorSet) floorSet {
	return s.or(s.and(e[sim.North]).earlier(sim.RowStride)).or(s.and(e[sim.South]).later(sim.RowStride)).
		or(s.and(e[sim.West]).earlier(1)).or(s.and(e[sim.East]).later(1))
}
