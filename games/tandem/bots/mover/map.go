package mover

import (
	"math"
	"slices"

	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	// exitGap is how far past a doorway the couch's centre is when it clears it.
	exitGap = 700_000
	// standOff is how far from a doorway the couch can line up on it.
	standOff = 2_000_000
	// Three faults of position count as extra distance, each at a percentage of its own length: being off the doorway's
	// centre line (asideCost), the swing that an end needs to line up (askewCost), and the leading end being off that
	// line (noseCost, for each metre inside noseRange).
	asideCost, askewCost, noseCost = 50, 50, 55
	noseRange                      = 3_200_000
)

// knownMap is what the views so far have shown of the warehouse.
type knownMap struct {
	// doors lists the doorways seen so far, of which the earliest has the number first on the route. For each of them,
	// onward holds the cost of the rest of the way from its exit.
	first  int
	doors  []sim.Doorway
	onward []int64
	// complete says that the last doorway is among them.
	complete bool
	goal     sim.Vec
	// walls includes the pillars, whose centres are also listed apart.
	walls     []sim.Wall
	pillars   []sim.Vec
	obstacles *sim.Obstacles
}

func (k *knownMap) sameMap(other *knownMap) bool {
	return k.complete == other.complete && k.goal == other.goal &&
		slices.Equal(k.doors, other.doors) && slices.Equal(k.walls, other.walls)
}

// couch is the load in the mover's own simulation.
type couch struct {
	sim.Body
	touched uint8
	// jolts adds up its speeds into walls, tick by tick, in millimetres a second, and damage their harm.
	jolts, damage int64
	// next is the doorway that it must pass next.
	next int
}

// handles is where the two carriers are.
type handles [sim.Seats]sim.Vec

func (at *couch) handles() handles { return handles{at.Handle(sim.Fore), at.Handle(sim.Aft)} }

// distance adds up how far each carrier is from its place in other.
func (s handles) distance(other handles) int64 {
	return s[sim.Fore].Sub(other[sim.Fore]).Len() + s[sim.Aft].Sub(other[sim.Aft]).Len()
}

func length(metres view.Decimal) int64 { return int64(math.Round(float64(metres) * view.Metre)) }

func place(p view.Point) sim.Vec {
	return sim.Vec{X: sim.WorldWidth/2 + length(p[0]), Y: sim.WorldHeight/2 - length(p[1])}
}

func heading(degrees view.Decimal) int64 { return int64(degrees) * sim.Headings / 360 }

// learn takes in a view's doorways and walls.
func (k *knownMap) learn(v *view.View) {
	if passed := v.Route.DoorsCleared - k.first; passed < 0 || passed > len(k.doors) {
		k.first, k.doors = v.Route.DoorsCleared, nil // it has missed some turns
	}
	for i, door := range v.Route.NextDoorways {
		if v.Route.DoorsCleared+i >= k.first+len(k.doors) {
			k.doors = append(k.doors, sim.Doorway{
				Centre: place(door.Centre), Width: length(door.Width), Through: sim.Dir(heading(door.Through)),
			})
		}
	}
	k.complete, k.goal = k.first+len(k.doors) == v.Route.DoorsTotal, place(v.Route.Goal.Centre)
	k.onward = make([]int64, len(k.doors))
	for i := len(k.doors) - 2; i >= 0; i-- {
		exit := k.exit(i, sim.Fore)
		k.onward[i] = k.remaining(&exit)
	}

	var walls []sim.Wall
	for _, wall := range v.Room.Walls {
		topLeft, bottomRight := place(view.Point{wall.X[0], wall.Y[1]}), place(view.Point{wall.X[1], wall.Y[0]})
		walls = append(walls, sim.Wall{Rect: sim.Rect{Min: topLeft, Max: bottomRight}})
	}
	k.pillars = nil
	for _, pillar := range v.Room.Pillars {
		k.pillars = append(k.pillars, place(pillar.Centre))
		walls = append(walls, sim.Wall{Rect: sim.Square(place(pillar.Centre), length(pillar.Size)/2)})
	}
	// A doorway can be known before the wall round it is in sight.
	for _, door := range k.doors[v.Route.DoorsCleared-k.first:] {
		for _, jamb := range door.Jambs() {
			if !slices.ContainsFunc(walls, func(w sim.Wall) bool { return w.Contains(jamb.Centre()) }) {
				walls = append(walls, jamb)
			}
		}
	}
	k.walls = walls[:min(len(walls), sim.MaxWalls)]
	k.obstacles = sim.NewObstacles(k.walls)
}

