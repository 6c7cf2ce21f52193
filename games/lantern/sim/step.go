package sim

import "cogarena/game/intmath"

// Control is one seat's input for one tick.
type Control struct {
	ThrustX, ThrustY, Turn int8
	Buttons                uint8
}

// The bits of Control.Buttons.
const (
	LockButton = 1 << iota
	PryButton
	CrawlButton
)

// Controls are the whole input of one tick.
type Controls [Seats]Control

// Speeds and accelerations, in fine units on each axis.
const (
	hiderSpeed   = 704
	seekerSpeed  = 768
	walkAccel    = 76
	crawlAccel   = 38
	crawlPercent = 40
	fullThrust   = 100
	// coasting is the share of its speed, out of Fine, that a cog keeps without thrust.
	coasting = 144
	// Below restSpeed a cog counts as standing still.
	restSpeed = 8
	// bouncePercent of their difference in speed passes between two cogs that collide.
	bouncePercent = 40
)

const (
	// TagRange is the distance within which a seeker finds a hider at once.
	TagRange = 24
	// caughtGap separates found hiders in the pen.
	caughtGap = 24
)

// Step runs one tick, which Begin has readied.
func (w *World) Step(controls *Controls) {
	var touched uint16
	var busy bool
	for seat := range w.Cogs {
		cog := &w.Cogs[seat]
		if cog.Idle {
			cog.Vel, cog.Crawl = Point{}, false
			continue
		}
		cog.move(controls[seat])
		touched |= w.touching.at(cog.Pos)
		busy = busy || controls[seat].Buttons&(LockButton|PryButton) != 0 || cog.Work > 0
	}
	if w.collide() || touched != 0 {
		w.meetCrates()
	}
	if busy {
		w.work(controls)
	}
	w.footsteps()
	if w.Hunting {
		w.detect()
	}
	w.expireSounds()
	w.Tick++
	w.endAct()
}

func (c *Cog) topSpeed() int {
	if c.Hider {
		return hiderSpeed
	}
	return seekerSpeed
}

func (c *Cog) move(control Control) {
	c.Aim += uint8(control.Turn)
	c.Crawl = control.Buttons&CrawlButton != 0
	limit, accel := c.topSpeed(), walkAccel
	if c.Crawl {
		limit, accel = limit*crawlPercent/100, crawlAccel
	}
	c.Vel = Point{accelerate(c.Vel.X, control.ThrustX, accel, limit), accelerate(c.Vel.Y, control.ThrustY, accel, limit)}
	if c.Vel == (Point{}) {
		c.moved = Point{}
		return
	}
	start := c.Exact
	if strideFloor.open(c.Pos) {
		c.Place(start.Add(c.Vel))
	} else {
		c.travel(&c.Vel.X, axisX)
		c.travel(&c.Vel.Y, axisY)
	}
	c.moved = c.Exact.Sub(start)
}

func accelerate(speed int, thrust int8, accel, limit int) int {
	if thrust != 0 {
		speed += int(thrust) * accel / fullThrust
	} else if speed = speed * coasting / Fine; intmath.Abs(speed) < restSpeed {
		return 0
	}
	return intmath.Clamp(speed, -limit, limit)
}

// travel moves along one axis a pixel at a time, slipping round corners and stopping at walls.
func (c *Cog) travel(speed *int, axis Point) {
	for left := *speed; left != 0; {
		piece := intmath.Clamp(left, -Fine, Fine)
		left -= piece
		to := c.Exact.Add(axis.Times(piece))
		if Free(pixel(to)) {
			c.Place(to)
		} else if !c.sidestep(to, axis) {
			*speed = 0
			return
		}
	}
}

var sidesteps = [...]int{1, -1, 2, -2, 3, -3}

func (c *Cog) sidestep(blocked, axis Point) bool {
	from, side := pixel(blocked), axis.across()
	for _, shift := range &sidesteps {
		if to := from.Add(side.Times(shift)); Free(to) {
			c.Place(blocked.along(axis).Add(to.along(side).Times(Fine)))
			return true
		}
	}
	return false
}

// collide pushes overlapping cogs apart, idle ones too, and reports whether any overlapped.
func (w *World) collide() (met bool) {
	for i := range Seats - 1 {
		a := &w.Cogs[i]
		for j := i + 1; j < Seats; j++ {
			b := &w.Cogs[j]
			if uint(a.Pos.X-b.Pos.X+2*smallBody) <= 4*smallBody && uint(a.Pos.Y-b.Pos.Y+2*smallBody) <= 4*smallBody {
				separate(a, b)
				met = true
			}
		}
	}
	return met
}

