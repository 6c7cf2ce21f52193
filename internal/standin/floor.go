package standin

import (
	"slices"
	"sync"

	"cogarena/games/lantern/sim"
)

// This file is what the model makes of Lantern's map, which never changes.

const (
	gridStep = 20
	// clearance keeps a route this far from the walls.
	clearance = 7
	// stride is about as far as a cog walks in a turn.
	stride = 340
)

// floor is the grid of places where a cog can stand.
type floor struct {
	open   [sim.Height][sim.Width]bool
	places []sim.Point
	// next lists each place's neighbours, and steps counts the moves from every place to it.
	next  [][]int
	steps []func() []int
}

var loadFloor = sync.OnceValue(func() *floor {
	f := &floor{}
	for y := range f.open {
		for x := range f.open[y] {
			f.open[y][x] = true
		}
	}
	for _, wall := range sim.Walls {
		for y := max(wall.Y-clearance, 0); y < min(wall.Y+wall.H+clearance, sim.Height); y++ {
			clear(f.open[y][max(wall.X-clearance, 0):min(wall.X+wall.W+clearance, sim.Width)])
		}
	}
	// The places are those that can be walked to from the first.
	f.places = []sim.Point{{X: 30 * gridStep, Y: 5 * gridStep}}
	index := map[sim.Point]int{f.places[0]: 0}
	for i := 0; i < len(f.places); i++ {
		f.next = append(f.next, nil)
		f.steps = append(f.steps, sync.OnceValue(func() []int { return f.stepsTo(i) }))
		for _, move := range []sim.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			place := f.places[i].Add(move.Times(gridStep))
			if !f.clear(f.places[i], place) {
				continue
			}
			if _, known := index[place]; !known {
				index[place], f.places = len(f.places), append(f.places, place)
			}
			f.next[i] = append(f.next[i], index[place])
		}
	}
	return f
})

// clear reports whether a cog can walk straight between two points. It may start against a wall.
func (f *floor) clear(from, to sim.Point) bool {
	const spacing = 4
	count := from.Dist(to)/spacing + 1
	for i := min(2, count); i <= count; i++ {
		x, y := from.X+(to.X-from.X)*i/count, from.Y+(to.Y-from.Y)*i/count
		if uint(x) >= sim.Width || uint(y) >= sim.Height || !f.open[y][x] {
			return false
		}
	}
	return true
}

func (f *floor) stepsTo(goal int) []int {
	steps := slices.Repeat([]int{-1}, len(f.places))
	steps[goal] = 0
	for queue := []int{goal}; len(queue) > 0; queue = queue[1:] {
		for _, next := range f.next[queue[0]] {
			if steps[next] < 0 {
				steps[next], queue = steps[queue[0]]+1, append(queue, next)
			}
		}
	}
	return steps
}

func (f *floor) nearest(point sim.Point) int {
	best := 0
	for i, place := range f.places {
		if place.Dist2(point) < f.places[best].Dist2(point) {
			best = i
		}
	}
	return best
}

// leg is the place in a straight line from one point that is nearest to a goal, on foot.
func (f *floor) leg(from, goal sim.Point) sim.Point {
	if f.clear(from, goal) {
		return goal
	}
	steps, best := f.steps[f.nearest(goal)](), f.nearest(from)
	for i, place := range f.places {
		if steps[i] < steps[best] && place.Dist2(from) <= stride*stride && f.clear(from, place) {
			best = i
		}
	}
	return f.places[best]
}
