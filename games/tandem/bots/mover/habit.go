package mover

import (
	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
)

// habit is a rule by which a partner may steer, as a value for each trait.
type habit [traits]int64

// The traits. Lengths are in micrometres, angles in headings, and efforts and twists in per cent.
const (
	// The partner aims at the doorway's centre line, throughAim past it. But while it is over commitGap short of the
	// doorway, and either over asideLimit off that line or over askewLimit askew, it aims lineUpAim past it.
	throughAim = iota
	lineUpAim
	commitGap
	asideLimit
	askewLimit
	// Over pivotLimit askew, it makes for the middle of the room instead.
	pivotLimit
	// Its effort grows with the distance to its aim, and would be full at easeGap, but has a limit for going through
	// and one for lining up. A yield shows only as less effort and less twist.
	easeGap
	throughEffort
	lineUpEffort
	// Its twist for a quarter turn, and its greatest.
	twistGain
	twistLimit
	// The share, in per cent, by which it turns the couch toward its aim rather than square to the doorway.
	facing
	// The ticks for which it expects the couch to coast.
	foresight
	// Above 0, it ignores the doorway and makes straight for the goal.
	beeline
	traits
)

// priors holds each trait's range, its likeliest value, and how far from that it commonly lies.
var priors = [traits]struct{ least, most, usual, spread int64 }{
	throughAim:    {0, 3_500_000, 1_500_000, 700_000},
	lineUpAim:     {-2_800_000, 1_000_000, -1_600_000, 600_000},
	commitGap:     {0, 4_000_000, 1_000_000, 700_000},
	asideLimit:    {-300_000, 2_000_000, 350_000, 200_000},
	askewLimit:    {0, 1100, 220, 120},
	pivotLimit:    {100, 1500, 1500, 500},
	easeGap:       {1, 6_000_000, 2_500_000, 2_000_000},
	throughEffort: {0, 100, 70, 30},
	lineUpEffort:  {0, 100, 70, 30},
	twistGain:     {0, 300, 110, 60},
	twistLimit:    {30, 100, 100, 25},
	facing:        {0, 100, 0, 30},
	foresight:     {0, 10, 2, 4},
	beeline:       {-100, 20, -50, 20},
}

func usualHabit() (h habit) {
	for trait, prior := range priors {
		h[trait] = prior.usual
	}
	return h
}

// shift changes a trait by so many hundredths of its spread.
func (h *habit) shift(trait int, hundredths int64) {
	prior := &priors[trait]
	h[trait] = intmath.Clamp(h[trait]+prior.spread*hundredths/100, prior.least, prior.most)
}

// oddness is how far a habit is from the usual one, in hundredths of a spread.
func (h *habit) oddness() (sum int64) {
	for trait := range priors {
		sum += 100 * intmath.Abs(h[trait]-priors[trait].usual) / priors[trait].spread
	}
	return sum
}

// situation is what a partner's order may depend on.
type situation struct {
	approach
	pos, vel, goal sim.Vec
	spin           int64
}

func (k *knownMap) situation(at *couch) situation {
	return situation{k.approach(at), at.Pos, at.Vel, k.goal, at.Spin}
}

// push is what a partner with the habit does.
func (h *habit) push(s *situation, strength int64) push {
	const quarterTurn = sim.Headings / 4
	// reached is how near its aim in a doorway a partner comes before it looks further.
	const reached = 500_000
	aim, effort, askew := s.onAxis(h[throughAim]), h[throughEffort], intmath.Abs(s.askew)
	switch {
	case h[beeline] > 0:
		aim = s.goal
	case s.past < 0 && askew > h[pivotLimit]:
		aim, effort = s.door.Room().Centre(), h[lineUpEffort]
	case s.past < -h[commitGap] && (intmath.Abs(s.aside) > h[asideLimit] || askew > h[askewLimit]):
		aim, effort = s.onAxis(h[lineUpAim]), h[lineUpEffort]
	case s.past > h[throughAim]-reached:
		aim = s.onAxis(s.past + standOff)
	}
	way := aim.Sub(s.pos).Sub(s.vel.Scale(h[foresight], 1))
	distance := way.Len() + 1

	slant := way.Along(left(s.door.Through)) * headingsPerRadian / distance
	turn := (s.askew+slant*h[facing]/100+3*quarterTurn)%(2*quarterTurn) - quarterTurn
	turn -= s.spin * h[foresight] * turnLag / (speedLag * spinScale)
	twist := intmath.Clamp(turn*h[twistGain]/quarterTurn, -h[twistLimit], h[twistLimit])
	return push{way.Scale(strength, max(distance*100/max(1, effort), h[easeGap])), twist * sim.Full / 100}
}
