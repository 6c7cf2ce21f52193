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

func (p push) plus(change push) push { return push{p.force.Add(change.force), p.twist + change.twist} }

func (p push) within(strength int64) push {
	return push{p.force.Limit(strength), intmath.Clamp(p.twist, -sim.Full, sim.Full)}
}

// How the couch responds when both carriers push alike.
const (
	speedPerNewton    = sim.Seats * sim.SpeedPerNewton // its steady speed, for each newton from each
	turnPerTick       = 25                             // its steady turn under full twists, in headings
	speedLag, turnLag = 6, 3                           // the ticks by which it trails a change
)

// toward is the push that, given by both carriers, takes the couch to a place and turns it by an angle in so many
// ticks.
func (pl *planner) toward(at *couch, target sim.Vec, turn int64, ticks int) push {
	way := target.Sub(at.Pos).Sub(at.Vel.Scale(speedLag, 1))
	force := way.Scale(view.Newton, speedPerNewton*int64(max(ticks-speedLag, speedLag)))
	twist := (turn - at.Spin*turnLag/spinScale) * sim.Full / (turnPerTick * int64(max(ticks-turnLag, turnLag)))
	return push{force, twist}.within(pl.strength)
}

const (
	// Within insideGap of a doorway the couch is in it already.
	insideGap = 1_150_000
	// The doorway itself corrects errors up to these.
	asideTolerance, askewTolerance = 230_000, 200
	// runOut is how far past a doorway the simple rule aims.
	runOut = 2_500_000
)

// linedUp reports whether the couch can go straight through the doorway.
func (a *approach) linedUp() bool {
	return a.past > -insideGap ||
		intmath.Abs(a.aside) < a.slack()+asideTolerance && intmath.Abs(a.askew) < askewTolerance
}

// defaultPush is a simple rule for carrying, which the mover assumes for the turn after the one that it is planning.
func (pl *planner) defaultPush(at *couch, ticks int) push {
	a := pl.approach(at)
	if a.linedUp() {
		return pl.toward(at, a.onAxis(max(runOut, a.past+standOff/2)), a.askew, ticks)
	}
	return pl.toward(at, a.onAxis(-standOff), a.askew, ticks)
}
