package shade

import (
	"math"
	"slices"
	"sync"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// room is a place where shade hides.
type room struct {
	*sim.Room
	// corner is beside the doorway, so light reaches it only from there or from inside.
	corner sim.Point
	// shut is where a crate closes the doorway from inside, in a room that starts with one.
	shut sim.Point
	// drawback is how many pixels further a hider would walk for the best room.
	drawback int
}

var rooms = [...]room{
	{Room: &sim.Rooms[0], corner: sim.Point{X: 212, Y: 404}, shut: sim.Point{X: 228, Y: 332}},
	{Room: &sim.Rooms[1], corner: sim.Point{X: 1020, Y: 252}, shut: sim.Point{X: 1007, Y: 332}},
	{Room: &sim.Rooms[2], corner: sim.Point{X: 740, Y: 204}, drawback: 100},
	{Room: &sim.Rooms[3], corner: sim.Point{X: 495, Y: 455}, drawback: 250},
}

var loadCorners = sync.OnceValue(func() (corners [len(rooms)]*goal) {
	g := newGrid(fineSpacing)
	for i := range rooms {
		corners[i] = g.toward(rooms[i].corner)
	}
	return corners
})

func (r *room) canShut() bool { return r.shut != sim.Point{} }

// looseCrate is the crate with which the room can be shut, or NoCrate.
func (r *room) looseCrate(crates []view.Crate) sim.CrateID {
	return sim.CrateID(slices.IndexFunc(crates, func(c view.Crate) bool {
		return r.canShut() && c.State == sim.CrateStateNames[sim.Loose] && r.Floor.Contains(sim.At(c.Pos))
	}))
}

// chooseRoom shares the rooms out among the team so that it walks least, and returns a rank's.
func chooseRoom(v *view.Hider, rank int) int {
	var costs [sim.TeamSize][len(rooms)]int
	for mate, seen := range v.Team {
		for i, corner := range loadCorners() {
			if pos := sim.At(seen.Pos); !seen.Found && !rooms[i].Floor.Contains(pos) {
				costs[mate][i] = corner.distanceFrom(pos) + rooms[i].drawback
				if rooms[i].locked(v.Crates) {
					costs[mate][i] += lockedOutCost
				}
			}
		}
	}
	const n = len(rooms)
	best, least := 0, math.MaxInt
	for sharing := range n * n * n {
		chosen, total := [sim.TeamSize]int{sharing % n, sharing / n % n, sharing / n / n}, 0
		for mate, i := range chosen {
			total += costs[mate][i]
			if next := (mate + 1) % sim.TeamSize; chosen[next] == i && !v.Team[mate].Found && !v.Team[next].Found {
				total += sharedRoomCost
			}
		}
		if total < least {
			best, least = chosen[rank], total
		}
	}
	return best
}

// locked reports whether a locked crate stands in the doorway, on either side.
func (r *room) locked(crates []view.Crate) bool {
	return slices.ContainsFunc(crates, func(c view.Crate) bool {
		return c.State == sim.CrateStateNames[sim.Locked] && sim.At(c.Pos).Dist(r.Door) <= doorRange
	})
}
