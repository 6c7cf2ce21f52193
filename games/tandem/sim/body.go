package sim

import (
	"sync"

	"cogarena/game/intmath"
)

// The seats, by the end of the couch that they carry.
const (
	Fore = iota
	Aft
	Seats
)

// The body is a row of discs: five for the couch, which is the hull, and then one for each carrier.
const (
	HullDiscs  = 5
	Discs      = HullDiscs + Seats
	HullRadius = 450_000
	CogRadius  = 300_000
	// HullSpacing lies between the centres of two neighbouring discs of the hull.
	HullSpacing = 325_000
	// HandleOffset lies between the centre of the couch and a carrier.
	HandleOffset = 1_400_000
)

const (
	// TicksPerSecond is the game's clock rate.
	TicksPerSecond = 24
	substeps       = 4

	// MaxSpeed is 3.5 m/s.
	MaxSpeed = 145_833
	// SpeedPerNewton is the speed at which drag balances each newton of push.
	SpeedPerNewton = 83
	// MaxSpin is in 256ths of a heading a tick.
	MaxSpin = 17_408

	// A force of massScale millinewtons adds a million to the velocity in one substep.
	massScale = 276_480_000
	// A torque of inertiaScale millinewton-metres adds spinGain to the spin in one substep.
	spinGain, inertiaScale = 7_243_264, 13_905_000_000
	// Each substep loses this many 4096ths.
	linearDrag, angularDrag = 171, 341
	// spinPerHeading of accumulated spin turns the couch by one heading.
	spinPerHeading = 256 * substeps
	// A point at radius r moves at spin*r*sweepGain/sweepScale.
	sweepGain, sweepScale = 25_736, 1 << 32
	// A carrier feels feltMass/100 millinewtons for each unit of velocity gained in a substep.
	feltMass = 6912
)

var discOffsets = [Discs]int64{
	-2 * HullSpacing, -HullSpacing, 0, HullSpacing, 2 * HullSpacing, HandleOffset, -HandleOffset,
}

// Radius is the size of a disc.
func Radius(disc int) int64 {
	if disc < HullDiscs {
		return HullRadius
	}
	return CogRadius
}

// Body is the couch with its two carriers: one rigid thing. A copy moves on
// independently. Once it has stepped, it must stay among the same obstacles,
// and only Step and Glide may change its position and heading.
type Body struct {
	Pos, Vel Vec
	// Heading points from the aft carrier to the fore one.
	Heading int64
	Spin    int64
	// SpinCarry is the spin that has not yet added up to a whole heading.
	SpinCarry int64
	// Strain is the force that each carrier felt during the last step.
	Strain [Seats]Vec

	around surroundings
}

// Axis is the direction of the heading.
func (b *Body) Axis() Vec { return Dir(b.Heading) }

// Disc is the centre of one of the body's discs.
func (b *Body) Disc(disc int) Vec { return b.Pos.Add(b.Axis().Times(discOffsets[disc])) }

// Handle is where a seat's carrier stands.
func (b *Body) Handle(seat int) Vec { return b.Disc(HullDiscs + seat) }

// sweep is the velocity that spin gives to the point at offset r.
func sweep(spin int64, r Vec) Vec { return Vec{r.Y, -r.X}.Scale(spin*sweepGain, sweepScale) }

// felt is gain.Scale(feltMass, 100) in half the instructions, for any gain that the caps on speed and spin allow.
// The factor is rounded up, so the shift falls one short of the quotient for every negative gain and for no other.
func felt(gain Vec) Vec {
	const shift = 32
	const factor = feltMass<<shift/100 + 1
	return Vec{gain.X*factor>>shift - gain.X>>63, gain.Y*factor>>shift - gain.Y>>63}
}

func torque(r, force Vec) int64 { return r.Y*force.X - r.X*force.Y }

// pose is a heading's direction, and the offset of the fore handle. The aft one
// lies opposite, and truncation is symmetric, so one product serves both.
type pose struct{ axis, arm Vec }

var poses = sync.OnceValue(func() *[Headings]pose {
	table := new([Headings]pose)
	for heading := range table {
		axis := Dir(int64(heading))
		table[heading] = pose{axis, axis.Times(HandleOffset)}
	}
	return table
})

// Step moves the body through one tick, with the carriers in the given stances.
// It returns their forces, and notes in contacts what the body touched.
func (b *Body) Step(obstacles *Obstacles, fore, aft *Stance, contacts *Contacts) (foreForce, aftForce Vec) {
	before := &obstacles.poses[b.Heading&(Headings-1)]
	foreForce, aftForce = fore.Force(before.axis, b.Strain[Fore]), aft.Force(before.axis, b.Strain[Aft])
	contacts.Count, contacts.Touched = 0, 0

	push, couple := foreForce.Add(aftForce), foreForce.Sub(aftForce)
	freeGain := push.Scale(1_000_000, massScale)
	swing := sweep(b.Spin, before.arm)
	b.Strain = [Seats]Vec{}
	for range substeps {
		gain, turn := freeGain, torque(before.arm, couple)
		if !b.around.hold(b.Pos, before.arm) {
			b.around.update(obstacles, b.Pos, before)
		}
		if b.around.watching != 0 {
			force, moment := b.collide(obstacles.walls, before.axis, contacts)
			gain, turn = push.Add(force).Scale(1_000_000, massScale), turn+moment
		}

		spin := b.Spin + turn/1_000_000*spinGain/inertiaScale
		spin = intmath.Clamp(spin-spin*angularDrag/One, -MaxSpin, MaxSpin)
		carry := b.SpinCarry + spin
		b.Spin, b.SpinCarry = spin, carry%spinPerHeading
		b.Heading = (b.Heading + carry/spinPerHeading) & (Headings - 1)
		after := &obstacles.poses[b.Heading]

		vel := b.Vel.Add(gain)
		vel = vel.Sub(vel.Times(linearDrag)).Limit(MaxSpeed)
		b.Pos = b.Pos.Add(vel.Scale(1, substeps))

		newSwing := sweep(spin, after.arm)
		surge, twirl := vel.Sub(b.Vel), newSwing.Sub(swing)
		b.Vel, before, swing = vel, after, newSwing
		b.Strain[Fore] = b.Strain[Fore].Add(felt(surge.Add(twirl)))
		b.Strain[Aft] = b.Strain[Aft].Add(felt(surge.Sub(twirl)))
	}
	b.Strain[Fore] = b.Strain[Fore].Sub(foreForce.Scale(substeps, 1)).Scale(1, substeps)
	b.Strain[Aft] = b.Strain[Aft].Sub(aftForce.Scale(substeps, 1)).Scale(1, substeps)
	return foreForce, aftForce
}

// Within reports whether the centres of all the hull's discs lie in r.
func (b *Body) Within(r Rect) bool {
	return r.Contains(b.Pos) && r.Contains(b.Disc(0)) && r.Contains(b.Disc(HullDiscs-1))
}

// Past reports whether the centres of all the hull's discs lie beyond the line of a doorway.
func (b *Body) Past(door *Doorway) bool {
	beyond := func(p Vec) bool { return p.Sub(door.Centre).Dot(door.Through) > 0 }
	return beyond(b.Pos) && beyond(b.Disc(0)) && beyond(b.Disc(HullDiscs-1))
}
