// Package intmath is the exact integer arithmetic that the simulations share.
package intmath

import "math"

// Signed is any signed integer type.
type Signed interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64
}

// Abs returns the magnitude of v.
func Abs[T Signed](v T) T { return max(v, -v) }

// Sign returns -1, 0 or 1.
func Sign[T Signed](v T) T { return Clamp(v, -1, 1) }

// Clamp limits v to lo..hi, inclusive.
func Clamp[T Signed](v, lo, hi T) T { return min(max(v, lo), hi) }

// Sqrt returns the floor of the square root of n, for 0 <= n < 2^62.
func Sqrt(n int64) int64 {
	// Above 2^52 the hardware root can round up to the next integer, but never falls short.
	root := int64(math.Sqrt(float64(n)))
	if root*root > n {
		root--
	}
	return root
}
