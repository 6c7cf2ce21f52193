package replay

import (
	"fmt"
	"math/bits"

	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	// poseTicks is the time between two of a leg's poses.
	poseTicks = 8
	// frameReach is how far from a doorway's edge its wall counts as the frame.
	frameReach = 400_000
)

// Leg is what happened in one turn.
type Leg struct {
	Turn, Tick, Ticks int
	Orders            [sim.Seats]sim.Order
	// Poses are where the couch was, from the turn's start to its end.
	Poses []Pose
	// Turned is how far it turned in all, counter-clockwise, in headings.
	Turned int64

	// Damage is all that the couch took, of which Knocks came from impacts and Scrapes from sliding along walls.
	Damage, Knocks, Scrapes int64
	// Worst is the contact that did the most damage in one tick, and Last the latest of any, a carrier's included.
	Worst, Last Contact
	// ContactTicks counts the ticks with a contact, and RestTicks those in which the couch lay on the floor.
	ContactTicks, RestTicks int

	// Push is each carrier's force, added up over the ticks.
	Push [sim.Seats]sim.Vec
	// Slip is the most that each grip slipped. Dropper is the seat that let go, or sim.None.
	Slip    [sim.Seats]int64
	Dropper int
	// Ended says that play ended in this turn, by EndRule.
	Ended   bool
	EndRule sim.EndRule
}

// Pose is the couch's place at one moment.
type Pose struct {
	Pos          sim.Vec
	Heading      int64
	DoorsCleared int
}

// Handle is where a seat's carrier stands.
func (p Pose) Handle(seat int) sim.Vec {
	body := sim.Body{Pos: p.Pos, Heading: p.Heading}
	return body.Handle(seat)
}

// Contact is one disc's meeting with a wall.
type Contact struct {
	sim.Blow
	Disc    int
	Damage  int64
	Heading int64
}

// From is the pose in which the turn began.
func (l *Leg) From() Pose { return l.Poses[0] }

// To is the pose in which it ended.
func (l *Leg) To() Pose { return l.Poses[len(l.Poses)-1] }

// Legs re-simulates the turns that have been played.
func (r *Recording) Legs() (legs []Leg) {
	walker := r.Walk()
	w := walker.World
	for w.Phase != sim.GameOver {
		tick, pose, touched, damage := w.Tick, poseOf(w), w.Touched, w.Damage
		if !walker.Step() {
			break
		}
		turn := w.Carriers[sim.Fore].Turn
		if turn == sim.None {
			continue
		}
		if len(legs) == 0 || legs[len(legs)-1].Turn != turn {
			orders := [sim.Seats]sim.Order{w.Carriers[sim.Fore].Order, w.Carriers[sim.Aft].Order}
			legs = append(legs, Leg{Turn: turn, Tick: tick, Orders: orders, Poses: []Pose{pose}, Dropper: sim.None})
		}
		leg := &legs[len(legs)-1]
		leg.Damage += w.Damage - damage
		leg.noteMotion(w)
		leg.noteContacts(w, touched)
		leg.noteGrips(w, walker.Events)
	}
	if w.Phase == sim.GameOver && len(legs) > 0 {
		last := &legs[len(legs)-1]
		last.Ended, last.EndRule = true, w.EndRule
	}
	return legs
}

func poseOf(w *sim.World) Pose { return Pose{w.Pos, w.Heading, w.DoorsCleared} }

func (l *Leg) noteMotion(w *sim.World) {
	l.Turned += (w.Heading-l.To().Heading+sim.Headings/2)&(sim.Headings-1) - sim.Headings/2
	if l.Ticks%poseTicks == 0 {
		l.Poses = append(l.Poses, Pose{})
	}
	l.Poses[len(l.Poses)-1] = poseOf(w)
	l.Ticks++
}

// noteContacts is given the discs that were touching before the step.
func (l *Leg) noteContacts(w *sim.World, touched uint8) {
	if w.Phase == sim.GameOver && w.EndRule.Reason() != sim.Complete || w.Contacts.Touched == 0 {
		return
	}
	l.ContactTicks++
	for discs := w.Contacts.Touched; discs != 0; discs &= discs - 1 {
		disc := bits.TrailingZeros8(discs)
		l.Last = Contact{Blow: w.Contacts.Blows[disc], Disc: disc, Heading: w.Heading}
		if disc >= sim.HullDiscs {
			continue
		}
		scraping := touched>>disc&1 != 0
		l.Last.Damage = l.Last.Blow.Damage(scraping)
		if scraping {
			l.Scrapes += l.Last.Damage
		} else {
			l.Knocks += l.Last.Damage
		}
		if l.Last.Damage > l.Worst.Damage {
			l.Worst = l.Last
		}
	}
}

func (l *Leg) noteGrips(w *sim.World, events []sim.Event) {
	for seat := range w.Carriers {
		l.Push[seat] = l.Push[seat].Add(w.Carriers[seat].Force)
		l.Slip[seat] = max(l.Slip[seat], w.Carriers[seat].Slip)
	}
	for _, event := range events {
		if event.Kind == sim.Drop {
			l.Dropper = event.Seat
		}
	}
	if w.Phase == sim.Regripping {
		l.RestTicks++
	}
}

// Obstacle is a thing that can be hit: a pillar, the frame of a doorway, or else a wall.
type Obstacle struct {
	// At is the point that was touched.
	At     sim.Vec
	Pillar bool
	// Door is the doorway's index, or sim.None.
	Door int
}

// Obstacle finds what was touched.
func (c *Contact) Obstacle(course *sim.Course) Obstacle {
	o := Obstacle{Door: sim.None}
	for _, wall := range course.Walls {
		nearest := wall.Nearest(c.At)
		if nearest.Sub(c.At).Len() < o.At.Sub(c.At).Len() {
			o.At, o.Pillar = nearest, wall.Kind == sim.Pillar
		}
	}
	for i, door := range course.Doorways {
		low, high := door.Posts()
		if !o.Pillar && min(low.Sub(o.At).Len(), high.Sub(o.At).Len()) <= frameReach {
			o.Door = i
		}
	}
	return o
}

func (o Obstacle) String() string {
	switch {
	case o.Pillar:
		return "a pillar"
	case o.Door != sim.None:
		return fmt.Sprintf("the frame of doorway %d", o.Door+1)
	}
	return "a wall"
}

// Part names what touched: a carrier, or a part of the couch.
func (c *Contact) Part() string {
	const middle = sim.HullDiscs / 2
	switch {
	case c.Disc >= sim.HullDiscs:
		return view.Aliases[c.Disc-sim.HullDiscs]
	case intmath.Abs(int64(c.Disc-middle)) < middle:
		return "the couch's side"
	case c.Disc > middle:
		return view.Aliases[sim.Fore] + "'s end"
	}
	return view.Aliases[sim.Aft] + "'s end"
}
