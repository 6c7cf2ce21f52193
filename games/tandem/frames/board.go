package frames

import (
	"math"
	"slices"

	"cogarena/game/frames"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// These are the documents that games/tandem/page/types.js describes.

type layout struct {
	Width  float64        `json:"width"`
	Height float64        `json:"height"`
	Walls  []rect         `json:"walls"`
	Doors  []door         `json:"doors"`
	Route  []frames.Point `json:"route"`
	Goal   rect           `json:"goal"`
	Couch  struct {
		Length float64 `json:"length"`
		Width  float64 `json:"width"`
	} `json:"couch"`
	CogRadius float64 `json:"cogRadius"`
}

type rect struct {
	frames.Point
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Kind   string  `json:"kind,omitempty"`
}

type door struct {
	frames.Point
	Width   float64 `json:"width"`
	Through float64 `json:"through"`
}

type board struct {
	frames.Point
	Angle        float64            `json:"angle"`
	Carriers     [sim.Seats]carrier `json:"carriers"`
	Damage       float64            `json:"damage"`
	DoorsCleared int                `json:"doorsCleared"`
	Dropped      bool               `json:"dropped,omitempty"`
	Trail        []frames.Point     `json:"trail,omitempty"`
	Scuffs       []frames.Point     `json:"scuffs,omitempty"`
	Knocks       []knock            `json:"knocks,omitempty"`
	Known        *known             `json:"known,omitempty"`
}

type carrier struct {
	Offset float64       `json:"offset"`
	Force  *frames.Point `json:"force,omitempty"`
	Strain *frames.Point `json:"strain,omitempty"`
	Slip   float64       `json:"slip,omitempty"`
	Braced bool          `json:"braced,omitempty"`
}

// known is the part of the layout that a seat's view lists.
type known struct {
	Walls  []int   `json:"walls"`
	Doors  int     `json:"doors"`
	Radius float64 `json:"radius"`
}

var wallKinds = map[sim.WallKind]string{
	sim.Ring: "ring", sim.Partition: "partition", sim.Block: "block", sim.Pillar: "pillar",
}

func newLayout(course *sim.Course) layout {
	s := layout{
		Width: metres(sim.WorldWidth), Height: metres(sim.WorldHeight),
		Goal: rectOf(course.GoalPad, ""), CogRadius: metres(sim.CogRadius),
	}
	s.Couch.Length, s.Couch.Width = metres(view.CouchLength), metres(view.CouchWidth)
	for _, wall := range course.Walls {
		s.Walls = append(s.Walls, rectOf(wall.Rect, wallKinds[wall.Kind]))
	}
	s.Doors = make([]door, len(course.Doorways))
	for i, d := range course.Doorways {
		s.Doors[i] = door{point(d.Centre), metres(d.Width), angle(d.Through)}
	}
	for _, p := range course.Line {
		s.Route = append(s.Route, point(p))
	}
	return s
}

func (r *Renderer) board(observer int) board {
	w := r.world
	b := board{
		Point: point(w.Pos), Angle: angle(w.Axis()), Damage: frames.Share(w.Damage, w.Rules.DamageCap),
		DoorsCleared: w.DoorsCleared, Dropped: w.Phase == sim.Regripping, Trail: r.marks.trail, Scuffs: r.marks.scuffs,
	}
	for k, age := range r.marks.knocks.At(w.Tick) {
		k.Age = age
		b.Knocks = append(b.Knocks, k)
	}
	b.Carriers[sim.Fore].Offset, b.Carriers[sim.Aft].Offset = metres(sim.HandleOffset), metres(-sim.HandleOffset)
	for seat := range w.Carriers {
		c, shown := &w.Carriers[seat], &b.Carriers[seat]
		if w.Playing() && (observer == frames.Spectator || observer == seat) {
			shown.Force, shown.Strain = shareOf(c.Force, w.Rules.MaxForce), shareOf(w.Strain[seat], c.GripLimit)
			shown.Slip, shown.Braced = frames.Share(c.Slip, sim.DropSlip), c.Order.Brace > sim.Full/2
		}
	}
	if observer != frames.Spectator {
		b.Known = knownFrom(r.walker.View(observer), w.Course)
	}
	return b
}

// knownFrom finds a view's walls and pillars on the layout.
func knownFrom(v *view.View, course *sim.Course) *known {
	k := &known{Walls: []int{}, Doors: len(v.Route.NextDoorways), Radius: metres(view.Sight)}
	located := func(p sim.Vec) view.Point {
		x, y := view.Locate(p)
		return view.Point{view.Hundredths(x), view.Hundredths(y)}
	}
	for i, wall := range course.Walls {
		low, high := located(wall.Min), located(wall.Max)
		listed := view.Wall{X: [2]view.Decimal{low[0], high[0]}, Y: [2]view.Decimal{high[1], low[1]}}
		isPillar := func(p view.Pillar) bool { return p.Centre == located(wall.Centre()) }
		if slices.Contains(v.Room.Walls, listed) || slices.ContainsFunc(v.Room.Pillars, isPillar) {
			k.Walls = append(k.Walls, i)
		}
	}
	return k
}

func metres(length int64) float64 { return frames.Round(float64(length) / view.Metre) }

func point(p sim.Vec) frames.Point { return frames.Point{X: metres(p.X), Y: metres(p.Y)} }

func angle(v sim.Vec) float64 { return frames.Round(math.Atan2(float64(v.Y), float64(v.X))) }

func rectOf(r sim.Rect, kind string) rect {
	return rect{point(r.Min), metres(r.Max.X - r.Min.X), metres(r.Max.Y - r.Min.Y), kind}
}

func shareOf(v sim.Vec, full int64) *frames.Point {
	scale := float64(full)
	return &frames.Point{X: frames.Round(float64(v.X) / scale), Y: frames.Round(float64(v.Y) / scale)}
}
