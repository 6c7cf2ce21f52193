package sim

import "cogarena/game/intmath"

// Gliding is for planners, and is no part of the rules. Away from walls the body obeys two linear equations, so that
// several ticks can be forecast at once, to within millimetres.

// GlideTicks is the length of a glide.
const GlideTicks = 4

const glideScale = 1 << 16

// decay is what drag does in one glide to a speed's excess over its steady value, out of glideScale: how much is left,
// and its sum over the substeps.
type decay struct{ left, sum int64 }

func decayOf(drag int64) decay {
	d := decay{left: glideScale}
	for range GlideTicks * substeps {
		d.left = (d.left*(One-drag) + One/2) / One
		d.sum += d.left
	}
	return d
}

var linearDecay, angularDecay = decayOf(linearDrag), decayOf(angularDrag)

// apply gives the speed after a glide, and its sum over the substeps.
func (d decay) apply(speed, steady int64) (after, sum int64) {
	excess := speed - steady
	return steady + excess*d.left/glideScale, steady*GlideTicks*substeps + excess*d.sum/glideScale
}

// Glide moves the body much as GlideTicks steps would, for carriers that neither yield nor brace. If it might touch a
// wall or reach its top speed on the way, Glide does nothing and returns false. It does not work out the strain.
func (b *Body) Glide(obstacles *Obstacles, fore, aft *Stance) bool {
	const (
		// The steady speed for a push, and the steady spin for a torque in newton-millimetres.
		speedGain = glideScale * 1_000_000 * (One - linearDrag) / (massScale * linearDrag)
		turnGain  = glideScale * spinGain * (One - angularDrag) / (inertiaScale * angularDrag)
	)
	midway := pose(b.Heading + b.Spin*GlideTicks*substeps/2/spinPerHeading)
	foreForce, aftForce := fore.steadyForce(midway.axis()), aft.steadyForce(midway.axis())
	steady := foreForce.Add(aftForce).Scale(speedGain, glideScale)
	steadySpin := torque(midway.arm(), foreForce.Sub(aftForce)) / 1_000_000 * turnGain / glideScale

	var vel, way Vec
	vel.X, way.X = linearDecay.apply(b.Vel.X, steady.X)
	vel.Y, way.Y = linearDecay.apply(b.Vel.Y, steady.Y)
	spin, turn := angularDecay.apply(b.Spin, steadySpin)
	if vel.Longer(MaxSpeed) || intmath.Abs(spin) > MaxSpin {
		return false
	}
	turn += b.SpinCarry
	pos, heading := b.Pos.Add(way.Scale(1, substeps)), (b.Heading+turn/spinPerHeading)&(Headings-1)

	// A disc's path bows away from a straight line by an eighth of its change of velocity, times the time.
	before, after := pose(b.Heading), pose(heading)
	twirl := sweep(spin, after.arm()).Sub(sweep(b.Spin, before.arm()))
	bow := vel.Sub(b.Vel).abs().Add(twirl.abs()).Scale(GlideTicks, 8)
	if obstacles.nearSweep(b.Pos, pos, before, after, bow) {
		return false
	}
	b.Pos, b.Vel, b.Heading, b.Spin, b.SpinCarry = pos, vel, heading, spin, turn%spinPerHeading
	return true
}

// steadyForce is Force for a carrier that does not yield or brace.
func (s *Stance) steadyForce(axis Vec) Vec {
	return s.push.Add(Vec{axis.Y, -axis.X}.Times(s.twist)).Limit(s.maxForce)
}

// nearSweep reports whether a disc may touch a wall between two poses, if it strays by up to bow from a straight line.
func (o *Obstacles) nearSweep(from, to Vec, before, after pose, bow Vec) bool {
	fromReach, toReach := before.arm().abs(), after.arm().abs()
	whole := spanning(from.Sub(fromReach), to.Sub(toReach))
	whole.Max = spanning(from.Add(fromReach), to.Add(toReach)).Max
	for near := o.near(from); near != (wallSet{}); near = near.rest() {
		wall := o.walls[near.first()].Rect
		wall = Rect{wall.Min.Sub(bow), wall.Max.Add(bow)}
		if !wall.within(whole, HullRadius) {
			continue
		}
		if wall.within(spanning(from.Add(before.arm()), to.Add(after.arm())), CogRadius) ||
			wall.within(spanning(from.Sub(before.arm()), to.Sub(after.arm())), CogRadius) {
			return true
		}
		for disc := range HullDiscs {
			if wall.within(spanning(from.Add(before.offset(disc)), to.Add(after.offset(disc))), HullRadius) {
				return true
			}
		}
	}
	return false
}

// spanning is the rectangle with two points as opposite corners.
func spanning(p, q Vec) Rect {
	return Rect{Vec{min(p.X, q.X), min(p.Y, q.Y)}, Vec{max(p.X, q.X), max(p.Y, q.Y)}}
}

// within reports whether two rectangles are less than a distance apart.
func (r Rect) within(s Rect, distance int64) bool {
	x, y := max(0, r.Min.X-s.Max.X, s.Min.X-r.Max.X), max(0, r.Min.Y-s.Max.Y, s.Min.Y-r.Max.Y)
	return x*x+y*y < distance*distance
}
