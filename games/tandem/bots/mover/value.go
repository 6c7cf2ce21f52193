package mover

import (
	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// Beside a stranger, what a position will cost depends on much more than the way that is left: on which carrier leads,
// on what the partner will do next, on how far it strays. A small neural network estimates that extra cost. TestTrain
// fits its weights, by playing beside partners of random habits.

const (
	// The first evenFeatures of a position stay the same in a mirror, and the rest change sign.
	evenFeatures, allFeatures = 17, 29
	neurons                   = 40
	// unit stands for 1, in features, in weights and in the network's answer.
	unit = 256
)

// features describes a position relative to its next doorway, in numbers of about the size of unit.
type features [allFeatures]int64

// neuron holds a weight for each feature, and then that of its output.
type neuron [allFeatures + 1]int64

// value is the network's answer. Each neuron sees both the position and its mirror image, so the two get the same.
func (f *features) value() (sum int64) {
	for i := range weights {
		n := &weights[i]
		var even, odd int64
		for j := range evenFeatures {
			even += n[j] * f[j]
		}
		for j := evenFeatures; j < allFeatures; j++ {
			odd += n[j] * f[j]
		}
		sum += n[allFeatures] * (max(0, even+odd) + max(0, even-odd))
	}
	return sum / (unit * unit)
}

func (pl *planner) features(at *couch, h *habit, noise miss) features {
	const metre, speed, spin, force = view.Metre, 80_000, 8000, usualStrength / 2
	// in measures x in units of size, up to a limit. A tight limit makes a feature tell small values apart.
	in := func(x, size, limit int64) int64 { return intmath.Clamp(x*unit/size, -limit*unit, limit*unit) }
	narrowness := func(door *sim.Doorway) int64 { return in(3*sim.NarrowestDoor, max(door.Width, metre), 3) - 2*unit }

	s := pl.situation(at)
	ahead, side := s.door.Through, left(s.door.Through)
	own, theirs := at.Handle(pl.seat).Sub(at.Pos), h.push(&s, usualStrength)
	pull := theirs.force.Add(pl.partnerSide(at.Axis()).Times(theirs.twist * sim.TwistForce / sim.Full))
	following := &pl.doors[min(at.next+1, len(pl.doors)-1)]
	onward, bend := following.Centre.Sub(s.door.Centre), in(following.Through.Along(side), sim.One, 1)
	pillar := pl.towardPillar(at.Pos)
	return features{
		unit, in(s.past+standOff, metre, 3), in(s.past+insideGap, metre, 1), in(intmath.Abs(s.askew), 512, 2),
		in(at.Vel.Along(ahead), speed, 2), in(own.Along(ahead), metre, 2), narrowness(s.door),
		in(theirs.force.Along(ahead), force, 2), in(h[throughEffort]-priors[throughEffort].usual, 30, 2),
		in(noise.across, pl.strength/12, 3) - unit, in(pl.damageCost, tickCost, 4) - 2*unit,
		in(onward.Along(ahead), 2*metre, 3) - unit, intmath.Abs(bend), narrowness(following),
		in(pillar.Len(), metre, 2), in(pillar.Along(ahead), metre, 2), in(int64(at.touched), 1, 1),

		in(s.aside, metre, 3), in(s.aside, metre/2, 1) * 3 / 2, in(s.askew, 300, 1) * 3 / 2,
		in(s.aside-sim.HandleOffset*s.askew/headingsPerRadian, metre*2/3, 1) * 3 / 2,
		in(at.Vel.Along(side), speed, 2), in(at.Spin, spin, 2), in(own.Along(side), metre, 2),
		in(pull.Along(side), force*2/3, 3), in(theirs.twist, sim.Full*2/3, 2),
		in(onward.Along(side), 2*metre, 3), bend, in(pillar.Along(side), metre, 2),
	}
}

// towardPillar points to the pillars that a turning couch might meet, and is longer the nearer they are.
func (k *knownMap) towardPillar(from sim.Vec) (sum sim.Vec) {
	const reach = 3_000_000
	for _, pillar := range k.pillars {
		if way := pillar.Sub(from); !way.Longer(reach) {
			sum = sum.Add(way.Unit().Times(reach - way.Len()))
		}
	}
	return sum
}

// extraCost is what a position will cost beside a partner, beyond the way that is left, and beyond the extra cost of
// the exit from its next doorway.
func (pl *planner) extraCost(at *couch, h *habit, noise miss) int64 {
	const work = 12
	if at.next == len(pl.doors) {
		return 0
	}
	pl.work += work
	f := pl.features(at, h, noise)
	return f.value() * pl.valueCost() / unit
}

// valueCost is the cost that a value of 1 stands for. It is part time and part damage.
func (pl *planner) valueCost() int64 { return 12 * (pl.damageCost + tickCost) }
