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

// contactSet has a bit for each pair of a crate and a cog that may touch, by crate and then by seat.
type contactSet uint64

// contactsOf turns a set of crates into their contacts with seat 0.
var contactsOf = func() (table [1 << MaxCrates]contactSet) {
	for crates := 1; crates < len(table); crates++ {
		table[crates] = table[crates&(crates-1)] | 1<<(Seats*bits.TrailingZeros(uint(crates)))
	}
	return table
}()

// noteContacts adds the crates that a seat's cog may touch to the pending work.
func (w *World) noteContacts(c *Cog, seat uint8) {
	if crates := w.touching.at(c.Pos); crates != 0 {
		w.due.contacts |= contactsOf[crates%(1<<MaxCrates)] << (seat % 8)
	}
}

// pendingWork lists what each stage after motion must look at. On most ticks there is little.
type pendingWork struct {
	working, running seatSet
	contacts         contactSet
	// shaken lists the idle cogs that the tick has left moving or crawling. The next one puts them at rest.
	shaken seatSet
}

// Step runs one tick, which Begin has readied.
func (w *World) Step(controls *Controls) {
	due := &w.due
	for seats := due.shaken; seats != 0; seats = seats.rest() {
		if cog := &w.Cogs[seats.first()]; cog.Idle {
			cog.Vel, cog.Crawl = Point{}, false
		}
	}
	*due = pendingWork{}
	// Written out, each seat has branches of its own, which are easier to predict, and needs no index arithmetic.
	w.act(0, controls)
	w.act(1, controls)
	w.act(2, controls)
	w.act(3, controls)
	w.act(4, controls)
	w.act(5, controls)
	if first := w.firstCrowded(); first < Seats-1 {
		for jostled := w.collide(first); jostled != 0; jostled = jostled.rest() {
			if seat := jostled.first(); !w.Cogs[seat].Idle {
				w.noteContacts(&w.Cogs[seat], uint8(seat))
				due.running |= 1 << seat
			} else {
				due.shaken |= 1 << seat
			}
		}
	}
	if due.contacts != 0 {
		w.meetCrates()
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

// act drives a seat's cog, unless it is idle.
func (w *World) act(seat uint8, controls *Controls) {
	if cog := &w.Cogs[seat]; !cog.Idle {
		w.drive(cog, &controls[seat], seat)
	}
}

// audible reports whether the cog is running, with a footstep due.
func (c *Cog) audible(tick int) bool {
	return !c.Crawl && tick-c.lastStep >= stepInterval && 4*c.Vel.dot(c.Vel) > c.topSpeed()*c.topSpeed()
}

// detect finds hiders, and reports whether any is left.
func (w *World) detect() (hiding bool) {
	half := w.Half & 1 // the mask spares the bounds checks
	w.HuntPlayed[half]++
	for seat := half; seat < Seats; seat += 2 {
		if hider := &w.Cogs[seat]; !hider.Found && w.evades(hider, seat) {
			w.Totals[seat].Hidden++
			hiding = true
		}
	}
	return hiding
}

// evades reports whether a hider stays unfound in this tick.
func (w *World) evades(hider *Cog, seat int) bool {
	seekers := (*[Seats - 1]Cog)(w.Cogs[1-w.Half&1:])
	lighter, tagger := Nobody, Nobody
	if p := hider.Pos; w.mayNotice(&seekers[0], p) || w.mayNotice(&seekers[2], p) || w.mayNotice(&seekers[4], p) {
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
	}
	return !hider.Found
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
	w.due.shaken |= 1 << seat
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
