package frames

import (
	"math"

	"cogarena/games/lantern/sim"
)

const (
	// rayGap is the most pixels between the ends of neighbouring rays.
	rayGap = 5
	// gleam is how far light is drawn into what it strikes.
	gleam = 3
)

// fan is a spread of rays from one place, at the angles From, From+Step and so on.
type fan struct {
	From  float64 `json:"from"`
	Step  float64 `json:"step"`
	Reach []int   `json:"reach"`
}

// cast sends rays to each side of an aim, and stops each at the first shade. The
// rays keep to fixed angles, so that a shadow's edge holds still as a beam turns.
func (s *picture) cast(from sim.Point, aim, brads, reach int) *fan {
	var near []shade
	for _, rect := range s.shades {
		// A cog that has sunk into a crate is on one of its cells, which sight never tests.
		if cells := onCells(rect); cells.Dist2(from) <= reach*reach && !rect.Contains(from) {
			near = append(near, shade{relative(rect, from), relative(cells, from), cells.Contains(from)})
		}
	}
	step := rayGap / float64(max(reach, rayGap))
	first, last := math.Floor(radians(aim+brads)/step), math.Ceil(radians(aim-brads)/step)
	f := &fan{From: first * step, Step: step, Reach: make([]int, 0, int(last-first)+1)}
	for ray := first; ray <= last; ray++ {
		sin, cos := math.Sincos(ray * step)
		length := float64(reach)
		for i := range near {
			length = min(length, near[i].stop(1/cos, 1/sin))
		}
		f.Reach = append(f.Reach, int(length))
	}
	return f
}

// shade is something opaque. The rules block sight by whole cells, so those cast
// its shadow, but light that meets it squarely is drawn up to its true face.
type shade struct {
	body, cells bounds
	// beside is set when the light stands on one of those cells.
	beside bool
}

// stop is how far a ray goes, given the reciprocals of its direction.
func (s *shade) stop(perX, perY float64) float64 {
	// Along its longer axis, a line of sight is tested only at the middle of each cell.
	core := s.cells
	if math.Abs(perX) < math.Abs(perY) {
		core.left, core.right = core.left+sim.CellSize/2, core.right-sim.CellSize/2
	} else {
		core.top, core.bottom = core.top+sim.CellSize/2, core.bottom-sim.CellSize/2
	}
	blocked := core.entry(perX, perY)
	if math.IsInf(blocked, 1) {
		return blocked
	}
	if face := s.body.entry(perX, perY); s.beside || !math.IsInf(face, 1) {
		return face + gleam
	}
	return blocked
}

type bounds struct{ left, top, right, bottom float64 }

// relative measures a rectangle from the middle of a pixel, so that no ray runs along an edge.
func relative(r sim.Rect, from sim.Point) bounds {
	left, top := float64(r.X-from.X)-0.5, float64(r.Y-from.Y)-0.5
	return bounds{left, top, left + float64(r.W), top + float64(r.H)}
}

// entry is the distance at which a ray from the origin enters b, or infinity.
func (b *bounds) entry(perX, perY float64) float64 {
	enterX, leaveX, enterY, leaveY := b.left*perX, b.right*perX, b.top*perY, b.bottom*perY
	if perX < 0 {
		enterX, leaveX = leaveX, enterX
	}
	if perY < 0 {
		enterY, leaveY = leaveY, enterY
	}
	if enterX > leaveY || enterY > leaveX || leaveX < 0 || leaveY < 0 {
		return math.Inf(1)
	}
	return max(enterX, enterY, 0)
}

// onCells grows a rectangle to the sight cells that it touches.
func onCells(r sim.Rect) sim.Rect {
	const cell = sim.CellSize
	x, y := r.X/cell*cell, r.Y/cell*cell
	return sim.Rect{X: x, Y: y, W: (r.X+r.W+cell-1)/cell*cell - x, H: (r.Y+r.H+cell-1)/cell*cell - y}
}