func separate(a, b *Cog) {
	const span = (2*smallBody + 1) * Fine
	axis := a.Exact.Sub(b.Exact).majorAxis()
	gap := a.Exact.Sub(b.Exact).dot(axis)
	shove := (span - intmath.Abs(gap) + 1) / 2
	if gap < 0 {
		shove = -shove
	}
	bounce := a.Vel.Sub(b.Vel).dot(axis) * bouncePercent / 100
	a.jostle(axis.Times(shove), axis.Times(-bounce))
	b.jostle(axis.Times(-shove), axis.Times(bounce))
}

func (c *Cog) jostle(shove, kick Point) {
	if to := c.Exact.Add(shove); Free(pixel(to)) {
		c.Place(to)
		c.Vel = c.Vel.Add(kick)
	}
}

func (w *World) footsteps() {
	for seat := range w.Cogs {
		cog := &w.Cogs[seat]
		if w.Tick-cog.lastStep >= stepInterval && !cog.Idle && !cog.Crawl && 4*cog.Vel.dot(cog.Vel) > cog.topSpeed()*cog.topSpeed() {
			cog.lastStep = w.Tick
			w.makeSound(StepSound, cog.Pos)
		}
	}
}

func (w *World) detect() {
	w.HuntPlayed[w.Half]++
	for seat := w.Half; seat < Seats; seat += 2 {
		hider := &w.Cogs[seat]
		if hider.Found {
			continue
		}
		lighter, tagger := w.watchers(hider.Pos)
		if hider.Lit = lighter != Nobody; hider.Lit {
			w.spot(seat, lighter)
		} else {
			hider.Streak = 0
		}
		switch {
		case hider.Streak >= w.LockOnTicks:
			w.capture(seat, Capture{w.Tick, lighter, false})
		case tagger != Nobody:
			w.capture(seat, Capture{w.Tick, tagger, true})
		default:
			w.Totals[seat].Hidden++
		}
	}
}

// watchers returns the lowest seat that lights p, and the lowest that is close enough to tag it.
func (w *World) watchers(p Point) (lighter, tagger int) {
	lighter, tagger = Nobody, Nobody
	farthest := max(w.LanternRange, w.Bubble, TagRange)
	for seat := 1 - w.Half; seat < Seats; seat += 2 {
		seeker := &w.Cogs[seat]
		d2 := seeker.Pos.Dist2(p)
		if d2 > farthest*farthest {
			continue
		}
		if lighter == Nobody && w.InBeam(seeker, p) && w.Sees(seeker.Pos, p) {
			lighter = seat
		}
		if d2 <= TagRange*TagRange && tagger == Nobody && w.Sees(seeker.Pos, p) {
			tagger = seat
		}
	}
	return lighter, tagger
}

func (w *World) spot(seat, lighter int) {
	hider, seeker := &w.Cogs[seat], &w.Cogs[lighter]
	seeker.Sighted, seeker.Sighting = true, hider.Pos
	if hider.Streak++; hider.Streak == 1 {
		w.emit(Event{Kind: Spotted, Seat: uint8(lighter), Hider: uint8(seat), Count: seeker.Pos.Dist(hider.Pos)})
	}
}

func (w *World) capture(seat int, how Capture) {
	hider := &w.Cogs[seat]
	hider.Found, hider.Idle, hider.Capture = true, true, how
	hider.Vel, hider.Lit, hider.Streak = Point{}, false, 0
	w.Totals[how.By].Finds++
	w.emit(Event{Kind: HiderFound, Seat: uint8(how.By), Hider: uint8(seat), Tagged: how.Tagged, Pos: hider.Pos, Count: w.HidersLeft()})
	hider.Place(CaughtPen.Add(Point{seat / 2 * caughtGap, 0}).Times(Fine))
}

func (w *World) endAct() {
	switch {
	case !w.Hunting && w.Tick == w.HuntStart():
		w.emit(Event{Kind: ActEnded, Count: TeamSize})
		w.emit(Event{Kind: ActStarted, Hunt: true})
		w.OpenDoor()
	case w.Hunting && !w.HuntOver && (w.HuntPlayed[w.Half] == w.HuntTicks || w.HidersLeft() == 0):
		w.HuntOver = true
		w.emit(Event{Kind: ActEnded, Hunt: true, Count: w.HidersLeft()})
	}
}
