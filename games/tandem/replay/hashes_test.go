package replay

import (
	"testing"

	"pgregory.net/rapid"

	"cogarena/games/tandem/sim"
)

func TestAHashListKeepsEachTickAcrossGaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var list hashList
		var want []sim.TickHash
		tick := 0
		for _, stride := range rapid.SliceOf(rapid.SampledFrom([]int{1, 1, 1, 4})).Draw(t, "strides") {
			tick += stride
			want = append(want, sim.TickHash{Tick: tick, Hash: uint64(7 * tick)})
			list.add(want[len(want)-1])
		}
		for i := range max(len(want), list.count()) {
			if list.at(i) != want[i] {
				t.Fatalf("hash %d is %v, want %v", i, list.at(i), want[i])
			}
		}
	})
}
