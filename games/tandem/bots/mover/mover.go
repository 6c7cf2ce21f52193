// Package mover is Tandem's strongest bot. It rebuilds the couch and the walls from its seat's view, and tries orders
// out on its own copy of the physics.
//
// At first it plans one order for both carriers, using only the parts of the view that both are shown, so a partner
// that is also a mover gives the same order. If the couch goes elsewhere, it learns what the partner tends to do, and
// plans around that: partner.go guesses at its habits, value.go says what a position is worth beside them, and
// detour.go finds the way out of a jam.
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
	recentTurns                              = 8

	// The cost of a point of damage, as a distance. It is high while the couch is ahead of par, when time is free, and
	// low when the delivery itself is at risk. Beside a stranger par is usually, but not always, missed.
	jointDamage, soloDamage, aheadDamage, lateDamage = 70_000, 90_000, 250_000, 40_000
	// aheadPace is a speed that careful carrying keeps up, and latePace one that even hasty carrying may not.
	aheadPace, latePace = 62_000, 80_000
)

// Mover plays one seat for one episode. The zero value is ready.
type Mover struct {
	partner partner
	// last is the previous turn's planner, own the push that it chose, and answer the order that was given.
	last   planner
	own    push
	answer view.Order
	// strengthKnown is set once the strain has borne out the assumed strength.
	strengthKnown bool
	// misfits counts the turns whose strain has not.
	misfits int
	// stalled counts the ticks spent at the present doorway, and detour holds the orders planned to get through it.
	stalled int
	detour  detour
}

// Clone returns a copy that shares nothing that changes.
func (m *Mover) Clone() Mover {
	// These two lists are only appended to, and the others are replaced whole.
	clone := *m
	clone.last.doors, clone.partner.samples = slices.Clip(m.last.doors), slices.Clip(m.partner.samples)
	return clone
}

// Vary readies the mover for a roll-out beside another mover, in which each number leads to different close choices.
// It forgets what earlier play has taught it, but for the map, and is told the carriers' strength.
func (m *Mover) Vary(variation int, strength int64) {
	*m = Mover{
		partner:       partner{disagreement: -maxDisagreement},
		last:          planner{knownMap: m.last.knownMap, turn: math.MinInt, strength: strength, variation: variation},
		strengthKnown: true,
	}
}

// Decide answers a view. Asked again in the same turn, it repeats itself.
func (m *Mover) Decide(v *view.View) view.Order { return m.DecideBeside(v, &Mover{}) }

// DecideBeside gives the same order as Decide. It spares itself the search if another mover has just made the very
// same one, as two that plan for both carriers do on every turn.
func (m *Mover) DecideBeside(v *view.View, other *Mover) view.Order {
	if m.last.strength != 0 && v.Turn == m.last.turn {
		return m.answer
	}
	seat := max(0, slices.Index(view.Handles[:], v.You.Handle))
	pl := planner{knownMap: m.last.knownMap, seat: seat, turn: v.Turn, ticks: turnTicks(v), variation: m.last.variation}
	pl.learn(v)
	if len(pl.doors) == 0 {
		// It has joined past the last doorway, with only a step to go.
		way := pl.goal.Sub(place(v.Couch.Pos))
		return view.Order{Order: push{force: way.Unit().Times(usualStrength / 2)}.order(usualStrength)}
	}
	pl.start, pl.strength = pl.locate(v, pl.seat), usualStrength
	pl.recent = slices.Concat(m.last.recent[max(0, len(m.last.recent)+1-recentTurns):], []handles{pl.start.handles()})
	if m.last.strength != 0 {
		m.review(v, &pl.start)
		pl.strength = m.last.strength
	}

	pl.joint = m.partner.disagreement <= 0
	pl.damageCost = damageCost(v, pl.joint)
	m.planDetour(&pl)
	note := "Planning for two; this is my half."
	switch {
	case len(m.detour.pushes) > 0:
		note = "The direct way has failed, so I am trying a longer one."
		m.own, m.detour.pushes = m.detour.pushes[0], m.detour.pushes[1:]
	case pl.sameTask(&other.last):
		m.own = other.own
	case pl.joint:
		m.own = pl.chooseJoint()
	default:
		note = "We have different ideas, so I am planning around yours."
		m.own = pl.chooseBeside(&m.partner)
	}
	m.last = pl
	m.answer = view.Order{Order: m.own.order(pl.strength), Note: note, Say: m.remark()}
	return m.answer
}

// planDetour looks several turns ahead once the couch has stalled, and always beside a partner that will stall it.
func (m *Mover) planDetour(pl *planner) {
	m.stalled += pl.ticks
	if pl.first+pl.start.next > m.last.first+m.last.start.next {
		m.stalled, m.detour = 0, detour{}
	}
	if pl.joint || m.stalled < patience && !m.partner.ignoresDoorways() {
		m.detour = detour{}
		return
	}
	m.detour = pl.findDetour(m.detour, &m.partner.habits[0])
}

// review learns from the last turn, if the mover gave its order.
func (m *Mover) review(v *view.View, now *couch) {
	given := m.answer.Order
	if v.Turn != m.last.turn+1 || v.LastOrder == nil || v.LastOrder.Q != given.Numbers() {
		return
	}
	if !m.strengthKnown && m.last.ticks >= 3*speedLag && given.Effort > sim.Full/4 && len(v.Condition.Touching) == 0 {
		m.estimateStrength(given, sim.Vec{X: -v.Strain.Vec[0], Y: v.Strain.Vec[1]}.Scale(view.Newton, 1), now)
	}
	m.partner.learn(&m.last, m.own, now, v.Condition.DamageLastTurn)
}

// estimateStrength checks the carriers' assumed strength, and replaces it if it is wrong. In steady motion the strain
// is roughly the mover's own force reversed. Of the strengths that fit the strain, the one that best explains the
// couch's travel wins.
func (m *Mover) estimateStrength(given sim.Order, force sim.Vec, now *couch) {
	fits := func(strength int64) bool {
		stance := given.Stance(m.last.seat, strength)
		return !stance.Force(now.Axis(), sim.Vec{}).Sub(force).Longer(force.Len()/5 + strengthStep)
	}
	m.strengthKnown = fits(m.last.strength)
	m.misfits++
	// One misfit may be a bounce that has just happened.
	if m.strengthKnown || m.misfits < 2 && m.last.turn > 0 {
		return
	}
	m.partner = partner{} // what it seemed to do was judged by the wrong strength
	trial, own, least := m.last, m.own, int64(math.MaxInt64)
	for trial.strength = strengthStep; trial.strength <= maxStrength; trial.strength += strengthStep {
		if !fits(trial.strength) {
			continue
		}
		own.force = given.Drive.FlipY().Times(trial.strength * given.Effort / sim.Full)
		at := trial.forecast(own, own)
		if gap := at.handles().distance(now.handles()); gap < least {
			m.last.strength, m.own, least = trial.strength, own, gap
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

// damageCost is the distance that is worth a point of damage.
func damageCost(v *view.View, joint bool) int64 {
	way := length(v.Route.Goal.Distance)
	switch {
	case int64(ticks(v.Clock.Left))*latePace < way:
		return lateDamage
	case !joint:
		return soloDamage
	case int64(ticks(v.Clock.Par-v.Clock.Elapsed-1))*aheadPace > way:
		return aheadDamage
	}
	return jointDamage
}
