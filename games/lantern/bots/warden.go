package bots

import (
	"cogarena/game/intmath"
	"cogarena/games/lantern/sim"
)

const (
	// A crate closes a nook when it is within mouthRange of the opening's middle,
	// or within coverRange of its line and across coverPercent of it.
	mouthRange   = 36
	coverRange   = 32
	coverPercent = 60
	maxPushes    = 2
	lockRange    = 96
	// pryAfter is how many hot turns in a row make a seeker suspect a locked crate.
	pryAfter      = 3
	waypointRange = 40
)

// Warden is one seat's memory for the standard baseline, which shuts itself in
// a nook and patrols a fixed lane. The zero value is ready.
type Warden struct {
	half                           int
	pushes, flights, hot, waypoint int
}

// Decide gives the seat's order for the turn that is open.
func (b *Warden) Decide(w *sim.World, seat int) sim.Order {
	if b.half != w.Half {
		*b = Warden{half: w.Half}
	}
	switch {
	case !w.Cogs[seat].Hider:
		return b.seek(w, seat)
	case w.Hunting:
		return b.hide(w, seat)
	}
	return b.build(w, seat)
}

func (b *Warden) build(w *sim.World, seat int) sim.Order {
	cog, nook, crates := &w.Cogs[seat], sim.Nooks[seat/2], w.Crates()
	ends := nook.Opening[0].Add(nook.Opening[1])
	mouth := sim.Point{X: ends.X / 2, Y: ends.Y / 2}
	id := sim.NearestCrate(crates, sim.Loose, mouth)
	if cog.Locks > 0 || id == sim.NoCrate {
		return move(sim.Hide, nook.Anchor, sim.AimTarget, "settling into the nook")
	}
	placed := crates[id].Pos.Dist(mouth) <= mouthRange || covers(crates[id].Pos, nook.Opening)
	if !placed && b.pushes < maxPushes && w.ActLeft() > w.TurnTicks {
		b.pushes++
		return sim.Order{Intent: sim.Push, Crate: id, Target: mouth, Note: "closing the nook"}
	}
	b.pushes = 0
	if !crates[id].Within(lockRange, cog.Pos) {
		id = sim.NearestCrate(crates, sim.Loose, cog.Pos)
	}
	return sim.Order{Intent: sim.Lock, Crate: id, Target: crates[id].Pos, Note: "locking up"}
}

func covers(crate sim.Point, opening [2]sim.Point) bool {
	line, low, high, across, along := opening[0].X, opening[0].Y, opening[1].Y, crate.X, crate.Y
	if low == high {
		line, low, high, across, along = low, line, opening[1].X, along, across
	}
	covered := min(high, along+sim.CrateSize/2) - max(low, along-sim.CrateSize/2)
	return intmath.Abs(line-across) <= coverRange && covered*100/(high-low) >= coverPercent
}

func (b *Warden) hide(w *sim.World, seat int) sim.Order {
	pos := w.Cogs[seat].Pos
	for _, seeker := range w.Seekers() {
		if w.BeamNear(&w.Cogs[seeker], pos) {
			b.flights++
			return crawl(sim.Flee, pos, "a beam is close")
		}
	}
	return crawl(sim.Hide, sim.Nooks[(seat/2+b.flights)%len(sim.Nooks)].Anchor, "lying low")
}

func (b *Warden) seek(w *sim.World, seat int) sim.Order {
	pos := w.Cogs[seat].Pos
	if quarry := w.NearestLit(pos); quarry != nil {
		b.hot = 0
		return move(sim.Chase, quarry.Pos, sim.AimTrack, "a hider is in the light")
	}
	b.hot++
	if w.Heartbeat(seat) < sim.Hot {
		b.hot = 0
	}
	if id := sim.NearestCrate(w.Crates(), sim.Locked, pos); b.hot >= pryAfter && id != sim.NoCrate {
		return sim.Order{Intent: sim.Pry, Crate: id, Target: w.Crates()[id].Pos, Note: "somebody is behind a lock"}
	}
	lane := &sim.SweepLanes[seat/2]
	if pos.Dist(lane[b.waypoint]) < waypointRange {
		b.waypoint = (b.waypoint + 1) % len(lane)
	}
	return move(sim.Sweep, lane[b.waypoint], sim.AimSweep, "walking the lane")
}
