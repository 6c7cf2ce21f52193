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

// Step runs one tick, which Begin has readied.
func (w *World) Step(controls *Controls) {
	// Motion notes which cogs each later stage can concern, and most ticks need few of them.
	var live, touching, working, walking seatSet
	var near uint16
	for seat := range w.Cogs {
		cog, control, bit := &w.Cogs[seat], &controls[seat], seatSet(1)<<seat
		if cog.Idle {
			cog.Vel, cog.Crawl = Point{}, false
			continue
		}
		live |= bit
		cog.Aim += uint8(control.Turn)
		cog.Crawl, cog.moved = control.Buttons&CrawlButton != 0, Point{}
		if int(control.ThrustX)|int(control.ThrustY)|cog.Vel.X|cog.Vel.Y != 0 {
			cog.move(control)
		}
		if crates := w.touching.at(cog.Pos); crates != 0 {
			touching, near = touching|bit, near|crates
		}
		if int(control.Buttons&(LockButton|PryButton))|cog.Work != 0 {
			working |= bit
		}
		if !cog.Crawl && w.Tick-cog.lastStep >= stepInterval {
			walking |= bit
		}
	}
	if w.crowded() {
		for jostled := w.collide() & live; jostled != 0; jostled = jostled.rest() {
			touching, near = touching|1<<jostled.first(), near|w.touching.at(w.Cogs[jostled.first()].Pos)
		}
	}
	if near != 0 {
		w.meetCrates(touching, near)
	}
	for ; working != 0; working = working.rest() {
		w.work(working.first(), controls[working.first()].Buttons)
	}
	for ; walking != 0; walking = walking.rest() {
		if cog := &w.Cogs[walking.first()]; 4*cog.Vel.dot(cog.Vel) > cog.topSpeed()*cog.topSpeed() {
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

// detect finds hiders, and reports whether any is left.
func (w *World) detect() (hiding bool) {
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
			hiding = true
		}
	}
	return hiding
}

// watchers returns the lowest seat that lights p, and the lowest that is close enough to tag it.
func (w *World) watchers(p Point) (lighter, tagger int) {
	lighter, tagger = Nobody, Nobody
	for seat := Seats - 1 - w.Half; seat >= 0; seat -= 2 {
		seeker := &w.Cogs[seat]
		if !w.mayNotice(seeker, p.X-seeker.Pos.X, p.Y-seeker.Pos.Y) || !w.Sees(seeker.Pos, p) {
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
	if hider.Streak++; hider.Streak == 1 {
		w.emit(Event{Kind: Spotted, Seat: uint8(lighter), Hider: uint8(seat), Count: seeker.Pos.Dist(hider.Pos)})
	}
}

func (w *World) capture(seat int, how Capture) {
	hider := &w.Cogs[seat]
	hider.Found, hider.Idle, hider.Capture = true, true, how
	hider.Vel, hider.Lit, hider.Streak = Point{}, false, 0
	hider.WorkCrate, hider.Work = NoCrate, 0
	w.Totals[how.By].Finds++
	w.emit(Event{Kind: HiderFound, Seat: uint8(how.By), Hider: uint8(seat), Tagged: how.Tagged, Pos: hider.Pos, Count: w.HidersLeft()})
	hider.Place(CaughtPen.Add(Point{seat / 2 * caughtGap, 0}).Times(Fine))
}

func (w *World) endAct() {
	w.emit(Event{Kind: ActEnded, Hunt: w.Hunting, Count: w.HidersLeft()})
	if w.HuntOver = w.Hunting; !w.Hunting {
		w.emit(Event{Kind: ActStarted, Hunt: true})
		w.OpenDoor()
	}
}
