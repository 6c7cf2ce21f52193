// Package board draws Tandem for Sprite v1: the pictures, and where they go at
// each tick. Ids, labels, sizes and places are the protocol's; the pixels are ours.
package board

import (
	"image"
	"math"
)

// paint is a colour whose alpha is not premultiplied.
type paint struct{ R, G, B, A uint8 }

func rgb(hex uint32) paint { return paint{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255} }

// faded is a colour at the given opacity.
func faded(p paint, opacity float64) paint {
	p.A = uint8(255 * opacity)
	return p
}

// mix moves from a toward b.
func mix(a, b paint, share float64) paint {
	part := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share) }
	return paint{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), a.A}
}

var (
	black = paint{A: 255}
	white = paint{255, 255, 255, 255}
)

// shape gives a point's distance from its outline, in pixels: negative inside.
type shape func(x, y float64) float64

func hypot(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

func disc(cx, cy, radius float64) shape {
	return func(x, y float64) float64 { return hypot(x-cx, y-cy) - radius }
}

// slab is a rectangle with rounded corners, given by its centre and half its sides.
func slab(cx, cy, halfWidth, halfHeight, rounding float64) shape {
	return func(x, y float64) float64 {
		dx, dy := math.Abs(x-cx)-halfWidth+rounding, math.Abs(y-cy)-halfHeight+rounding
		return hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - rounding
	}
}

// stroke is a line with round ends.
func stroke(x0, y0, x1, y1, radius float64) shape {
	dx, dy := x1-x0, y1-y0
	return func(x, y float64) float64 {
		along := min(max(((x-x0)*dx+(y-y0)*dy)/(dx*dx+dy*dy), 0), 1)
		return hypot(x-x0-along*dx, y-y0-along*dy) - radius
	}
}

// outline is a band along the shape's edge.
func (s shape) outline(width float64) shape {
	return func(x, y float64) float64 { return math.Abs(s(x, y)) - width/2 }
}

func (s shape) grown(by float64) shape { return func(x, y float64) float64 { return s(x, y) - by } }

func (s shape) moved(dx, dy float64) shape {
	return func(x, y float64) float64 { return s(x-dx, y-dy) }
}

func (s shape) within(other shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), other(x, y)) }
}

// turned rotates the shape about the origin, counter-clockwise on screen.
func (s shape) turned(angle float64) shape {
	sin, cos := math.Sincos(angle)
	return func(x, y float64) float64 { return s(x*cos-y*sin, x*sin+y*cos) }
}

// canvas is a picture that may be one strip of a larger one: whatever falls outside is left out.
type canvas struct{ *image.NRGBA }

// centred returns a clear square with the origin in its middle.
func centred(side int) canvas {
	return canvas{image.NewNRGBA(image.Rect(-side/2, -side/2, side/2, side/2))}
}

// box paints a rectangle.
func (c canvas) box(r image.Rectangle, p paint) {
	r = r.Intersect(c.Rect)
	if r.Empty() {
		return
	}
	row := func(y int) []byte { return c.Pix[c.PixOffset(r.Min.X, y):][:4*r.Dx()] }
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if p.A == 255 && y > r.Min.Y {
			copy(row(y), row(y-1))
			continue
		}
		for pixels := row(y); len(pixels) > 0; pixels = pixels[4:] {
			blend(pixels, p, uint32(p.A))
		}
	}
}

// fill paints a shape that lies within bounds, with smooth edges.
func (c canvas) fill(bounds image.Rectangle, s shape, p paint) { c.blur(bounds, s, p, 1) }

// blur is fill with an edge that fades over the given width.
func (c canvas) blur(bounds image.Rectangle, s shape, p paint, width float64) {
	bounds = bounds.Intersect(c.Rect)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			outside := s(float64(x)+0.5, float64(y)+0.5) - width/2
			if outside >= 0 {
				x += int(outside) // no nearer pixel can be covered
				continue
			}
			blend(c.Pix[c.PixOffset(x, y):], p, uint32(min(-outside/width, 1)*float64(p.A)))
		}
	}
}

// blend lays a colour, at the given alpha, over the first pixel.
func blend(pixel []byte, p paint, alpha uint32) {
	under := uint32(pixel[3]) * (255 - alpha) / 255
	total := alpha + under
	if total == 0 {
		return
	}
	for i, channel := range [...]uint8{p.R, p.G, p.B} {
		pixel[i] = uint8((uint32(channel)*alpha + uint32(pixel[i])*under) / total)
	}
	pixel[3] = uint8(total)
}
