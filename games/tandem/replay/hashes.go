package replay

import (
	"slices"

	"cogarena/games/tandem/sim"
)

// hashList holds the hashes of the states that steps have left, in the order of their ticks.
type hashList struct {
	values []uint64
	// ticks holds each one's tick. It is nil while no tick lacks a hash, which halves the memory of a usual recording.
	ticks []int
}

func (l *hashList) count() int { return len(l.values) }

func (l *hashList) at(i int) sim.TickHash {
	if l.ticks == nil {
		return sim.TickHash{Tick: i + 1, Hash: l.values[i]}
	}
	return sim.TickHash{Tick: l.ticks[i], Hash: l.values[i]}
}

func (l *hashList) add(hash sim.TickHash) {
	if l.ticks != nil || hash.Tick != len(l.values)+1 {
		for len(l.ticks) < len(l.values) {
			l.ticks = append(l.ticks, len(l.ticks)+1)
		}
		l.ticks = append(l.ticks, hash.Tick)
	}
	l.values = append(l.values, hash.Hash)
}

func (l *hashList) clipped() hashList { return hashList{slices.Clip(l.values), slices.Clip(l.ticks)} }
