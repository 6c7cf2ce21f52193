package bots

import (
	"math/bits"

	"cogarena/games/cooking/sim"
)

// cellSet has a bit for each cell.
type cellSet [(sim.Cells + 63) / 64]uint64

func (s *cellSet) add(cell sim.Cell) { s[cell/64] |= 1 << (cell % 64) }

// all yields the cells in reading order.
func (s *cellSet) all(yield func(sim.Cell) bool) {
	for word, rest := range s {
		for ; rest != 0; rest &= rest - 1 {
			if !yield(sim.Cell(64*word + bits.TrailingZeros64(rest))) {
				return
			}
		}
	}
}

// split takes out the cells that are also in t, and returns them.
func (s *cellSet) split(t *cellSet) (both cellSet) {
	for word := range s {
		s[word], both[word] = s[word]&^t[word], s[word]&t[word]
	}
	return both
}

// countWithout is the number of cells that are not in t.
func (s *cellSet) countWithout(t *cellSet) (count int) {
	for word := range s {
		count += bits.OnesCount64(s[word] &^ t[word])
	}
	return count
}
