package sim

import "cogarena/game/intmath"

const (
	// Full is the top of the range of an order's effort, yield, twist and brace.
	Full = 255
	// TwistForce is the sideways push of a full twist.
	TwistForce = 400_000
	// BraceGrip is what a full brace adds to the grip limit.
	BraceGrip = 450_000

	// A full yield follows four fifths of the strain.
	yieldGain, yieldScale = 3277, Full * One
)

// Order is what a carrier keeps doing until its next one.
type Order struct {
	// Drive is the direction to push in, with y up.
	Drive Vec
	// Effort is the share of the carrier's strength that goes into the push.
	Effort int64
	// Yield is how far the carrier goes along with the strain that it feels.
	Yield int64
	// Twist pushes sideways, to turn the couch counter-clockwise if positive.
	Twist int64
	// Brace trades up to half of the force for a firmer grip.
	Brace int64
}

// OrderOf reads an order from its six numbers, each clamped to its range.
func OrderOf(q [6]int64) Order {
	return Order{
		Drive:  Vec{intmath.Clamp(q[0], -One, One), intmath.Clamp(q[1], -One, One)},
		Effort: intmath.Clamp(q[2], 0, Full),
		Yield:  intmath.Clamp(q[3], 0, Full),
		Twist:  intmath.Clamp(q[4], -Full, Full),
		Brace:  intmath.Clamp(q[5], 0, Full),
	}
}

// Numbers is the inverse of OrderOf.
func (o Order) Numbers() [6]int64 {
	return [6]int64{o.Drive.X, o.Drive.Y, o.Effort, o.Yield, o.Twist, o.Brace}
}

// Stance is an order worked out for one seat, as far as it can be before the tick.
type Stance struct {
	push                          Vec
	twist, yield, share, maxForce int64
}

// Stance prepares the order for a seat whose strength is maxForce.
func (o Order) Stance(seat int, maxForce int64) Stance {
	s := Stance{
		twist: TwistForce * o.Twist / Full, yield: o.Yield * yieldGain, share: Full - o.Brace/2, maxForce: maxForce,
	}
	if seat == Aft {
		s.twist = -s.twist
	}
	if o.Drive != (Vec{}) {
		s.push = o.Drive.FlipY().Unit().Times(maxForce * o.Effort / Full)
	}
	return s
}

// Force is what the carrier applies for one tick, given the couch's axis and the strain that it feels.
func (s *Stance) Force(axis, strain Vec) Vec {
	force := s.push.Add(strain.Scale(s.yield, yieldScale).Limit(s.maxForce))
	if s.twist != 0 {
		force = force.Add(Vec{axis.Y, -axis.X}.Times(s.twist))
	}
	if s.share != Full {
		force = force.Scale(s.share, Full)
	}
	return force.Limit(s.maxForce)
}
