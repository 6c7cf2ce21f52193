package explain

import (
	"slices"

	"cogarena/games/tandem/sim"
)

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
