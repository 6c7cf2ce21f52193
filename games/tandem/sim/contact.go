package sim

import (
	"math/bits"

	"cogarena/game/intmath"
)

const (
	// MaxWalls is the most walls that Obstacles can hold; no course comes near it.
	MaxWalls = 128

	// The index cuts the world into strips about half a metre wide.
	stripShift = 19
	// lookAhead is how far beyond a strip its walls are listed.
	lookAhead = 1_600_000

	// roundingSlack covers the discs that truncation moves further than the handles.
	roundingSlack = 16

	stiffness   = 200
	damping     = 29
	maxPressure = 40_000_000
	// Friction is this many 1024ths of the pressure, but never more than viscosity times the sliding speed.
	friction, viscosity = 354, 200
)

// wallSet has a bit for each wall.
type wallSet [MaxWalls / 64]uint64

// Obstacles finds the walls near a point: those that its column and its row both list.
type Obstacles struct {
	walls   []Wall
	poses   *[Headings]pose // at hand, since every substep needs it
	columns [WorldWidth>>stripShift + 1]wallSet
	rows    [WorldHeight>>stripShift + 1]wallSet
}

// NewObstacles indexes up to MaxWalls walls, which must not change afterwards.
func NewObstacles(walls []Wall) *Obstacles {
	o := &Obstacles{walls: walls, poses: poses()}
	for i, wall := range walls {
		list(o.columns[:], i, wall.Min.X, wall.Max.X)
		list(o.rows[:], i, wall.Min.Y, wall.Max.Y)
	}
	return o
}

func list(strips []wallSet, wall int, from, to int64) {
	for i := strip(strips, from-lookAhead); i <= strip(strips, to+lookAhead); i++ {
		strips[i][wall/64] |= 1 << (wall % 64)
	}
}

func strip(strips []wallSet, at int64) int64 {
	return intmath.Clamp(at>>stripShift, 0, int64(len(strips))-1)
}

// Contacts is what the body touched during one tick.
type Contacts struct {
	// Count adds up the contacts of all substeps.
	Count int
	// Touched has a bit for each disc that had one.
	Touched uint8
	// Blows is valid for the discs in Touched.
	Blows [Discs]Blow
}

// Blow is the worst that one disc met during a tick.
type Blow struct {
	// Approach and Sliding are its top speeds into and along a wall, in millimetres a second.
	Approach, Sliding int64
	// At is the disc's centre at its last contact.
	At Vec
}

// MillimetresPerSecond converts a speed.
func MillimetresPerSecond(speed int64) int64 { return TicksPerSecond * speed / 1000 }

// collide sums the walls' forces on the discs that may have reached one, and
// works out how long each of them can now go unchecked.
func (b *Body) collide(o *Obstacles, axis Vec, contacts *Contacts) (force Vec, moment int64) {
	var due uint8
	for disc := range &b.clearUntil {
		left := b.clearUntil[disc].Sub(b.odometer)
		due |= uint8(bit(min(left.X, left.Y) <= 0)) << disc
	}
	for ; due != 0; due &= due - 1 {
		disc := bits.TrailingZeros8(due)
		offset := axis.Times(discOffsets[disc])
		push, clearance := b.probe(o, disc, offset, contacts)
		force, moment = force.Add(push), moment+torque(offset, push)
		b.clearUntil[disc] = b.odometer.Add(clearance).Sub(Vec{roundingSlack, roundingSlack})
	}
	first := b.clearUntil[0]
	for _, until := range b.clearUntil[1:] {
		first = Vec{min(first.X, until.X), min(first.Y, until.Y)}
	}
	b.firstDue = first
	return force, moment
}

// probe returns the walls' force on a disc, and how far it may move along both axes at once without meeting one.
func (b *Body) probe(o *Obstacles, disc int, offset Vec, contacts *Contacts) (force, clearance Vec) {
	centre, radius := b.Pos.Add(offset), Radius(disc)
	column, row := &o.columns[strip(o.columns[:], centre.X)], &o.rows[strip(o.rows[:], centre.Y)]
	free := Vec{lookAhead, lookAhead}
	for word := range column {
		for near := column[word] & row[word]; near != 0; near &= near - 1 {
			wall := &o.walls[64*word+bits.TrailingZeros64(near)].Rect
			gap := Vec{max(wall.Min.X-centre.X, centre.X-wall.Max.X, 0), max(wall.Min.Y-centre.Y, centre.Y-wall.Max.Y, 0)}
			switch {
			case gap.X >= radius && gap.X >= gap.Y:
				free.X = min(free.X, gap.X)
			case gap.Y >= radius:
				free.Y = min(free.Y, gap.Y)
			case gap.Dot(gap) >= radius*radius:
				// Off a corner, the two axes share what room there is.
				shared := radius + (gap.Len()-radius)*2/3
				free = Vec{min(free.X, shared), min(free.Y, shared)}
			default:
				free = Vec{}
				force = force.Add(b.touch(wall, disc, offset, contacts))
			}
		}
	}
	return force, free.Sub(Vec{radius, radius})
}

func (b *Body) touch(wall *Rect, disc int, offset Vec, contacts *Contacts) Vec {
	centre := b.Pos.Add(offset)
	normal, distance := separation(wall, centre)
	force, blow := resist(b.Vel.Add(sweep(b.Spin, offset)), normal, Radius(disc)-distance)
	blow.At = centre
	contacts.note(disc, blow)
	return force
}

// separation is the way out of a wall, and the distance from it: negative for a centre inside.
func separation(wall *Rect, centre Vec) (normal Vec, distance int64) {
	if away := centre.Sub(wall.Nearest(centre)); away != (Vec{}) {
		return away.polar()
	}
	low, high := wall.Min.Sub(centre), centre.Sub(wall.Max)
	distance = max(low.X, high.X, low.Y, high.Y)
	switch distance {
	case low.X:
		return Vec{-One, 0}, distance
	case high.X:
		return Vec{One, 0}, distance
	case low.Y:
		return Vec{0, -One}, distance
	}
	return Vec{0, One}, distance
}

// resist is a wall's force on a disc that has sunk into it: a damped spring, with friction.
func resist(vel, normal Vec, depth int64) (Vec, Blow) {
	outward := vel.Along(normal)
	approach, slide := max(0, -outward), vel.Sub(normal.Times(outward))
	direction, sliding := slide.polar()
	pressure := min(stiffness*depth+damping*approach, maxPressure)
	force := normal.Times(pressure).Sub(direction.Times(min(friction*pressure/1024, viscosity*sliding)))
	return force, Blow{Approach: MillimetresPerSecond(approach), Sliding: MillimetresPerSecond(sliding)}
}

func (c *Contacts) note(disc int, blow Blow) {
	if c.Touched>>disc&1 != 0 {
		blow.Approach, blow.Sliding = max(blow.Approach, c.Blows[disc].Approach), max(blow.Sliding, c.Blows[disc].Sliding)
	}
	c.Count++
	c.Touched |= 1 << disc
	c.Blows[disc] = blow
}
