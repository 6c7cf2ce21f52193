package mover

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
)

const (
	// A forecast's error up to roundingError can be put down to the view's rounding.
	roundingError = 150_000
	// Each millimetre a second into a wall can explain joltError more.
	joltError = 500
	// maxDisagreement bounds the count in both directions, so that the mover can change its mind.
	maxDisagreement = 3

	maxSamples, fullWeight = 40, 100
	// scenarios is the number of guesses at the partner, and fitSteps the changes that each tries in a turn.
	scenarios, fitSteps = 12, 80
)

// partner is what the couch's motion has told of the other carrier.
type partner struct {
	// disagreement rises on each turn in which the partner strays from the joint plan, and falls on each in which it
	// keeps to it. A turn of bounces shows neither.
	disagreement int
	samples      []sample
	// habits are guesses that fit the samples, each kind about as often as it is likely. noise is their mean miss.
	habits []habit
	noise  miss
}

// miss is the size of a difference between two forces, along the couch and across it.
type miss struct{ along, across int64 }

// usualNoise is what a partner is expected to stray by, until samples tell.
func usualNoise(strength int64) miss { return miss{strength * 6 / 100, strength * 10 / 100} }

// unsteadiness scales a miss across the couch, in per cent: a harder push in a wrong direction strays further.
func unsteadiness(force sim.Vec, strength int64) int64 { return 75 + 50*force.Len()/strength }

// sample is the force that the partner seems to have given in one past turn.
type sample struct {
	situation
	// side is the direction in which its twist pushed, midway through the turn.
	side, force  sim.Vec
	unsteadiness int64
	// weight is less than fullWeight if bounces left the force in doubt.
	weight int64
}

func (s *sample) forceOf(p push, strength int64) sim.Vec {
	return p.force.Add(s.side.Times(p.twist * sim.TwistForce / sim.Full)).Limit(strength)
}

// miss is how far a habit is from explaining the sample.
func (s *sample) miss(h *habit, strength int64) miss {
	gap := s.forceOf(h.push(&s.situation, strength), strength).Sub(s.force)
	return miss{intmath.Abs(gap.Along(left(s.side))), intmath.Abs(gap.Along(s.side)) * 100 / s.unsteadiness}
}

// forecast simulates the turn with a guess at the partner's push.
func (pl *planner) forecast(own, theirs push) couch {
	at := pl.start
	pl.simulate(&at, own, theirs, pl.ticks, noLimit)
	return at
}

// learn takes in the last turn, which has led to now and done some damage.
func (p *partner) learn(last *planner, own push, now *couch, damage int64) {
	at := last.forecast(own, own)
	switch gap := at.handles().distance(now.handles()); {
	case gap < roundingError:
		p.disagreement = max(p.disagreement-1, -maxDisagreement)
	case gap > roundingError+joltError*at.jolts:
		p.disagreement = min(p.disagreement+1, maxDisagreement)
	}
	if p.disagreement < 0 {
		return
	}
	if p.habits == nil {
		p.habits, p.noise = slices.Repeat([]habit{usualHabit()}, scenarios), usualNoise(last.strength)
	}
	p.samples = append(p.samples[max(0, len(p.samples)+1-maxSamples):], p.observe(last, own, now, damage))
	p.fitHabits(rand.NewPCG(uint64(last.turn), 0), last.strength)
	p.fitNoise(last.strength)
}

// observe searches for the partner's push that best explains the last turn.
func (p *partner) observe(last *planner, own push, now *couch, damage int64) sample {
	const rounds, roundWork = 3, 2500
	// A spin moves a handle as fast as spinSpeed times as much speed would. A point of damage counts as damageError.
	const spinSpeed, damageError = 8, 5000
	seen := sample{situation: last.situation(&last.start), side: last.partnerSide(last.start.Axis().Add(now.Axis()))}
	s := last.newSearch(func(theirs push, _ int64) int64 {
		at := last.forecast(own, theirs)
		speedGap := at.Vel.Sub(now.Vel).Len() + spinSpeed*intmath.Abs(at.Spin-now.Spin)
		return at.handles().distance(now.handles()) + speedLag*speedGap + damageError*intmath.Abs(at.damage-damage)
	})
	for i := range p.habits {
		s.try(p.habits[i].push(&seen.situation, last.strength))
	}
	s.try(own)
	for round := 0; round < rounds && s.least > roundingError/2; round++ {
		s.refine(last.work+roundWork, jointReach)
	}
	seen.force = seen.forceOf(s.best, last.strength)
	seen.unsteadiness = unsteadiness(seen.force, last.strength)
	doubt := s.least + last.forecast(own, s.best).jolts*joltError/10
	seen.weight = fullWeight * 2 * roundingError / (2*roundingError + doubt)
	return seen
}

