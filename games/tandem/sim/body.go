package sim

import "cogarena/game/intmath"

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
	// swing is the fore handle's velocity about the centre. It is valid only during a step.
	swing Vec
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
	const shift = 24
	const factor = feltMass<<shift/100 + 1
	return Vec{gain.X*factor>>shift - gain.X>>63, gain.Y*factor>>shift - gain.Y>>63}
}

// slowed is spin - spin*angularDrag/One, by the same short cut as felt. It is exact up to far beyond MaxSpin, where
// an error makes no difference.
func slowed(spin int64) int64 {
	const shift = 34
	return spin + spin>>63 - spin*(angularDrag<<shift/One+1)>>shift
}

// exactKick is the spin that a torque adds in one substep.
func exactKick(turn int64) int64 { return turn / 1_000_000 * spinGain / inertiaScale }

// guessKick is nearly always exactKick, in a quarter of the time. Each substep waits for the heading of the one
// before, so it pays to let the processor go on with the guess while it checks it.
func guessKick(turn int64) int64 {
	const shift = 50
	return turn*(spinGain<<shift/inertiaScale/1_000_000)>>shift - turn>>63
}

// correctKick is kept out of line, or the compiler would drop the guess.
//
//go:noinline
func correctKick(turn int64) int64 { return exactKick(turn) }

func torque(r, force Vec) int64 { return r.Y*force.X - r.X*force.Y }

// Step moves the body through one tick, with the carriers in the given stances.
// It returns their forces, and notes in contacts what the body touched.
func (b *Body) Step(obstacles *Obstacles, fore, aft *Stance, contacts *Contacts) (foreForce, aftForce Vec) {
	axis := pose(b.Heading).axis()
	foreForce, aftForce = fore.Force(axis, b.Strain[Fore]), aft.Force(axis, b.Strain[Aft])
	b.Strain[Fore], b.Strain[Aft] = foreForce.Scale(-substeps, 1), aftForce.Scale(-substeps, 1)
	contacts.Count, contacts.Touched = 0, 0

	push, couple := foreForce.Add(aftForce), foreForce.Sub(aftForce)
	freeGain := push.Scale(1_000_000, massScale)
	arm := pose(b.Heading).arm()
	b.swing = sweep(b.Spin, arm)
	for range substeps {
		gain, turn := freeGain, torque(arm, couple)
		if !b.around.hold(b.Pos, arm) {
			b.around.update(obstacles, b.Pos, pose(b.Heading))
		}
		if b.around.watching != 0 {
			if sunk := b.around.mayTouch(b.Pos, pose(b.Heading).axis()); sunk != 0 {
				gain, turn = b.collide(obstacles.walls, sunk, push, turn, contacts)
				gain = gain.Scale(1_000_000, massScale)
			}
		}
		arm = b.substep(gain, turn)
	}
	b.Strain[Fore], b.Strain[Aft] = b.Strain[Fore].Scale(1, substeps), b.Strain[Aft].Scale(1, substeps)
	return foreForce, aftForce
}

// substep applies a gain in velocity and a torque, and adds what the carriers feel of them to their strain.
func (b *Body) substep(gain Vec, turn int64) (arm Vec) {
	vel := b.Vel.Add(gain)
	vel = vel.Sub(vel.Times(linearDrag)).Limit(MaxSpeed)
	surge := vel.Sub(b.Vel)
	b.Vel = vel
	b.Pos.increase(vel.Scale(1, substeps))

	kick := guessKick(turn)
	if kick != exactKick(turn) {
		kick = correctKick(turn)
	}
	spin := slowed(b.Spin + kick)
	if uint64(spin+MaxSpin) > 2*MaxSpin {
		spin = MaxSpin * intmath.Sign(spin)
	}
	carry := b.SpinCarry + spin
	b.Spin, b.SpinCarry = spin, carry%spinPerHeading
	b.Heading = (b.Heading + carry/spinPerHeading) & (Headings - 1)

	arm = pose(b.Heading).arm()
	swing := sweep(spin, arm)
	twirl := swing.Sub(b.swing)
	b.swing = swing
	b.Strain[Fore].increase(felt(surge.Add(twirl)))
	b.Strain[Aft].increase(felt(surge.Sub(twirl)))
	return arm
}

// Within reports whether the centres of all the hull's discs lie in r.
func (b *Body) Within(r Rect) bool {
	return r.Contains(b.Pos) && r.Contains(b.Disc(0)) && r.Contains(b.Disc(HullDiscs-1))
}

// Past reports whether the centres of all the hull's discs lie beyond the line of a doorway.
func (b *Body) Past(door *Doorway) bool {
	return door.passedBy(b.Pos) && door.passedBy(b.Disc(0)) && door.passedBy(b.Disc(HullDiscs-1))
}
