package frames

import "math"

// Sketcher is a Renderer that can draw the present in plain shapes, for a program that has no browser.
type Sketcher interface {
	// Sketch shows what a Spectator sees.
	Sketch() Sketch
}

// Sketch is a diagram of a board, in the board's own units. Y grows downwards.
type Sketch struct {
	Width, Height float64
	// Columns and Rows are its size as text.
	Columns, Rows int
	// Shapes are drawn in order.
	Shapes []Shape
}

// Shape is a filled polygon.
type Shape struct {
	Paint
	Corners []Point
	// Label is a few ASCII characters, written at its middle.
	Label string
}

// Paint is how a shape is filled.
type Paint struct {
	// Colour is #rrggbb, or #rrggbbaa.
	Colour string
	// Character fills it in text. Zero leaves what is under it.
	Character rune
}

// Add puts a shape over the others.
func (s *Sketch) Add(paint Paint, label string, corners []Point) {
	s.Shapes = append(s.Shapes, Shape{paint, corners, label})
}

// Toward is the point at a distance from p, at an angle in radians clockwise from east.
func (p Point) Toward(angle, distance float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{p.X + float64(distance*cos), p.Y + float64(distance*sin)}
}

// Rectangle gives the corners of an upright rectangle, from its top left one.
func Rectangle(x, y, width, height float64) []Point {
	return []Point{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}
}

// Bar gives the corners of a rectangle whose length lies along an angle.
func Bar(middle Point, angle, length, width float64) []Point {
	front, back, across := middle.Toward(angle, length/2), middle.Toward(angle, -length/2), angle+math.Pi/2
	return []Point{
		front.Toward(across, width/2), back.Toward(across, width/2),
		back.Toward(across, -width/2), front.Toward(across, -width/2),
	}
}

// Disc gives enough corners to pass for a circle.
func Disc(middle Point, radius float64) []Point {
	corners := make([]Point, 24)
	for i := range corners {
		corners[i] = middle.Toward(2*math.Pi*float64(i)/float64(len(corners)), radius)
	}
	return corners
}
