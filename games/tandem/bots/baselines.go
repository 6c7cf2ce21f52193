// Package bots holds Tandem's two baselines, which read the true state.
package bots

import (
	"math"

	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// aim is the drive that points from one place to another.
func aim(from, to sim.Vec) sim.Vec { return to.Sub(from).FlipY().Unit() }

// Mule heads straight for the goal, whatever is in the way.
func Mule(w *sim.World) view.Order {
	const effort = 140
	return view.Order{
		Order: sim.Order{Drive: aim(w.Pos, w.Course.Goal().Centre()), Effort: effort},
		Note:  "The goal is that way.",
		Say:   "Coming through!",
	}
}

// Porter's distances, in micrometres.
const (
	lineUpFrom   = 2_800_000 // further than this from a doorway, it makes for a spot in front
	waypointGap  = 2_000_000
	backOffGap   = 2_500_000
	pivotRadius  = 1_400_000
	wedgedBeyond = 1_500_000
	braceWithin  = 1_500_000
	fullPaceGap  = 3_000_000
)

// Porter's other thresholds.
const (
	slowSpeed      = 8000
	realignBeyond  = 22 // brads
	twistBeyond    = 7  // brads
	steadySpin     = 768
	braceStrain    = 600_000
	maxPartnerPull = 2_400_000
)

// Porter carries from doorway to doorway, turns in the middle of a room, and
// gives way to a partner that seems to agree. It reads the true state.
func Porter(w *sim.World, seat int) view.Order {
	s := assess(w)
	move := view.Order{
		Order: sim.Order{Drive: aim(w.Pos, s.target), Yield: 51},
		Note:  "Line up on the next doorway, then walk through.",
	}
	pace := intmath.Clamp(sim.Full*s.target.Sub(w.Pos).Len()/fullPaceGap, 12, sim.Full)
	agreed := agreement(w, seat, move.Drive)
	switch {
	case s.wedged:
		move.Effort, move.Say = max(pace, 140), "Stuck. Back it up."
	case s.pivoting:
		move.Effort, move.Say = min(pace, 90), "Pivot!"
	case agreed < -sim.One/2:
		move.Effort, move.Yield, move.Say = pace, 26, "No, this way."
	case agreed > sim.One/2:
		move.Effort, move.Yield, move.Say = min(pace, 128), 153, "Right with you."
	default:
		move.Effort, move.Say = pace, "Keep it coming."
	}

	if intmath.Abs(s.askew) > twistBeyond || intmath.Abs(w.Spin) > steadySpin {
		move.Twist = intmath.Clamp(5*s.askew-4*w.Spin/256, -sim.Full, sim.Full)
	}
	if !s.wedged && !s.pivoting && (intmath.Abs(s.side) <= braceWithin || w.Strain[seat].Longer(braceStrain)) {
		move.Brace = 217
	}
	return move
}

// situation is how Porter sees the couch's position.
type situation struct {
	// side is how far the couch is past the next doorway: negative in front of it.
	side int64
	// askew is the turn, in brads, that would line either end up with the way ahead.
	askew            int64
	target           sim.Vec
	pivoting, wedged bool
}

func assess(w *sim.World) situation {
	goal := w.Course.Goal().Centre()
	s := situation{side: math.MaxInt64, target: goal}
	axis := goal.Sub(w.Pos)
	var door *sim.Doorway
	if w.DoorsCleared < len(w.Course.Doorways) {
		door = &w.Course.Doorways[w.DoorsCleared]
		axis, s.side = door.Through, w.Pos.Sub(door.Centre).Along(door.Through)
		s.target = door.Centre.Add(axis.Times(waypointGap))
		if s.side < -lineUpFrom {
			s.target = door.Centre.Sub(axis.Times(waypointGap))
		}
	}

	s.askew = int64(int8(sim.Bearing(axis) - sim.Bearing(w.Axis())))
	if intmath.Abs(s.askew) > sim.Brads/4 {
		s.askew -= intmath.Sign(s.askew) * sim.Brads / 2
	}
	slow := w.Vel.Len() < slowSpeed
	if intmath.Abs(s.askew) > realignBeyond && s.side < 0 {
		s.target = w.Course.Route[w.DoorsCleared].Centre()
		s.pivoting = slow || !s.target.Sub(w.Pos).Longer(pivotRadius)
	}
	s.wedged = slow && !s.pivoting && w.Contacts.Count > 0 && s.target.Sub(w.Pos).Longer(wedgedBeyond)
	if s.wedged && door != nil {
		s.target = door.Centre.Sub(door.Through.Times(backOffGap))
	}
	return s
}

// agreement guesses the partner's push from the strain, and compares it with a drive.
func agreement(w *sim.World, seat int, drive sim.Vec) int64 {
	partner := w.Strain[seat].Scale(4, 1).Add(w.Force(seat).Scale(3, 1)).Limit(maxPartnerPull)
	if partner == (sim.Vec{}) {
		return 0
	}
	return partner.Unit().Along(drive.FlipY().Unit())
}
