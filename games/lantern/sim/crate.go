package sim

import (
	"math/bits"

	"cogarena/game/intmath"
)

// CrateState says what can still be done to a crate.
type CrateState uint8

// The states. A broken crate stops neither cogs nor light.
const (
	Loose CrateState = iota
	Locked
	Broken
)

// CrateStateNames names the states.
var CrateStateNames = [...]string{"loose", "locked", "broken"}

// CrateID is a crate's index.
type CrateID int8

// NoCrate stands for none.
const NoCrate CrateID = -1

// CrateNames names the crates.
var CrateNames = [MaxCrates]string{"C0", "C1", "C2", "C3", "C4", "C5", "C6", "C7", "C8", "C9"}

// Name is the form that an id takes in JSON: its name, or null.
func (id CrateID) Name() *string {
	if id == NoCrate {
		return nil
	}
	return &CrateNames[id]
}

const (
	// Reach is how close to its side a cog must be to work on a crate.
	Reach = 20
	// How far a crate moves in one tick of pushing.
	hiderShove  = 6
	seekerShove = 4
	// pryMark is the step, in percent, at which prying is reported.
	pryMark = 25
)

// Crate is a box that blocks cogs and light.
type Crate struct {
	Pos      Point // its centre
	State    CrateState
	lastPush int
}

// Box is the square that the crate covers.
func (c *Crate) Box() Rect {
	return Rect{c.Pos.X - crateHalf, c.Pos.Y - crateHalf, CrateSize, CrateSize}
}

// Contact holds the positions from which a cog touches the crate.
func (c *Crate) Contact() Rect {
	const reach = crateHalf + largeBody
	return Rect{c.Pos.X - reach, c.Pos.Y - reach, 2 * reach, 2 * reach}
}

// Within reports whether p is at most so far from the crate's side.
func (c *Crate) Within(distance int, p Point) bool { return c.Box().Dist2(p) <= distance*distance }

// Crates lists the crates. They are changed only through SetCrate.
func (w *World) Crates() []Crate { return w.crates[:w.CrateCount] }

// SetCrate moves a crate or changes its state.
func (w *World) SetCrate(id CrateID, pos Point, state CrateState) {
	crate := &w.crates[id]
	crate.Pos, crate.State = pos, state
	var box, contact Rect
	if state != Broken {
		box, contact = crate.Box(), crate.Contact()
	}
	w.blockSight(id, box)
	w.touching.place(id, contact)
}

// NearestCrate returns the crate in a given state whose centre is nearest to p, or NoCrate.
func NearestCrate(crates []Crate, state CrateState, p Point) CrateID {
	nearest := NoCrate
	for id, crate := range crates {
		if crate.State == state && (nearest == NoCrate || crate.Pos.Dist2(p) < crates[nearest].Pos.Dist2(p)) {
			nearest = CrateID(id)
		}
	}
	return nearest
}

// meetCrates settles the pending contacts, by crate and then by seat.
func (w *World) meetCrates() {
	for contacts := w.due.contacts; contacts != 0; contacts &= contacts - 1 {
		contact := uint8(bits.TrailingZeros64(uint64(contacts)))
		id, seat := contact/Seats, contact%Seats
		if cog, crate := &w.Cogs[seat], &w.crates[id]; crate.Contact().Contains(cog.Pos) {
			w.meetCrate(cog, crate, seat, CrateID(id))
			// One crate can throw a cog back onto a later one.
			if w.touching.at(cog.Pos)>>(id%16) > 1 {
				w.noteContacts(cog, seat)
				contacts = w.due.contacts >> contact << contact
			}
		}
	}
}

func (w *World) meetCrate(cog *Cog, crate *Crate, seat uint8, id CrateID) {
	// All ones if the cog moved mainly along y. A cog that slides along a crate would defeat a branch.
	mainlyY := (cog.moved.X*cog.moved.X - cog.moved.Y*cog.moved.Y) >> signBit
	major := Point{cog.moved.X &^ mainlyY, cog.moved.Y & mainlyY}
	if crate.State != Loose || cog.Crawl || !w.push(int(seat), id, major) {
		// Only one axis is undone, so a cog that comes at a slant sinks in. That is a rule.
		cog.Place(cog.Exact.Sub(major))
		cog.Vel = Point{cog.Vel.X & mainlyY, cog.Vel.Y &^ mainlyY}
	}
}

