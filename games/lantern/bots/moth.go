package bots

import (
	"cogarena/game/intmath"
	"cogarena/games/lantern/sim"
)

const (
	cornerRange = 24
	centreRange = 120
	// wanderTurns is how long a seeking moth keeps one waypoint.
	wanderTurns  = 4
	wanderMargin = 24
)

// Moth decides for the weak baseline: it hides in the far corner and seeks at random.
func Moth(w *sim.World, seat int, seed int64) sim.Order {
	pos := w.Cogs[seat].Pos
	if w.Cogs[seat].Hider {
		if pos.Dist(sim.FarCorner) > cornerRange {
			return crawl(sim.Scout, sim.FarCorner, "making for the far corner")
		}
		return crawl(sim.Hide, sim.FarCorner, "sitting in the far corner")
	}
	for _, hider := range w.Hiders() {
		if w.Cogs[hider].Lit {
			return move(sim.Chase, w.Cogs[hider].Pos, sim.AimTrack, "drawn to the light")
		}
	}
	if w.Turn()%wanderTurns == 0 && pos.Dist(sim.Centre) > centreRange {
		return move(sim.Beeline, sim.Centre, sim.AimSweep, "back to the middle")
	}
	rand := sim.NewRand(seed ^ int64(seat)<<8)
	for range w.Turn()/wanderTurns + 1 {
		rand.Next()
	}
	x := intmath.Clamp(rand.Below(sim.Width), wanderMargin, sim.Width-wanderMargin)
	y := intmath.Clamp(rand.Below(sim.Height), wanderMargin, sim.Height-wanderMargin)
	return move(sim.Sweep, sim.Point{X: x, Y: y}, sim.AimSweep, "fluttering about")
}
