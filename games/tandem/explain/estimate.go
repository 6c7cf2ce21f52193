package explain

import (
	"slices"

	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// The ticks that two movers take to finish, as fitted by least squares to their play under the default settings: for
// each metre, each change of direction and each narrow doorway, and for being a quarter turn askew of the next doorway
// and a metre off its centre line. They need not reach the middle of the goal room, which saves headStart.
const (
	metreTicks, bendTicks, narrowTicks = 10, 37, 22
	askewTicks, asideTicks             = 30, 10
	headStart                          = 28
	// The fit is good to within leastDoubt ticks, plus doubtPercent of the time.
	leastDoubt, doubtPercent = 25, 12
	// damageMetres is how far they go for a point of damage.
	damageMetres = 5
)

// Expect is the score, in millionths, that two movers can expect from a couch that is moving freely.
func Expect(w *sim.World) int64 {
	way, ticks := wayLeft(w.Course, w.Pos), ticksLeft(w)
	condition := max(0, w.Condition()-way/(damageMetres*view.Metre))
	spare, doubt := int64(w.Rules.MaxTicks-w.Elapsed())-ticks, leastDoubt+ticks*doubtPercent/100

	delivered := sim.DeliveryScore + w.Course.SpeedScore(int64(w.Tick)+ticks+min(spare, 0)) +
		sim.ConditionScore(condition)
	shortfall := (w.Course.Length - w.Arc) * max(0, -spare) / ticks
	undelivered := sim.PartialScore(max(w.Progress, sim.Permille-sim.Permille*shortfall/w.Course.Length), condition)
	chance := intmath.Clamp(spare+doubt, 0, 2*doubt)
	return undelivered + (delivered-undelivered)*chance/(2*doubt)
}

func ticksLeft(w *sim.World) int64 {
	ticks := metreTicks*wayLeft(w.Course, w.Pos)/view.Metre - headStart
	doors := doorsAhead(w.Course, w.Pos)
	for i, door := range doors {
		if door.Width < sim.NarrowDoor {
			ticks += narrowTicks
		}
		if i == 0 {
			ticks += askewTicks*intmath.Abs(door.Askew(w.Heading))/(sim.Headings/4) +
				asideTicks*aside(&door, w.Pos)/view.Metre
		} else if door.Through != doors[i-1].Through {
			ticks += bendTicks
		}
	}
	return max(ticks, 1)
}

// aside is how far a place is from a doorway's centre line.
func aside(door *sim.Doorway, pos sim.Vec) int64 {
	return intmath.Abs(pos.Sub(door.Centre).Along(sim.Vec{X: door.Through.Y, Y: door.Through.X}))
}

// doorsAhead lists the doorways between a place and the goal. Unlike the count of cleared doorways, it grows again if
// the couch is shoved back through one.
func doorsAhead(course *sim.Course, pos sim.Vec) []sim.Doorway {
	return course.Doorways[max(0, slices.Index(course.Route, sim.CellAt(pos))):]
}

// wayLeft is the distance from a place to the middle of the goal room, from doorway to doorway. The game's own
// progress goes by the middles of the rooms, and so leaps when the couch cuts a corner.
func wayLeft(course *sim.Course, pos sim.Vec) (length int64) {
	for _, door := range doorsAhead(course, pos) {
		length, pos = length+door.Centre.Sub(pos).Len(), door.Centre
	}
	return length + course.Goal().Centre().Sub(pos).Len()
}