// push moves a crate the way that a cog is going, which is along one axis, if there is room.
func (w *World) push(seat int, id CrateID, way Point) (moved bool) {
	cog, crate, shove := &w.Cogs[seat], &w.crates[id], seekerShove
	if cog.Hider {
		shove = hiderShove
	}
	from := crate.Pos
	to := from.Add(Point{intmath.Sign(way.X), intmath.Sign(way.Y)}.Times(shove))
	if to == from || !w.crateFits(id, to, seat) {
		return false
	}
	w.SetCrate(id, to, Loose)
	if w.Tick-crate.lastPush >= pushInterval {
		crate.lastPush = w.Tick
		w.Totals[seat].Pushed++
		w.emit(Event{Kind: CratePushed, Seat: uint8(seat), Crate: id, From: from, Pos: to})
		w.makeSound(PushSound, to)
	}
	return true
}

func (w *World) crateFits(id CrateID, at Point, pusher int) bool {
	if !crateFloor.open(at) {
		return false
	}
	// A crate that overlaps this one can be touched from one of its corners.
	box := (&Crate{Pos: at}).Box()
	columns := w.touching.columns.at(box.X) | w.touching.columns.at(box.X+box.W-1)
	rows := w.touching.rows.at(box.Y) | w.touching.rows.at(box.Y+box.H-1)
	for near := columns & rows &^ (1 << id); near != 0; near &= near - 1 {
		gap := w.crates[bits.TrailingZeros16(near)].Pos.Sub(at)
		if max(intmath.Abs(gap.X), intmath.Abs(gap.Y)) < CrateSize {
			return false
		}
	}
	contact := (&Crate{Pos: at}).Contact()
	for seat := range w.Cogs {
		if seat != pusher && contact.Contains(w.Cogs[seat].Pos) {
			return false
		}
	}
	return true
}

// work advances a live cog's locking or prying.
func (w *World) work(seat int, buttons uint8) {
	cog := &w.Cogs[seat]
	id := w.workable(cog, buttons)
	if id != cog.WorkCrate {
		cog.WorkCrate, cog.Work = id, 0
	}
	if id == NoCrate {
		return
	}
	cog.Work++
	if cog.Hider && w.lock(seat, id) || !cog.Hider && w.pry(seat, id) {
		cog.WorkCrate, cog.Work = NoCrate, 0
	}
}

// workable is the crate that a cog works on with these buttons, or NoCrate.
func (w *World) workable(cog *Cog, buttons uint8) CrateID {
	willing, wanted := buttons&PryButton != 0, Locked
	if cog.Hider {
		willing, wanted = buttons&LockButton != 0 && cog.Locks < w.MaxLocks, Loose
	}
	if !willing || max(intmath.Abs(cog.Vel.X), intmath.Abs(cog.Vel.Y)) >= restSpeed {
		return NoCrate
	}
	for id := range CrateID(w.CrateCount) {
		if crate := &w.crates[id]; crate.State == wanted && crate.Within(Reach, cog.Pos) {
			return id
		}
	}
	return NoCrate
}

func (w *World) lock(seat int, id CrateID) (done bool) {
	cog, crate := &w.Cogs[seat], &w.crates[id]
	if cog.Work < w.LockTicks {
		return false
	}
	crate.State = Locked
	cog.Locks++
	w.Totals[seat].Locked++
	w.emit(Event{Kind: CrateLocked, Seat: uint8(seat), Crate: id, Pos: crate.Pos})
	return true
}

func (w *World) pry(seat int, id CrateID) (done bool) {
	work, pos := w.Cogs[seat].Work, w.crates[id].Pos
	for mark := pryMark; mark < 100; mark += pryMark {
		if (work-1)*100/w.PryTicks < mark && mark <= work*100/w.PryTicks {
			w.emit(Event{Kind: CratePried, Seat: uint8(seat), Crate: id, Count: mark})
		}
	}
	if work < w.PryTicks {
		return false
	}
	w.SetCrate(id, pos, Broken)
	w.Totals[seat].Broken++
	w.emit(Event{Kind: CrateBroken, Seat: uint8(seat), Crate: id, Pos: pos})
	w.makeSound(BreakSound, pos)
	return true
}
