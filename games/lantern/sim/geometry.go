package sim

import (
	"math"
	"math/bits"

	"cogarena/game/intmath"
)

// Point is a position or an offset. X grows to the right and Y downward.
type Point struct{ X, Y int }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the offset from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times scales p.
func (p Point) Times(n int) Point { return Point{p.X * n, p.Y * n} }

// Dist2 is the squared distance to q.
func (p Point) Dist2(q Point) int { return p.Sub(q).dot(p.Sub(q)) }

// Dist is the distance to q, rounded down.
func (p Point) Dist(q Point) int { return int(intmath.Sqrt(int64(p.Dist2(q)))) }

// Inset moves p to at least margin pixels inside the map's outermost pixels.
func (p Point) Inset(margin int) Point {
	return Point{min(max(p.X, margin), Width-1-margin), min(max(p.Y, margin), Height-1-margin)}
}

// Pair is the form that a point takes in JSON.
func (p Point) Pair() [2]int { return [2]int{p.X, p.Y} }

// At is the inverse of Pair.
func At(pair [2]int) Point { return Point{pair[0], pair[1]} }

func (p Point) dot(q Point) int { return p.X*q.X + p.Y*q.Y }

// across turns one axis into the other.
func (p Point) across() Point { return Point{p.Y, p.X} }

// majorAxis is the axis on which p is longer, x on a tie.
func (p Point) majorAxis() Point {
	if intmath.Abs(p.X) >= intmath.Abs(p.Y) {
		return axisX
	}
	return axisY
}

var axisX, axisY = Point{1, 0}, Point{0, 1}

// Rect covers W by H pixels from its top left corner.
type Rect struct{ X, Y, W, H int }

// Contains reports whether p is one of r's pixels.
func (r Rect) Contains(p Point) bool { return uint(p.X-r.X) < uint(r.W) && uint(p.Y-r.Y) < uint(r.H) }

// Dist2 is the squared distance from p to r's closest pixel.
func (r Rect) Dist2(p Point) int {
	x, y := max(r.X-p.X, p.X-r.X-r.W+1, 0), max(r.Y-p.Y, p.Y-r.Y-r.H+1, 0)
	return x*x + y*y
}

// grown extends r up and left by before, and down and right by after.
func (r Rect) grown(before, after int) Rect {
	return Rect{r.X - before, r.Y - before, r.W + before + after, r.H + before + after}
}

// Angles are in brads: 0 is east, 64 north, 128 west and 192 south.
const (
	FullTurn    = 256
	quarterTurn = FullTurn / 4
	unitLength  = 1024
	slopeSteps  = 2048
)

// headings holds the direction of each angle on screen, unitLength long. No
// entry is near a rounding tie, so every processor builds the same table.
var headings = func() (table [FullTurn]Point) {
	for angle := range table {
		sin, cos := math.Sincos(2 * math.Pi * float64(angle) / FullTurn)
		table[angle] = Point{int(math.Round(unitLength * cos)), -int(math.Round(unitLength * sin))}
	}
	return table
}()

// firstGuess holds the bearing of (slopeSteps-i, -i), which is that of the vectors up to the next entry's, or one less.
var firstGuess = func() (table [slopeSteps + 2]uint8) {
	for i := 1; i <= slopeSteps; i++ {
		table[i] = closestAngle(table[i-1], slopeSteps-i, i)
	}
	table[slopeSteps+1] = table[slopeSteps]
	return table
}()

// closestAngle picks between a guess and the next angle up, for a vector pointing east and north.
func closestAngle(guess uint8, east, north int) uint8 {
	between := headings[guess].Add(headings[guess+1])
	if between.X*north+between.Y*east > 0 {
		guess++
	}
	return guess
}

// Bearing is the angle whose heading best fits an offset. Rounding atan2 gives other answers.
func Bearing(offset Point) uint8 {
	east, north, base := offset.X, -offset.Y, uint8(0)
	switch {
	case east == 0 && north == 0:
		return 0
	case east < 0 && north >= 0:
		east, north, base = north, -east, quarterTurn
	case east < 0:
		east, north, base = -east, -north, 2*quarterTurn
	case north < 0:
		east, north, base = -north, east, 3*quarterTurn
	}
	slope := uint32(north*slopeSteps) / uint32(east+north)
	if guess := firstGuess[slope]; guess != firstGuess[slope+1] {
		return base + closestAngle(guess, east, north)
	}
	return base + firstGuess[slope]
}

const closeRange = 64

// closeBearings holds the Bearing of the offsets within closeRange on both axes, whose quadrant is hard to predict.
var closeBearings = func() (table [2 * closeRange][2 * closeRange]uint8) {
	for y := range table {
		for x := range table[y] {
			table[y][x] = Bearing(Point{x - closeRange, y - closeRange})
		}
	}
	return table
}()

// turnBetween is the shorter turn from one angle to another, in -128..127.
func turnBetween(from, to uint8) int { return int(int8(to - from)) }

// Reaching is the offset of a length in a direction.
func Reaching(angle uint8, length int) Point {
	return Point{headings[angle].X * length / unitLength, headings[angle].Y * length / unitLength}
}

// signBit shifts a number to all ones if it is negative, and otherwise to 0.
const signBit = bits.UintSize - 1
