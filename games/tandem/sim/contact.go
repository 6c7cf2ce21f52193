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

// collide sums the forces of the watched walls on the discs that have sunk into them.
func (b *Body) collide(walls []Wall, axis Vec, contacts *Contacts) (force Vec, moment int64) {
	for discs := b.around.watching; discs != 0; discs &= discs - 1 {
		disc := bits.TrailingZeros8(discs)
		offset, radius := axis.Times(discOffsets[disc]), Radius(disc)
		for word, watched := range &b.around.freeAreas[disc].watched {
			for ; watched != 0; watched &= watched - 1 {
				wall := &walls[64*word+bits.TrailingZeros64(watched)].Rect
				if away := wall.away(b.Pos.Add(offset)); away.Dot(away) < radius*radius {
					push := b.touch(wall, away, disc, offset, contacts)
					force, moment = force.Add(push), moment+torque(offset, push)
				}
			}
		}
	}
	return force, moment
}

func (b *Body) touch(wall *Rect, away Vec, disc int, offset Vec, contacts *Contacts) Vec {
	centre := b.Pos.Add(offset)
	normal, distance := away.polar()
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