// partnerSide is the direction in which the partner's twist pushes a couch that lies along an axis.
func (pl *planner) partnerSide(axis sim.Vec) sim.Vec {
	if pl.seat == sim.Fore {
		axis = axis.Scale(-1, 1)
	}
	return left(axis.Unit())
}

// surprise is minus the logarithm of how likely a habit is, given the samples, in hundredths of a bit.
func (p *partner) surprise(h *habit, strength int64) int64 {
	// Misses are measured in sixteenths of the noise. Beyond four times the noise they count for little more, since
	// any partner does something odd at times.
	const scale, outlier = 16, 4 * 16
	var sum int64
	for i := range p.samples {
		missed := p.samples[i].miss(h, strength)
		along, across := scale*missed.along/p.noise.along, scale*missed.across/p.noise.across
		square := along*along + across*across
		sum += p.samples[i].weight * min(square, outlier*outlier+square/16)
	}
	return h.oddness()*3/2 + sum*60/(fullWeight*scale*scale)
}

// fitHabits moves each guess on by a random walk that favours the likelier habits (the Metropolis algorithm).
func (p *partner) fitHabits(random *rand.PCG, strength int64) {
	// A guess that is stuck, hopeless bits behind another, may start again from that one.
	const hopeless = 3
	habits := slices.Clone(p.habits)
	for i := range habits {
		h, surprise := &habits[i], p.surprise(&habits[i], strength)
		try := func(other habit, allowance int64) {
			if then := p.surprise(&other, strength); then <= surprise+100*allowance {
				*h, surprise = other, then
			}
		}
		if random.Uint64()%2 == 0 {
			try(p.habits[random.Uint64()%scenarios], -hopeless)
		}
		for range fitSteps {
			next := *h
			for range 1 + random.Uint64()%2 {
				next.shift(int(random.Uint64()%traits), 3*percent(random)>>(random.Uint64()%4))
			}
			try(next, int64(bits.TrailingZeros64(random.Uint64())))
		}
	}
	p.habits = habits
}

// fitNoise averages the guesses' misses, with the usual noise counting as two samples.
func (p *partner) fitNoise(strength int64) {
	usual, weight := usualNoise(strength), int64(2*fullWeight*scenarios)
	sum := miss{weight * usual.along, weight * usual.across}
	for i := range p.samples {
		s := &p.samples[i]
		for j := range p.habits {
			missed := s.miss(&p.habits[j], strength)
			sum.along += s.weight * min(missed.along, 4*p.noise.along)
			sum.across += s.weight * min(missed.across, 4*p.noise.across)
			weight += s.weight
		}
	}
	p.noise = miss{sum.along / weight, sum.across / weight}
}

// ignoresDoorways reports whether every guess has the partner making straight for the goal.
func (p *partner) ignoresDoorways() bool {
	return !slices.ContainsFunc(p.habits, func(h habit) bool { return h[beeline] <= 0 })
}

// deviates spread the scenarios like normal noise of mean size 100: along the couch, across it, and in the heading
// that the partner sees.
var deviates = [scenarios]struct{ along, across, heading int64 }{
	{-40, 65, 100}, {40, -65, -100}, {75, 145, -60}, {-75, -145, 60}, {160, 15, 150}, {-160, -15, -150},
	{125, -100, 30}, {-125, 100, -30}, {-25, 225, 120}, {25, -225, -120}, {-190, 40, -80}, {190, -40, 80},
}

// guess is the partner's push in one scenario of the turn.
func (p *partner) guess(pl *planner, scenario int) push {
	// A couch at right angles to a doorway is a common case, and the least difference decides which way it is turned.
	const headingNoise = 16
	z, s := deviates[scenario], pl.situation(&pl.start)
	s.askew = s.door.Askew(pl.start.Heading + headingNoise*z.heading/100)
	mean := p.habits[scenario].push(&s, pl.strength)

	// What it strays across the couch is put down half to its drive and half to its twist.
	axis, half := pl.start.Axis(), p.noise.across*z.across*unsteadiness(mean.force, pl.strength)/(2*100*100)
	stray := axis.Times(p.noise.along * z.along / 100).Add(pl.partnerSide(axis).Times(half))
	return mean.plus(push{stray, half * sim.Full / sim.TwistForce}).within(pl.strength)
}
