package sim

import "cogarena/game/intmath"

const (
	// ArrivalRange is the distance from its goal at which a cog stops thrusting.
	ArrivalRange = 8
	// MaxTurn is the most brads that the control layer turns a cog in a tick.
	MaxTurn = 5
	// A cog that covers less than stuckRange in reviewTicks veers by another eighth of a turn.
	reviewTicks = 24
	stuckRange  = 6
	// A sweeping lantern swings there and back in sweepPeriod ticks, each seat sweepLag apart.
	sweepPeriod = 96
	sweepLag    = 16
	// Distances from a crate's centre: where a cog stands to work on it, where it
	// lines up to push it, and how wide it goes round it.
	approachGap = 35
	stagingGap  = 37
	skirtGap    = 46
	stagedRange = 10
	fleeStride  = 200
)

// Pilot carries out a seat's standing order. There is no pathfinding.
type Pilot struct {
	Order Order
	// Ordered is false until the seat's first order of the half.
	Ordered bool

	detour     uint8 // in eighths of a turn
	checkpoint Point
	checkTick  int
	// The latest offset to the goal and what follows from it, which a cog at rest needs again.
	offset    Point
	bearing   uint8
	thrusting bool
}

// Command gives a seat its standing order, which must name a crate if its intent needs one.
func (w *World) Command(seat int, order Order) {
	w.Pilots[seat].Order, w.Pilots[seat].Ordered = order, true
}

// thrusts holds full thrust in each direction.
var thrusts = func() (table [FullTurn]Control) {
	for angle, heading := range headings {
		table[angle] = Control{
			ThrustX: int8(heading.X * fullThrust / unitLength), ThrustY: int8(heading.Y * fullThrust / unitLength),
		}
	}
	return table
}()

// Steer turns the standing orders into this tick's controls. It is called at most once a tick.
func (w *World) Steer(controls *Controls) {
	*controls = Controls{}
	for seat := range w.Cogs {
		if cog := &w.Cogs[seat]; !cog.Idle {
			w.steer(seat, cog, &w.Pilots[seat], &controls[seat])
		}
	}
}

func (w *World) steer(seat int, cog *Cog, pilot *Pilot, control *Control) {
	if !pilot.Ordered {
		return
	}
	order := &pilot.Order
	if order.Crawl && cog.Hider {
		control.Buttons = CrawlButton
	}
	goal := order.Target
	if order.Intent != Hide && order.Intent != Sweep {
		goal, control.Buttons = w.goal(seat, control.Buttons)
	}
	if offset := goal.Sub(cog.Pos); offset != pilot.offset {
		pilot.offset, pilot.thrusting = offset, offset.dot(offset) > ArrivalRange*ArrivalRange
		if x, y := uint(offset.X+closeRange), uint(offset.Y+closeRange); x|y < 2*closeRange {
			pilot.bearing = closeBearings[y%(2*closeRange)][x%(2*closeRange)]
		} else {
			pilot.bearing = Bearing(offset)
		}
	}
	if pilot.thrusting {
		thrust := &thrusts[pilot.bearing+pilot.detour*(FullTurn/8)]
		control.ThrustX, control.ThrustY = thrust.ThrustX, thrust.ThrustY
	}
	if w.Tick-pilot.checkTick >= reviewTicks {
		pilot.review(cog.Pos, w.Tick)
	}
	turn := turnBetween(cog.Aim, pilot.bearing)
	if !cog.Hider {
		turn = w.swing(seat, cog, order.Aim, turn)
	}
	control.Turn = int8(intmath.Clamp(turn, -MaxTurn, MaxTurn))
}

func (p *Pilot) review(pos Point, tick int) {
	if p.thrusting && pos.Dist2(p.checkpoint) < stuckRange*stuckRange {
		p.detour = (p.detour + 1) % 8
	} else {
		p.detour = 0
	}
	p.checkpoint, p.checkTick = pos, tick
}

// goal returns where a cog heads, and its buttons.
func (w *World) goal(seat int, buttons uint8) (Point, uint8) {
	cog, order := &w.Cogs[seat], &w.Pilots[seat].Order
	switch order.Intent {
	case Wait:
		return cog.Pos, buttons
	case Flee:
		if threat := w.threat(seat); threat != cog.Pos {
			away, distance := cog.Pos.Sub(threat).Times(fleeStride), cog.Pos.Dist(threat)
			return cog.Pos.Add(Point{away.X / distance, away.Y / distance}).Inset(1), buttons
		}
	case Chase:
		if quarry := w.NearestLit(cog.Pos); quarry != nil {
			return quarry.Pos, buttons
		}
		if cog.Sighted {
			return cog.Sighting, buttons
		}
	case Push:
		crate := &w.crates[order.Crate]
		if crate.Within(Reach, cog.Pos) {
			buttons = 0 // a crawling cog cannot push
		}
		return pushGoal(cog.Pos, crate.Pos, order.Target), buttons
	case Lock, Pry:
		crate := &w.crates[order.Crate]
		if !crate.Within(Reach, cog.Pos) {
			return approach(cog.Pos, crate.Pos), buttons
		}
		if order.Intent == Lock {
			return cog.Pos, buttons | LockButton
		}
		return cog.Pos, buttons | PryButton
	}
	return order.Target, buttons
}

