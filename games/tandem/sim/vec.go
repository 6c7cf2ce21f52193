// Package sim holds Tandem's rules: the warehouse, the couch's physics, damage,
// grip, progress and the score.
//
// Everything is integer arithmetic in which each division truncates by itself,
// so the order of operations is part of the rules. Positions are micrometres
// with y downward, velocities micrometres a tick, and forces millinewtons.
package sim

import "cogarena/game/intmath"

// One is the length of a direction.
const One = 4096

// Vec is a position, a velocity, a force or a direction.
type Vec struct{ X, Y int64 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// increase adds w to v in place, which takes fewer instructions than assigning a sum.
func (v *Vec) increase(w Vec) {
	v.X += w.X
	v.Y += w.Y
}

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale multiplies each component by num and then divides it by den.
func (v Vec) Scale(num, den int64) Vec { return Vec{v.X * num / den, v.Y * num / den} }

// Times stretches the direction v to the given length.
func (v Vec) Times(length int64) Vec { return v.Scale(length, One) }

// Dot is the plain dot product.
func (v Vec) Dot(w Vec) int64 { return v.X*w.X + v.Y*w.Y }

// Along is the part of v that lies in a direction.
func (v Vec) Along(direction Vec) int64 { return v.Dot(direction) / One }

// FlipY converts between the world, where y points down, and orders, where it points up.
func (v Vec) FlipY() Vec { return Vec{v.X, -v.Y} }

// Len is the length, rounded down.
func (v Vec) Len() int64 { return intmath.Sqrt(v.Dot(v)) }

// Unit is the direction of v; that of the zero vector is east.
func (v Vec) Unit() Vec {
	if v == (Vec{}) {
		return Vec{One, 0}
	}
	return v.Scale(One, v.Len())
}

// Longer reports whether Len exceeds length, without taking a root.
func (v Vec) Longer(length int64) bool { return v.Dot(v) >= (length+1)*(length+1) }

// Limit shortens v to at most the given length.
func (v Vec) Limit(length int64) Vec {
	if v.X*v.X+v.Y*v.Y <= length*length {
		return v
	}
	return v.resize(length)
}

// resize is kept out of line so that Limit, which seldom needs it, is inlined.
//
//go:noinline
func (v Vec) resize(length int64) Vec { return v.Scale(length, v.Len()) }

// polar splits v into its direction and its length. Most contacts are with the face of a wall, and need no root.
func (v Vec) polar() (direction Vec, length int64) {
	if v.X == 0 || v.Y == 0 {
		return Vec{One * intmath.Sign(v.X), One * intmath.Sign(v.Y)}, intmath.Abs(v.X + v.Y)
	}
	length = v.Len()
	return v.Scale(One, length), length
}

func (v Vec) min(w Vec) Vec { return Vec{min(v.X, w.X), min(v.Y, w.Y)} }

func (v Vec) max(w Vec) Vec { return Vec{max(v.X, w.X), max(v.Y, w.Y)} }

func (v Vec) abs() Vec { return Vec{intmath.Abs(v.X), intmath.Abs(v.Y)} }

// Rect is an upright rectangle that includes its edges.
type Rect struct{ Min, Max Vec }

// Nearest is the point of r that is closest to p.
func (r Rect) Nearest(p Vec) Vec {
	return Vec{min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y)}
}

// away leads to p from the point of r that is closest to it.
func (r Rect) away(p Vec) Vec { return p.Sub(r.Nearest(p)) }

// Contains reports whether p is in or on r.
func (r Rect) Contains(p Vec) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Centre is the middle of r.
func (r Rect) Centre() Vec { return r.Min.Add(r.Max).Scale(1, 2) }

// Square is the rectangle that reaches half to each side of a centre.
func Square(centre Vec, half int64) Rect {
	return Rect{centre.Sub(Vec{half, half}), centre.Add(Vec{half, half})}
}
