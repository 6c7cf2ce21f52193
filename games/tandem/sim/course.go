package sim

import (
	"encoding/binary"
	"hash/fnv"
	"slices"

	"cogarena/game/intmath"
)

// The warehouse is a grid of square cells inside a ring of wall.
const (
	WorldWidth  = 44_400_000
	WorldHeight = 25_200_000
	Columns     = 9
	Rows        = 5
	CellSize    = 4_800_000
	// Margin lies between the world's edge and the grid.
	Margin = 600_000
	// PartitionHalf is half the thickness of a wall between two rooms.
	PartitionHalf = 150_000
	// PillarHalf is half the side of a pillar.
	PillarHalf = 400_000
)

// Cell is a place in the grid. Row 0 is the northernmost.
type Cell struct{ Column, Row int64 }

// Centre is the middle of the cell.
func (c Cell) Centre() Vec {
	return Vec{Margin + CellSize*c.Column + CellSize/2, Margin + CellSize*c.Row + CellSize/2}
}

// Bounds is the whole cell.
func (c Cell) Bounds() Rect { return Square(c.Centre(), CellSize/2) }

// CellAt is the cell that holds p, or else the nearest.
func CellAt(p Vec) Cell {
	return Cell{intmath.Clamp((p.X-Margin)/CellSize, 0, Columns-1), intmath.Clamp((p.Y-Margin)/CellSize, 0, Rows-1)}
}

// WallKind says what a wall is for. All kinds stop the couch alike.
type WallKind int64

// The kinds of wall.
const (
	Ring      WallKind = iota // around the warehouse
	Partition                 // between two rooms
	Block                     // a cell that is off the route
	Pillar
)

// Wall is a solid rectangle.
type Wall struct {
	Rect
	Kind WallKind
}

// Doorway is the gap between two rooms of the route.
type Doorway struct {
	Centre Vec
	Width  int64
	// Through is the direction in which the route passes it.
	Through Vec
}

// Vertical reports whether the doorway is in a wall that runs north and south.
func (d Doorway) Vertical() bool { return d.Through.X != 0 }

// Askew is the least turn, counter-clockwise, that lines either end of the couch up with the doorway.
func (d Doorway) Askew(heading int64) int64 {
	const quarter = Headings / 4
	return (quarter*bit(!d.Vertical())-heading+quarter)&(2*quarter-1) - quarter
}

func (d *Doorway) passedBy(p Vec) bool { return p.Sub(d.Centre).Dot(d.Through) > 0 }

// Posts are the doorway's two edges, the lower coordinate first.
func (d Doorway) Posts() (low, high Vec) {
	half := Vec{d.Width / 2, 0}
	if d.Vertical() {
		half = Vec{0, d.Width / 2}
	}
	return d.Centre.Sub(half), d.Centre.Add(half)
}

// Room is the cell that the doorway leads out of.
func (d Doorway) Room() Cell { return CellAt(d.Centre.Sub(d.Through)) }

// Jambs are the two pieces of wall beside the doorway, the lower coordinate first.
func (d Doorway) Jambs() [2]Wall {
	whole := wallBetween(d.Room(), CellAt(d.Centre.Add(d.Through)))
	jambs := [2]Wall{whole, whole}
	if low, high := d.Posts(); d.Vertical() {
		jambs[0].Max.Y, jambs[1].Min.Y = low.Y, high.Y
	} else {
		jambs[0].Max.X, jambs[1].Min.X = low.X, high.X
	}
	return jambs
}

// Course is one warehouse. It does not change once it is made.
type Course struct {
	// Route lists the rooms from the start to the goal; Doorways[i] leads out of Route[i].
	Route    []Cell
	Doorways []Doorway
	Walls    []Wall
	// Line joins the centres of the rooms and doorways. Progress is measured along it.
	Line   []Vec
	Length int64
	// Par is the time, in ticks, within which a delivery earns all the points for speed.
	Par     int64
	GoalPad Rect
	Digest  int32
}

// Equal reports whether two courses are the same in every field.
func (c *Course) Equal(d *Course) bool {
	return slices.Equal(c.Route, d.Route) && slices.Equal(c.Doorways, d.Doorways) &&
		slices.Equal(c.Walls, d.Walls) && slices.Equal(c.Line, d.Line) &&
		c.Length == d.Length && c.Par == d.Par && c.GoalPad == d.GoalPad && c.Digest == d.Digest
}

// Goal is the room to which the couch must go.
func (c *Course) Goal() Cell { return c.Route[len(c.Route)-1] }

// StartPose is where the couch stands at first, pointing at the first doorway.
func (c *Course) StartPose() (pos Vec, heading int64) {
	return c.Route[0].Centre(), headingsPerBrad * Bearing(c.Line[1].Sub(c.Line[0]))
}

// fingerprint computes the digest.
func (c *Course) fingerprint() int32 {
	data := make([]byte, 0, 2048)
	put := func(values ...int64) {
		for _, v := range values {
			data = binary.LittleEndian.AppendUint32(data, uint32(v))
		}
	}
	put(c.Route[0].Column, c.Route[0].Row, c.Goal().Column, c.Goal().Row)
	for _, cell := range c.Route {
		put(cell.Column)
	}
	for _, cell := range c.Route {
		put(cell.Row)
	}
	for _, door := range c.Doorways {
		put(door.Centre.X, door.Centre.Y, door.Width, bit(door.Vertical()))
	}
	for _, wall := range c.Walls {
		put(wall.Min.X, wall.Min.Y, wall.Max.X, wall.Max.Y, int64(wall.Kind))
	}
	put(c.Length, c.Par)
	digest := fnv.New32a()
	digest.Write(data)
	return int32(digest.Sum32())
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