// approach is the point in front of the side of a crate whose line is closest to pos.
func approach(pos, centre Point) Point {
	var best Point
	least := Width + Height
	for _, side := range [...]Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		if gap := intmath.Abs(pos.Sub(centre).dot(side) - crateHalf); gap < least {
			best, least = side, gap
		}
	}
	return centre.Add(best.Times(approachGap)).Inset(1)
}

// pushGoal takes a cog round behind a crate, and from there to the target.
func pushGoal(pos, centre, target Point) Point {
	if target == centre {
		return target
	}
	axis := target.Sub(centre).majorAxis()
	forward := axis.Times(intmath.Sign(target.Sub(centre).dot(axis)))
	staging, offset := centre.Sub(forward.Times(stagingGap)), pos.Sub(centre)
	switch {
	case offset.dot(forward) < 0 && pos.Dist(staging) <= stagedRange:
		return target
	case offset.dot(forward) < 0:
		return staging.Inset(1)
	case offset.dot(axis.across()) < 0:
		return staging.Sub(axis.across().Times(skirtGap)).Inset(1)
	}
	return staging.Add(axis.across().Times(skirtGap)).Inset(1)
}

// nearest keeps the closest to from of the points that it is offered, the first on a tie.
type nearest struct {
	from, best Point
	found      bool
}

func (n *nearest) wouldTake(p Point) bool { return !n.found || p.Dist2(n.from) < n.best.Dist2(n.from) }

// threat is what a hider flees from.
func (w *World) threat(hider int) Point {
	pos := w.Cogs[hider].Pos
	seen, beam, noise := nearest{from: pos}, nearest{from: pos}, nearest{from: pos, best: Centre}
	for _, seat := range w.Seekers() {
		p := w.Cogs[seat].Pos
		if seen.wouldTake(p) && p.Dist2(pos) <= HiderSight*HiderSight && w.seesSeat(hider, seat) {
			seen.best, seen.found = p, true
		}
	}
	if seen.found {
		return seen.best
	}
	for _, seat := range w.Seekers() {
		if seeker := &w.Cogs[seat]; beam.wouldTake(seeker.Pos) && w.BeamNear(seeker, pos) {
			beam.best, beam.found = seeker.Pos, true
		}
	}
	if beam.found {
		return beam.best
	}
	for _, sound := range w.Sounds() {
		if sound.Kind == BreakSound && noise.wouldTake(sound.Pos) {
			noise.best, noise.found = sound.Pos, true
		}
	}
	return noise.best
}

// NearestLit is the lit hider nearest to pos, or nil.
func (w *World) NearestLit(pos Point) (quarry *Cog) {
	for seat := w.Half; seat < Seats; seat += 2 {
		if hider := &w.Cogs[seat]; hider.Lit && (quarry == nil || hider.Pos.Dist2(pos) < quarry.Pos.Dist2(pos)) {
			quarry = hider
		}
	}
	return quarry
}

// swing is the turn that a seeker wants for its lantern, given the turn toward its goal.
func (w *World) swing(seat int, cog *Cog, mode AimMode, toGoal int) int {
	switch hiders := (*[Seats - 1]Cog)(w.Cogs[w.Half&1:]); {
	case mode == AimHold:
		return 0
	case hiders[0].Lit || hiders[2].Lit || hiders[4].Lit:
		return turnBetween(cog.Aim, Bearing(w.NearestLit(cog.Pos).Pos.Sub(cog.Pos)))
	case mode == AimSweep && uint32(w.Tick+sweepLag*seat+sweepPeriod/4)%sweepPeriod >= sweepPeriod/2:
		return -MaxTurn
	case mode == AimSweep:
		return MaxTurn
	case mode == AimTrack:
		if heard := w.latestSound(cog.Pos); heard != nil {
			return turnBetween(cog.Aim, Bearing(heard.Pos.Sub(cog.Pos)))
		}
	}
	return toGoal
}

func (w *World) latestSound(pos Point) (latest *Sound) {
	for i := range w.soundCount {
		if sound := &w.sounds[i]; sound.Audible(pos) && (latest == nil || sound.Birth > latest.Birth) {
			latest = sound
		}
	}
	return latest
}
