package view

import (
	"math"

	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
)

// Aliases and Handles name the seats and their ends of the couch.
var (
	Aliases = [sim.Seats]string{"Cobalt", "Rust"}
	Handles = [sim.Seats]string{"fore", "aft"}
)

// DiscNames are the parts of the body that can touch a wall.
var DiscNames = [sim.Discs]string{
	"couch_left_rear", "couch_rear", "couch_middle", "couch_front", "couch_right_front", "cobalt_cog", "rust_cog",
}

// Two units, the couch's size, and how near a wall must be for a view to list it, all in the simulation's units.
const (
	Metre       = 1_000_000
	Newton      = 1000
	CouchLength = 4*sim.HullSpacing + 2*sim.HullRadius
	CouchWidth  = 2 * sim.HullRadius
	Sight       = 6 * Metre
)

const (
	maxWalls    = 24
	maxDoorways = 3
	strainNote  = "The force at your own handle. It is the only signal that you get from your partner."
)

// Build builds a seat's view. It is given the seat's last order, and the damage when that was decided.
func Build(w *sim.World, seat int, last *Record, damageThen int64) *View {
	carrier := func(seat int) Carrier { return Carrier{Aliases[seat], Handles[seat], point(w.Handle(seat))} }
	left := max(0, w.Rules.MaxTicks-w.Elapsed())
	return &View{
		Turn:      w.Turn(),
		Of:        w.Rules.Turns(),
		Clock:     Clock{seconds(w.Elapsed()), seconds(int(w.Course.Par)), seconds(left)},
		You:       carrier(seat),
		Partner:   carrier(1 - seat),
		Couch:     couch(w),
		Strain:    StrainOf(w, seat),
		Condition: condition(w, damageThen),
		Route:     route(w),
		Room:      room(w),
		LastOrder: last,
	}
}

func couch(w *sim.World) Couch {
	speed := func(v int64) Decimal { return Hundredths(float64(v) * sim.TicksPerSecond / Metre) }
	return Couch{
		Pos:    point(w.Pos),
		Angle:  Decimal(math.Round(float64(w.Heading) * 360 / sim.Headings)),
		Vel:    Point{speed(w.Vel.X), -speed(w.Vel.Y)},
		Speed:  speed(w.Vel.Len()),
		Spin:   Decimal(math.Round(float64(w.Spin)/256*360/sim.Headings*sim.TicksPerSecond*10) / 10),
		Length: Metres(CouchLength),
		Width:  Metres(CouchWidth),
	}
}

// StrainOf is what a seat feels.
func StrainOf(w *sim.World, seat int) Strain {
	felt, carrier := w.Strain[seat], &w.Carriers[seat]
	return Strain{
		Vec:       [2]int64{felt.X / Newton, -felt.Y / Newton},
		Newtons:   felt.Len() / Newton,
		GripLimit: carrier.GripLimit / Newton,
		Headroom:  intmath.Clamp(100-100*felt.Len()/carrier.GripLimit, 0, 100),
		Slip:      intmath.Clamp(100*carrier.Slip/sim.DropSlip, 0, 100),
		Note:      strainNote,
	}
}

func condition(w *sim.World, damageThen int64) Condition {
	c := Condition{w.Damage, percent(w.Condition()), w.Damage - damageThen, []string{}, w.Drops()}
	for disc, name := range DiscNames {
		if w.Touched>>disc&1 != 0 {
			c.Touching = append(c.Touching, name)
		}
	}
	return c
}

func route(w *sim.World) Route {
	cell, ahead := sim.CellAt(w.Pos), w.Course.Doorways[w.DoorsCleared:]
	r := Route{
		Progress:     percent(w.Progress),
		Cell:         [2]int64{cell.Column, cell.Row},
		DoorsCleared: w.DoorsCleared,
		DoorsTotal:   len(w.Course.Doorways),
		NextDoorways: make([]Doorway, min(len(ahead), maxDoorways)),
		Goal:         Goal{point(w.Course.Goal().Centre()), Metres(max(0, w.Course.Length-w.Arc))},
	}
	for i := range r.NextDoorways {
		door := &ahead[i]
		through := Decimal(sim.Bearing(door.Through) * 360 / sim.Brads)
		distance := Metres(door.Centre.Sub(w.Pos).Len())
		r.NextDoorways[i] = Doorway{point(door.Centre), Metres(door.Width), through, distance}
	}
	return r
}

func room(w *sim.World) Room {
	r := Room{make([]Wall, 0, maxWalls), []Pillar{}}
	for _, wall := range w.Course.Walls {
		switch {
		case len(r.Walls) == maxWalls:
			return r
		case wall.Nearest(w.Pos).Sub(w.Pos).Longer(Sight):
		case wall.Kind == sim.Pillar:
			r.Pillars = append(r.Pillars, Pillar{point(wall.Centre()), Metres(2 * sim.PillarHalf)})
		default:
			low, high := point(wall.Min), point(wall.Max)
			r.Walls = append(r.Walls, Wall{[2]Decimal{low[0], high[0]}, [2]Decimal{high[1], low[1]}})
		}
	}
	return r
}

// Locate converts a position of the simulation to the view's coordinates, unrounded.
func Locate(p sim.Vec) (x, y float64) {
	return float64(p.X-sim.WorldWidth/2) / Metre, float64(sim.WorldHeight/2-p.Y) / Metre
}

func point(p sim.Vec) Point {
	x, y := Locate(p)
	return Point{Hundredths(x), Hundredths(y)}
}

// Metres converts a length of the simulation, to the centimetre.
func Metres(length int64) Decimal { return Hundredths(float64(length) / Metre) }

func seconds(ticks int) Decimal { return Hundredths(float64(ticks) / sim.TicksPerSecond) }

func percent(permille int64) Decimal { return Hundredths(float64(permille) / 10) }
