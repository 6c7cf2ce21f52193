// Package mover is Tandem's champion. It rebuilds the couch and the walls from
// its seat's view, and tries orders out on its own copy of the physics.
//
// At first it plans for both carriers, from only those parts of the view that
// both are shown, and gives its half: a partner that reasons alike gives the
// same order, with no word said. If the couch goes elsewhere, it learns what the
// partner tends to do, and plans around that.
//
// All of its reasoning is in integers, so it is the same on every machine.
package mover

import (
	"math"
	"slices"

	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	usualTurnTicks = 48
	// A view does not give the carriers' strength. It is taken to be the usual until the strain says otherwise.
	usualStrength, strengthStep, maxStrength = 600_000, 50_000, 6_000_000
	trailLength                              = 8

	// The work of one search, which comes to about 2 ms.
	jointWork, besideWork = 14_000, 16_000
	// The distance that is worth a point of damage. Time is free while the couch is ahead of par.
	jointDamage, aheadDamage, besideDamage = 70_000, 250_000, 90_000
	// aheadPace is a speed that careful carrying keeps up.
	aheadPace = 62_000
)

// Mover plays one seat for one episode. The zero value is ready.
type Mover struct {
	partner partner
	// last is the previous decision, and own and answer what came of it.
	last   outlook
	own    push
	answer view.Order
	// gauged is set once the strain has borne out the assumed strength.
	gauged bool
}

// Clone returns a copy that shares nothing that changes.
func (m *Mover) Clone() Mover {
	// These two lists are only appended to, and the others are replaced whole.
	clone := *m
	clone.last.doors, clone.partner.lessons = slices.Clip(m.last.doors), slices.Clip(m.partner.lessons)
	return clone
}

// Decide answers a view. Asked again in the same turn, it repeats itself.
func (m *Mover) Decide(v *view.View) view.Order {
	if m.last.strength != 0 && v.Turn == m.last.turn {
		return m.answer
	}
	o := outlook{chart: m.last.chart, seat: max(0, slices.Index(view.Handles[:], v.You.Handle)), turn: v.Turn, ticks: turnTicks(v)}
	if o.learn(v); len(o.doors) == 0 {
		// It has joined past the last doorway, with only a step to go.
		way := o.goal.Sub(place(v.Couch.Pos))
		return view.Order{Order: push{force: way.Unit().Times(usualStrength / 2)}.order(usualStrength)}
	}
	o.start, o.strength = o.locate(v, o.seat), usualStrength
	o.trail = slices.Concat(m.last.trail[max(0, len(m.last.trail)+1-trailLength):], []stand{o.start.stand()})
	if m.last.strength != 0 {
		m.review(v, &o.start)
		o.strength = m.last.strength
	}

	note := "Planning for two; this is my half."
	switch {
	case m.partner.doubt > 0:
		o.damageCost, note = besideDamage, "We have different ideas, so I am planning around yours."
		m.own = o.search(o.beside(&m.partner), besideWork)
	case aheadOfPar(v):
		o.damageCost = aheadDamage
		m.own = o.search(o.together, jointWork)
	default:
		o.damageCost = jointDamage
		m.own = o.search(o.together, jointWork)
	}
	m.last = o
	m.answer = view.Order{Order: m.own.order(o.strength), Note: note, Say: m.remark()}
	return m.answer
}

// review learns from the last turn, if the mover gave its order.
func (m *Mover) review(v *view.View, now *couch) {
	given := m.answer.Order
	if v.Turn != m.last.turn+1 || v.LastOrder == nil || v.LastOrder.Q != given.Numbers() {
		return
	}
	if !m.gauged && m.last.ticks >= 3*speedLag && given.Effort > sim.Full/4 && len(v.Condition.Touching) == 0 {
		m.gauge(given, sim.Vec{X: -v.Strain.Vec[0], Y: v.Strain.Vec[1]}.Scale(view.Newton, 1), now)
	}
	m.partner.learn(&m.last, m.own, now)
}

// gauge checks the carriers' strength. In steady motion, the strain is roughly
// the mover's own force coming back; the couch's travel then settles the figure.
func (m *Mover) gauge(given sim.Order, force sim.Vec, now *couch) {
	fits := func(strength int64) bool {
		stance := given.Stance(m.last.seat, strength)
		return !stance.Force(now.Axis(), sim.Vec{}).Sub(force).Longer(force.Len()/5 + strengthStep)
	}
	if m.gauged = fits(m.last.strength); m.gauged {
		return
	}
	m.partner = partner{} // what it seemed to do was judged by the wrong strength
	trial, own, least := m.last, m.own, int64(math.MaxInt64)
	for trial.strength = strengthStep; trial.strength <= maxStrength; trial.strength += strengthStep {
		if !fits(trial.strength) {
			continue
		}
		own.force = given.Drive.FlipY().Times(trial.strength * given.Effort / sim.Full)
		if miss := trial.miss(own, own, now); miss < least {
			m.last.strength, m.own, least = trial.strength, own, miss
		}
	}
}

func (m *Mover) remark() string {
	switch a := m.last.approach(&m.last.start); {
	case intmath.Abs(m.own.twist) > sim.Full/2:
		return "Pivot!"
	case a.linedUp() && a.door.Width == sim.NarrowestDoor:
		return "Mind your fingers."
	case m.own.force.Longer(m.last.strength * 9 / 10):
		return "Full steam."
	}
	return ""
}

func ticks(seconds view.Decimal) int { return int(math.Round(float64(seconds) * sim.TicksPerSecond)) }

// turnTicks is the time until the next order. The first turn is a tick short.
func turnTicks(v *view.View) int {
	const longest = 10 * usualTurnTicks
	elapsed := ticks(v.Clock.Elapsed)
	if v.Turn > 0 {
		return intmath.Clamp(elapsed/v.Turn, 1, longest)
	}
	return intmath.Clamp((elapsed+ticks(v.Clock.Left))/max(1, v.Of)-elapsed, 1, longest)
}

// aheadOfPar reports whether the rest of the way can be taken gently at no cost in points.
func aheadOfPar(v *view.View) bool {
	return int64(ticks(v.Clock.Par-v.Clock.Elapsed-1))*aheadPace > length(v.Route.Goal.Distance)
}
