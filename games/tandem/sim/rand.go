package sim

import (
	"math"
	"math/bits"
)

// generator is xoroshiro128+ with its original constants. Only the course is random.
type generator struct{ a, b uint64 }

func newGenerator(seed int64) *generator {
	if seed == 0 {
		seed = math.MaxInt32
	}
	g := &generator{uint64(seed >> 16), uint64(seed & 0xffff)}
	g.jump()
	g.next()
	return g
}

func (g *generator) next() uint64 {
	out, mixed := g.a+g.b, g.a^g.b
	g.a, g.b = bits.RotateLeft64(g.a, 55)^mixed^mixed<<14, bits.RotateLeft64(mixed, 36)
	return out
}

func (g *generator) jump() {
	var sum generator
	for _, word := range [...]uint64{0xbeac0467eba5facb, 0xd86b048b86aa9922} {
		for bit := range 64 {
			if word>>bit&1 != 0 {
				sum.a, sum.b = sum.a^g.a, sum.b^g.b
			}
			g.next()
		}
	}
	*g = sum
}

// draw returns a number from 0 to n inclusive.
func (g *generator) draw(n int64) int64 {
	const maxRedraws = 21
	x := g.next()
	for redraws := 0; redraws < maxRedraws && x > math.MaxUint64-math.MaxUint64%uint64(n); redraws++ {
		x = g.next()
	}
	return int64(x % uint64(n+1))
}
