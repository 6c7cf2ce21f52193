package sim

import "math/bits"

const (
	pcgMultiplier = 6364136223846793005
	// The increment is even, unlike the usual constant; recorded matches depend on it.
	pcgIncrement = 1442695040888963408
)

// Rand is the state of a PCG32 generator.
type Rand uint64

// NewRand seeds a generator.
func NewRand(seed int64) Rand { return (pcgIncrement+Rand(seed))*pcgMultiplier + pcgIncrement }

// Next draws 32 bits.
func (r *Rand) Next() uint32 {
	state := *r
	*r = state*pcgMultiplier + pcgIncrement
	return bits.RotateLeft32(uint32((state>>18^state)>>27), -int(state>>59))
}

// Below draws a number in 0..n-1.
func (r *Rand) Below(n int) int { return int(r.Next() % uint32(n)) }
