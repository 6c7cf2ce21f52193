package mover

import (
	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// push is an order reduced to what steers: a force, and a twist on the order's scale.
type push struct {
	force sim.Vec
	twist int64
}

func (p push) order(strength int64) sim.Order {
	drive := p.force.FlipY().Unit()
	// An order that is sent as text has its drive normalised again, which must change nothing.
	for drive.Unit() != drive {
		drive = drive.Unit()
	}
	return sim.Order{Drive: drive, Effort: min(p.force.Len()*sim.Full/strength, sim.Full), Twist: p.twist}
}

func (p push) within(strength int64) push {
	return push{p.force.Limit(strength), intmath.Clamp(p.twist, -sim.Full, sim.Full)}
}

// How the couch answers when both carriers push alike.
const (
	speedPerNewton    = 166  // its steady speed, for each newton from each
	turnPerTick       = 25   // its steady turn under full twists, in headings
	speedLag, turnLag = 6, 3 // the ticks by which it trails a change
)

// toward is each carrier's half of what takes the couch to a place, and turns it by an angle, in so many ticks.
func (o *outlook) toward(at *couch, target sim.Vec, turn int64, ticks int) push {
	way := target.Sub(at.Pos).Sub(at.Vel.Scale(speedLag, 1))
	force := way.Scale(view.Newton, speedPerNewton*int64(max(ticks-speedLag, speedLag)))
	twist := (turn - at.Spin*turnLag/spinScale) * sim.Full / (turnPerTick * int64(max(ticks-turnLag, turnLag)))
	return push{force, twist}.within(o.strength)
}

const (
	// Within insideGap of a doorway the couch is in it already.
	insideGap = 1_300_000
	// The doorway itself corrects errors up to these.
	asideTolerance, askewTolerance = 200_000, 200
)

// linedUp reports whether the couch can go straight through the doorway.
func (a *approach) linedUp() bool {
	return a.past > -insideGap || intmath.Abs(a.aside) < a.slack()+asideTolerance && intmath.Abs(a.askew) < askewTolerance
}

// guide is a plain way to carry, with which the mover imagines the turns after this one.
func (o *outlook) guide(at *couch, ticks int) push {
	a := o.approach(at)
	if a.linedUp() {
		return o.toward(at, a.onAxis(max(standOff, a.past+standOff/2)), a.askew, ticks)
	}
	return o.toward(at, a.onAxis(-standOff), a.askew, ticks)
}

// landmark is something that a carrier might head for.
type landmark int

const (
	beforeDoor landmark = iota
	beyondDoor
	midRoom
	theGoal
	landmarks
)

// In per cent of what the way to the landmark, or the turn to the doorway, calls for.
var (
	vigours  = [...]int64{0, 30, 55, 90, 140}
	turnings = [...]int64{0, 60, 125}
)

// habit is a guess at what a partner does: it heads for a landmark with some vigour, and helps to turn or does not.
type habit int

const habits = int(landmarks) * len(vigours) * len(turnings)

func (h habit) parts() (mark landmark, vigour, turning int64) {
	n := int(h)
	return landmark(n % int(landmarks)), vigours[n/int(landmarks)%len(vigours)], turnings[n/int(landmarks)/len(vigours)]
}

func (h habit) push(o *outlook, at *couch) push {
	const fullStride, fullTurn = 4 * view.Metre, sim.Headings * 105 / 360
	a := o.approach(at)
	mark, vigour, turning := h.parts()
	target := [landmarks]sim.Vec{a.onAxis(-standOff), a.onAxis(standOff), a.door.Room().Centre(), o.goal}[mark]
	way := target.Sub(at.Pos).Limit(fullStride)
	return push{way.Scale(usualStrength*vigour, fullStride*100), a.askew * sim.Full * turning / (fullTurn * 100)}.within(o.strength)
}
