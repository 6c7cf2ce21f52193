package sim

import "cogarena/game/intmath"

// Angles start at east and grow counter-clockwise as seen on screen.
const (
	// Brads is a full turn in the unit of Bearing.
	Brads = 256
	// Headings is a full turn in the unit of Body.Heading.
	Headings = 4096

	headingsPerBrad = Headings / Brads
	quarterTurn     = Brads / 4
)

// sine is One times the sine of each brad, rounded to nearest.
var sine = [Brads]int16{
	0, 101, 201, 301, 401, 501, 601, 700, 799, 897, 995, 1092, 1189, 1285, 1380, 1474,
	1567, 1660, 1751, 1842, 1931, 2019, 2106, 2191, 2276, 2359, 2440, 2520, 2598, 2675, 2751, 2824,
	2896, 2967, 3035, 3102, 3166, 3229, 3290, 3349, 3406, 3461, 3513, 3564, 3612, 3659, 3703, 3745,
	3784, 3822, 3857, 3889, 3920, 3948, 3973, 3996, 4017, 4036, 4052, 4065, 4076, 4085, 4091, 4095,
	4096, 4095, 4091, 4085, 4076, 4065, 4052, 4036, 4017, 3996, 3973, 3948, 3920, 3889, 3857, 3822,
	3784, 3745, 3703, 3659, 3612, 3564, 3513, 3461, 3406, 3349, 3290, 3229, 3166, 3102, 3035, 2967,
	2896, 2824, 2751, 2675, 2598, 2520, 2440, 2359, 2276, 2191, 2106, 2019, 1931, 1842, 1751, 1660,
	1567, 1474, 1380, 1285, 1189, 1092, 995, 897, 799, 700, 601, 501, 401, 301, 201, 101,
	0, -101, -201, -301, -401, -501, -601, -700, -799, -897, -995, -1092, -1189, -1285, -1380, -1474,
	-1567, -1660, -1751, -1842, -1931, -2019, -2106, -2191, -2276, -2359, -2440, -2520, -2598, -2675, -2751, -2824,
	-2896, -2967, -3035, -3102, -3166, -3229, -3290, -3349, -3406, -3461, -3513, -3564, -3612, -3659, -3703, -3745,
	-3784, -3822, -3857, -3889, -3920, -3948, -3973, -3996, -4017, -4036, -4052, -4065, -4076, -4085, -4091, -4095,
	-4096, -4095, -4091, -4085, -4076, -4065, -4052, -4036, -4017, -3996, -3973, -3948, -3920, -3889, -3857, -3822,
	-3784, -3745, -3703, -3659, -3612, -3564, -3513, -3461, -3406, -3349, -3290, -3229, -3166, -3102, -3035, -2967,
	-2896, -2824, -2751, -2675, -2598, -2520, -2440, -2359, -2276, -2191, -2106, -2019, -1931, -1842, -1751, -1660,
	-1567, -1474, -1380, -1285, -1189, -1092, -995, -897, -799, -700, -601, -501, -401, -301, -201, -101,
}

func interpolate(brad uint8, fraction int64) int64 {
	from := int64(sine[brad])
	return from + (int64(sine[brad+1])-from)*fraction/headingsPerBrad
}

// Dir is the direction of a heading.
func Dir(heading int64) Vec {
	brad, fraction := uint8(uint64(heading)/headingsPerBrad), heading&(headingsPerBrad-1)
	return Vec{interpolate(brad+quarterTurn, fraction), -interpolate(brad, fraction)}
}

// Bearing is the brad that is nearest to the direction of v, and 0 for the zero vector.
func Bearing(v Vec) int64 {
	if v == (Vec{}) {
		return 0
	}
	x, y := intmath.Abs(v.X), intmath.Abs(v.Y)
	long, short := max(x, y), min(x, y)
	shortfall := func(brad int64) int64 { return short*int64(sine[brad+quarterTurn]) - long*int64(sine[brad]) }

	const octant = Brads / 8
	// An angle in the first octant is at least in proportion to its slope.
	brad := max(0, octant*short/long-1)
	for brad < octant && shortfall(brad+1) >= 0 {
		brad++
	}
	if brad < octant && -shortfall(brad+1) < shortfall(brad) {
		brad++
	}
	if y > x {
		brad = quarterTurn - brad
	}
	if v.X < 0 {
		brad = Brads/2 - brad
	}
	if v.Y > 0 {
		brad = -brad
	}
	return brad & (Brads - 1)
}