// exit is a couch that has just cleared a doorway, with a seat in the lead.
func (k *knownMap) exit(door, leader int) couch {
	d := &k.doors[door]
	heading := (bearing(d.Through) + int64(leader)*sim.Headings/2) % sim.Headings
	return couch{Body: sim.Body{Pos: d.Centre.Add(d.Through.Times(exitGap)), Heading: heading}, next: door + 1}
}

func bearing(direction sim.Vec) int64 { return sim.Bearing(direction) * (sim.Headings / sim.Brads) }

// locate reads the couch out of a view. It uses nothing that differs between the seats' views.
func (k *knownMap) locate(v *view.View, seat int) couch {
	at := couch{next: v.Route.DoorsCleared - k.first}
	at.Pos = place(v.Couch.Pos)
	at.Vel = sim.Vec{X: length(v.Couch.Vel[0]), Y: -length(v.Couch.Vel[1])}.Scale(1, sim.TicksPerSecond)
	at.Spin = int64(float64(v.Couch.Spin) * (sim.Headings * spinScale / 360.0 / sim.TicksPerSecond))

	// The carriers' places give the heading more finely than whole degrees do.
	span, rough := place(v.You.Pos).Sub(place(v.Partner.Pos)), heading(v.Couch.Angle)
	if seat == sim.Aft {
		span = span.Scale(-1, 1)
	}
	at.Heading = (rough + span.Along(left(sim.Dir(rough)))*headingsPerRadian/(2*sim.HandleOffset)) & (sim.Headings - 1)

	for disc, name := range view.DiscNames {
		if slices.Contains(v.Condition.Touching, name) {
			at.touched |= 1 << disc
		}
	}
	// A doorway stays cleared even if the couch is shoved back through it.
	for i, door := range k.doors[:at.next] {
		if door.Room() == sim.CellAt(at.Pos) {
			at.next = i
			break
		}
	}
	return at
}

func left(direction sim.Vec) sim.Vec { return sim.Vec{X: direction.Y, Y: -direction.X} }

const (
	headingsPerRadian = 652
	// spinScale is the spin that turns the couch by one heading a tick.
	spinScale = 256
)

// approach is where the couch stands relative to its next doorway.
type approach struct {
	door *sim.Doorway
	// past is negative in front of the doorway; aside is to the left of its centre line.
	past, aside int64
	// askew is the least turn that lines either end up with it.
	askew int64
}

// approach treats the last doorway that is known as the next, once the couch is beyond it.
func (k *knownMap) approach(at *couch) approach {
	door := &k.doors[min(at.next, len(k.doors)-1)]
	offset := at.Pos.Sub(door.Centre)
	return approach{door, offset.Along(door.Through), offset.Along(left(door.Through)), door.Askew(at.Heading)}
}

// slack is the room on each side of a couch that is in the middle of the doorway.
func (a *approach) slack() int64 { return (a.door.Width - view.CouchWidth) / 2 }

// onAxis is the point of the doorway's centre line at a distance past it.
func (a *approach) onAxis(past int64) sim.Vec { return a.door.Centre.Add(a.door.Through.Times(past)) }

// remaining estimates the way that is left, as a length: the distance, and more for being badly placed.
func (k *knownMap) remaining(at *couch) int64 {
	a := k.approach(at)
	if at.next == len(k.doors) {
		return exitGap - a.past
	}
	swing := sim.HandleOffset * a.askew / headingsPerRadian
	aside, nose := max(0, intmath.Abs(a.aside)-a.slack()), max(0, intmath.Abs(a.aside-swing)-a.slack())
	// The nearer the doorway, the more it matters that the leading carrier can enter it.
	nearness := intmath.Clamp(a.past+noseRange, 0, noseRange-standOff/2)
	if a.past > 0 {
		nearness = 0
	}
	penalty := asideCost*aside + askewCost*intmath.Abs(swing) + noseCost*nose*nearness/view.Metre
	return k.onward[at.next] + exitGap - a.past + penalty/100
}
