package frames

import (
	"cogarena/game/frames"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	// The trail gains a point for each trailStride moved. The oldest of it, and of the scuffs, fade.
	trailStride = view.Metre * 3 / 4
	maxTrail    = 120
	maxScuffs   = 40
)

// knockTicks is how long each kind of damage stays on the board.
var knockTicks = map[sim.EventKind]int{sim.Scrape: second / 3, sim.Impact: second, sim.Drop: 3 * second / 2}

type knock struct {
	frames.Point
	Kind   string  `json:"kind"`
	Points int64   `json:"points"`
	Age    float64 `json:"age"`
}

// marks are what the couch leaves behind. Frames share the lists, which are only ever appended to.
type marks struct {
	trail, scuffs []frames.Point
	trailEnd      sim.Vec
	knocks        frames.Fading[knock]
}

func (m *marks) follow(w *sim.World, events []sim.Event) {
	if w.Pos.Sub(m.trailEnd).Longer(trailStride) {
		m.trail, m.trailEnd = appendAtMost(maxTrail, m.trail, point(w.Pos)), w.Pos
	}
	for _, e := range events {
		ticks, damaging := knockTicks[e.Kind]
		if !damaging {
			continue
		}
		k := knock{Point: point(e.Pos), Kind: e.Kind.String()}
		if e.Kind != sim.Drop {
			k.Point, k.Points = point(nearestWall(w.Course, e.Pos)), e.Amount
			m.scuffs = appendAtMost(maxScuffs, m.scuffs, k.Point)
		}
		m.knocks.Add(k, w.Tick, ticks)
	}
}

// nearestWall is where a disc that is centred on p made contact.
func nearestWall(course *sim.Course, p sim.Vec) sim.Vec {
	contact, gap := p, int64(2*sim.HullRadius)
	for _, wall := range course.Walls {
		if at := wall.Nearest(p); !at.Sub(p).Longer(gap) {
			contact, gap = at, at.Sub(p).Len()
		}
	}
	return contact
}

func appendAtMost(limit int, points []frames.Point, p frames.Point) []frames.Point {
	return append(points[max(len(points)+1-limit, 0):], p)
}
