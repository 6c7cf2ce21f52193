package sim

import "math/bits"

const (
	stiffness   = 200
	damping     = 29
	maxPressure = 40_000_000
	// Friction is this many 1024ths of the pressure, but never more than viscosity times the sliding speed.
	friction, viscosity = 354, 200
)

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

// collide adds the forces of the walls on some discs to the carriers' push and torque.
func (b *Body) collide(walls []Wall, sunk uint, force Vec, turn int64, contacts *Contacts) (Vec, int64) {
	for ; sunk != 0; sunk &= sunk - 1 {
		disc := bits.TrailingZeros(sunk)
		for watched := b.around.freeAreas[disc].watched; watched != (wallSet{}); watched = watched.rest() {
			offset := pose(b.Heading).offset(disc)
			push := b.touch(&walls[watched.first()].Rect, disc, offset, contacts)
			force, turn = force.Add(push), turn+torque(offset, push)
		}
	}
	return force, turn
}

// touch is a wall's force on a disc, which is zero if they are apart.
func (b *Body) touch(wall *Rect, disc int, offset Vec, contacts *Contacts) Vec {
	centre := b.Pos.Add(offset)
	normal, distance := wall.away(centre).polar()
	if distance >= Radius(disc) {
		return Vec{}
	}
	if distance == 0 {
		normal, distance = wayOut(wall, centre)
	}
	force, blow := resist(b.Vel.Add(sweep(b.Spin, offset)), normal, Radius(disc)-distance)
	blow.At = centre
	contacts.note(disc, blow)
	return force
}

// wayOut is the direction of the nearest face from a centre inside a wall, and its distance as a negative number.
func wayOut(wall *Rect, centre Vec) (normal Vec, distance int64) {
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
		blow.Approach = max(blow.Approach, c.Blows[disc].Approach)
		blow.Sliding = max(blow.Sliding, c.Blows[disc].Sliding)
	}
	c.Count++
	c.Touched |= 1 << disc
	c.Blows[disc] = blow
}
