package sim

import "math/bits"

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

const (
	// TagRange is the distance within which a seeker finds a hider at once.
	TagRange = 24
	// caughtGap separates found hiders in the pen.
	caughtGap = 24
)

// seatSet has a bit for each seat.
type seatSet uint

func (s seatSet) first() int { return bits.TrailingZeros(uint(s)) }

func (s seatSet) rest() seatSet { return s & (s - 1) }

// pendingWork lists the cogs that each stage after motion must look at. On most ticks there are few.
type pendingWork struct {
	touching, working, running seatSet
	// near has a bit for each crate that one of touching may touch.
	near uint16
}

// Step runs one tick, which Begin has readied.
func (w *World) Step(controls *Controls) {
	var due pendingWork
	for seat := range w.Cogs {
		if cog := &w.Cogs[seat]; cog.Idle {
			cog.Vel, cog.Crawl = Point{}, false
		} else {
			w.drive(seat, cog, &controls[seat], &due)
		}
	}
	if w.crowded() {
		for jostled := w.collide(); jostled != 0; jostled = jostled.rest() {
			if seat := jostled.first(); !w.Cogs[seat].Idle {
				due.near |= w.touching.at(w.Cogs[seat].Pos)
				due.touching, due.running = due.touching|1<<seat, due.running|1<<seat
			}
		}
	}
	if due.near != 0 {
		w.meetCrates(due.touching, due.near)
	}
	for seats := due.working; seats != 0; seats = seats.rest() {
		w.work(seats.first(), controls[seats.first()].Buttons)
	}
	for seats := due.running; seats != 0; seats = seats.rest() {
		if cog := &w.Cogs[seats.first()]; cog.audible(w.Tick) {
			cog.lastStep = w.Tick
			w.makeSound(StepSound, cog.Pos)
		}
	}
	hiding := !w.Hunting || w.detect()
	w.expireSounds()
	w.Tick++
	if !w.HuntOver && (!hiding || w.Tick == w.actEnd) {
		w.endAct()
	}
}

// drive carries out a live cog's control, as far as walls allow.
func (w *World) drive(seat int, cog *Cog, control *Control, due *pendingWork) {
	if int(control.Buttons&(LockButton|PryButton))|cog.Work != 0 {
		due.working |= 1 << uint8(seat)
	}
	cog.Aim += uint8(control.Turn)
	cog.Crawl, cog.moved = control.Buttons&CrawlButton != 0, Point{}
	if int(control.ThrustX|control.ThrustY)|cog.Vel.X|cog.Vel.Y != 0 {
		cog.move(control)
		if cog.audible(w.Tick) {
			due.running |= 1 << uint8(seat)
		}
	}
	if crates := w.touching.at(cog.Pos); crates != 0 {
		due.touching, due.near = due.touching|1<<uint8(seat), due.near|crates
	}
}

// audible reports whether the cog is running, with a footstep due.
func (c *Cog) audible(tick int) bool {
	return !c.Crawl && tick-c.lastStep >= stepInterval && 4*c.Vel.dot(c.Vel) > c.topSpeed()*c.topSpeed()
}

// detect finds hiders, and reports whether any is left.
func (w *World) detect() (hiding bool) {
	w.HuntPlayed[w.Half]++
	a, b, c := &w.Cogs[1-w.Half], &w.Cogs[3-w.Half], &w.Cogs[5-w.Half]
	for seat := w.Half; seat < Seats; seat += 2 {
		hider := &w.Cogs[seat]
		if hider.Found {
			continue
		}
		lighter, tagger := Nobody, Nobody
		if p := hider.Pos; w.mayNotice(a, p) || w.mayNotice(b, p) || w.mayNotice(c, p) {
			lighter, tagger = w.watchers(seat)
		}
		hider.Lit = lighter != Nobody
		if hider.Lit {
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
			hiding = true
		}
	}
	return hiding
}

// watchers returns the lowest seat that lights a hider, and the lowest that is close enough to tag it.
func (w *World) watchers(hider int) (lighter, tagger int) {
	p := w.Cogs[hider].Pos
	lighter, tagger = Nobody, Nobody
	for seat := Seats - 1 - w.Half; seat >= 0; seat -= 2 {
		seeker := &w.Cogs[seat]
		if !w.mayNotice(seeker, p) || !w.seesSeat(seat, hider) {
			continue
		}
		if w.InBeam(seeker, p) {
			lighter = seat
		}
		if seeker.Pos.Dist2(p) <= TagRange*TagRange {
			tagger = seat
		}
	}
	return lighter, tagger
}

func (w *World) spot(seat, lighter int) {
	hider, seeker := &w.Cogs[seat], &w.Cogs[lighter]
	seeker.Sighted, seeker.Sighting = true, hider.Pos
	hider.Streak++
	if hider.Streak == 1 {
		w.emit(Event{Kind: Spotted, Seat: uint8(lighter), Hider: uint8(seat), Count: seeker.Pos.Dist(hider.Pos)})
	}
}

func (w *World) capture(seat int, how Capture) {
	hider := &w.Cogs[seat]
	hider.Found, hider.Idle, hider.Capture = true, true, how
	hider.Vel, hider.Lit, hider.Streak = Point{}, false, 0
	hider.WorkCrate, hider.Work = NoCrate, 0
	w.Totals[how.By].Finds++
	w.emit(Event{
		Kind: HiderFound, Seat: uint8(how.By), Hider: uint8(seat), Tagged: how.Tagged, Pos: hider.Pos,
		Count: w.HidersLeft(),
	})
	hider.Place(CaughtPen.Add(Point{seat / 2 * caughtGap, 0}).Times(Fine))
}

func (w *World) endAct() {
	w.emit(Event{Kind: ActEnded, Hunt: w.Hunting, Count: w.HidersLeft()})
	w.HuntOver = w.Hunting
	if !w.Hunting {
		w.emit(Event{Kind: ActStarted, Hunt: true})
		w.OpenDoor()
	}
}
