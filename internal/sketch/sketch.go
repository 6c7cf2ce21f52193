// Package sketch draws a match as it stands, as text or as pixels, with no browser. The game gives the shapes, and the
// viewer's frame the words.
package sketch

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"golang.org/x/image/vector"

	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/game/protocol"
)

// Scene is the present of a match, as a spectator sees it.
type Scene struct {
	sketch frames.Sketch
	frame  frames.Frame
	seats  []frames.Seat
}

// Of plays a match's recording up to the present.
func Of(p protocol.Protocol, match game.Match) (*Scene, error) {
	cannot := errors.New(p.Game().Info().Name + " cannot be drawn outside the viewer")
	viewable, hasViewer := p.(frames.Viewable)
	live, isLive := match.(frames.Live)
	if !hasViewer || !isLive {
		return nil, cannot
	}
	renderer := viewable.Renderer(live.SoFar())
	sketcher, sketches := renderer.(frames.Sketcher)
	if !sketches {
		return nil, cannot
	}
	for more := true; more; {
		more = renderer.Step()
	}
	return &Scene{sketcher.Sketch(), renderer.Frame(frames.Spectator), renderer.Setup(frames.Spectator).Seats}, nil
}

// headline is the clock, the phase and the scores.
func (s *Scene) headline() string {
	parts := []string{s.frame.Clock, strings.ReplaceAll(s.frame.Phase, " ·", ",")}
	for _, score := range s.frame.Scores {
		parts = append(parts, fmt.Sprintf("%s %s", score.Label, score.Value))
	}
	return strings.Join(parts, "   ")
}

// grid places a sketch on cells, which are characters or pixels.
type grid struct {
	bounds image.Rectangle
	// A point's cell is origin + point*scale.
	origin, scale frames.Point
	rasterizer    vector.Rasterizer
}

func (g *grid) place(p frames.Point) (x, y float64) {
	return g.origin.X + float64(p.X*g.scale.X), g.origin.Y + float64(p.Y*g.scale.Y)
}

// extent gives the least and the greatest place of a polygon's corners.
func (g *grid) extent(corners []frames.Point) (low, high frames.Point) {
	low, high = frames.Point{X: math.Inf(1), Y: math.Inf(1)}, frames.Point{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, corner := range corners {
		x, y := g.place(corner)
		low.X, low.Y, high.X, high.Y = min(low.X, x), min(low.Y, y), max(high.X, x), max(high.Y, y)
	}
	return low, high
}

// middle is the cell in the middle of a polygon.
func (g *grid) middle(corners []frames.Point) image.Point {
	low, high := g.extent(corners)
	return image.Pt(int((low.X+high.X)/2), int((low.Y+high.Y)/2))
}

// cover says how much of each cell a polygon covers. Its bounds are those of the polygon, within the grid's.
func (g *grid) cover(corners []frames.Point) *image.Alpha {
	low, high := g.extent(corners)
	box := image.Rect(int(low.X), int(low.Y), int(high.X)+1, int(high.Y)+1).Intersect(g.bounds)
	mask := image.NewAlpha(box)
	if box.Empty() {
		return mask
	}
	g.rasterizer.Reset(box.Dx(), box.Dy())
	lineTo := g.rasterizer.MoveTo
	for _, corner := range corners {
		x, y := g.place(corner)
		lineTo(float32(x)-float32(box.Min.X), float32(y)-float32(box.Min.Y))
		lineTo = g.rasterizer.LineTo
	}
	g.rasterizer.ClosePath()
	g.rasterizer.Draw(mask, box, image.Opaque, image.Point{})
	return mask
}
