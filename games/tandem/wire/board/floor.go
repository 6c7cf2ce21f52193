package board

import (
	"image"
	"math"
	"math/rand/v2"

	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/wire/sprite"
)

// The board's size in pixels, and the length that one covers.
const (
	Width     = sim.WorldWidth / pixelSize
	Height    = sim.WorldHeight / pixelSize
	pixelSize = 20_000
)

const (
	stripHeight = 192
	floorID     = 30
	floorZ      = -1000
	tileSide    = sim.CellSize / 4 / pixelSize
)

var (
	concrete  = rgb(0xd9d2c3)
	night     = rgb(0x1a1f29)
	steel     = rgb(0x39424f)
	hazard    = rgb(0xf2b632)
	goalGreen = rgb(0x2f9e6b)
	cargo     = [...]paint{rgb(0x4a4036), rgb(0x54483a), rgb(0x3f3a35), rgb(0x33404d), rgb(0x4d4339), rgb(0x37443f)}
)

func pixel(p sim.Vec) image.Point { return image.Pt(int(p.X/pixelSize), int(p.Y/pixelSize)) }

func pixels(r sim.Rect) image.Rectangle { return image.Rectangle{pixel(r.Min), pixel(r.Max)} }

func around(p image.Point, reach int) image.Rectangle { return image.Rectangle{p, p}.Inset(-reach) }

// Opening draws a course, and returns the websocket messages with which every
// stream begins: the layer, the floor, and the sprites that all viewers share.
// The floor is drawn in strips, of which only one is ever held unpacked.
func Opening(course *sim.Course) []sprite.Batch {
	batches := []sprite.Batch{sprite.Batch{}.Viewport(0, Width, Height).Layer(0, sprite.KindMap, sprite.FlagZoomable)}
	buffer := make([]byte, 4*Width*stripHeight)
	var packer sprite.Packer
	for id, top := uint16(floorID), 0; top < Height; id, top = id+1, top+stripHeight {
		bounds := image.Rect(0, top, Width, min(top+stripHeight, Height))
		strip := canvas{&image.NRGBA{Pix: buffer[:4*Width*bounds.Dy()], Stride: 4 * Width, Rect: bounds}}
		strip.drawGround(course)
		strip.drawWalls(course)
		batches = append(batches, sprite.Batch{}.Define(packer.Pack(id, "floor", strip.NRGBA)).
			Place(sprite.Object{ID: id, Y: int16(top), Z: floorZ, Sprite: id}))
	}
	return sprite.Join(append(batches, common())...)
}

// scatter is a repeatable choice among n for a place, so that strips agree where they meet.
func scatter(p image.Point, n int) int {
	return int(rand.NewPCG(uint64(p.X), uint64(p.Y)).Uint64() % uint64(n))
}

// tiles yields the squares of a given side that make up r.
func tiles(r image.Rectangle, side int) func(func(image.Rectangle) bool) {
	return func(yield func(image.Rectangle) bool) {
		for y := r.Min.Y; y+side <= r.Max.Y; y += side {
			for x := r.Min.X; x+side <= r.Max.X; x += side {
				if !yield(image.Rect(x, y, x+side, y+side)) {
					return
				}
			}
		}
	}
}

func (c canvas) drawGround(course *sim.Course) {
	c.box(c.Rect, mix(concrete, black, 0.1))
	for _, room := range course.Route {
		for tile := range tiles(pixels(room.Bounds()), tileSide) {
			tile.Min = tile.Min.Add(image.Pt(1, 1))
			c.box(tile, mix(concrete, white, 0.04*float64(scatter(tile.Min, 4))))
		}
	}
	start := pixel(course.Route[0].Centre())
	c.fill(around(start, 96), disc(float64(start.X), float64(start.Y), 90).outline(4), faded(steel, 0.22))
	c.drawGoal(pixels(course.GoalPad))
	for i := range len(course.Line) - 1 {
		c.drawDots(pixel(course.Line[i]), pixel(course.Line[i+1]))
	}
	for _, door := range course.Doorways {
		low, high := door.Posts()
		c.box(image.Rectangle{pixel(low), pixel(high)}.Inset(-sim.PartitionHalf/pixelSize), faded(hazard, 0.3))
	}
}

// drawGoal paints the pad green, with a chequered border and a target.
func (c canvas) drawGoal(pad image.Rectangle) {
	const check = 10
	c.box(pad, faded(goalGreen, 0.3))
	for tile := range tiles(pad.Inset(check), check) {
		if !tile.In(pad.Inset(3*check)) && (tile.Min.X/check+tile.Min.Y/check)%2 == 0 {
			c.box(tile, faded(goalGreen, 0.75))
		}
	}
	centre := pad.Min.Add(pad.Size().Div(2))
	for _, radius := range [...]float64{52, 30, 4} {
		c.fill(pad, disc(float64(centre.X), float64(centre.Y), radius).outline(8), faded(goalGreen, 0.7))
	}
}

// drawDots marks one leg of the route.
func (c canvas) drawDots(from, to image.Point) {
	const spacing = 20
	leg := to.Sub(from)
	dots := math.Round(hypot(float64(leg.X), float64(leg.Y)) / spacing)
	for dot := 0.5; dot < dots; dot++ {
		x, y := float64(from.X)+float64(leg.X)*dot/dots, float64(from.Y)+float64(leg.Y)*dot/dots
		c.fill(around(image.Pt(int(x), int(y)), 4), disc(x, y, 2.2), faded(steel, 0.28))
	}
}

func (c canvas) drawWalls(course *sim.Course) {
	for _, wall := range course.Walls {
		c.drawShadow(pixels(wall.Rect))
	}
	// All the rims go down before any top, so that walls which touch read as one.
	for _, wall := range course.Walls {
		c.box(pixels(wall.Rect), steel)
	}
	for _, wall := range course.Walls {
		switch r := pixels(wall.Rect); wall.Kind {
		case sim.Ring:
			c.box(r.Inset(3), night)
		case sim.Block:
			c.drawShelves(r.Inset(3))
		case sim.Pillar:
			c.box(r.Inset(3), hazard)
			c.box(r.Inset(6), mix(steel, white, 0.12))
		case sim.Partition:
			c.box(r.Inset(3), mix(steel, white, 0.18))
		}
	}
	for _, door := range course.Doorways {
		c.drawJambs(door)
	}
}

// drawShadow darkens the floor to the south and east of a wall.
func (c canvas) drawShadow(wall image.Rectangle) {
	const depth = 9
	for step := range depth {
		shade, at := faded(night, 0.03*float64(depth-step)), wall.Add(image.Pt(step+1, step+1))
		c.box(image.Rect(at.Min.X, at.Max.Y-1, at.Max.X, at.Max.Y), shade)
		c.box(image.Rect(at.Max.X-1, at.Min.Y, at.Max.X, at.Max.Y-1), shade)
	}
}

// drawShelves fills an unused cell with stock, kept dark so that the route stands out.
func (c canvas) drawShelves(cell image.Rectangle) {
	const bay = 54
	c.box(cell, night)
	for slot := range tiles(cell.Inset(9), bay) {
		c.box(slot.Inset(2), mix(night, white, 0.04))
		pick := scatter(slot.Min, len(cargo)+2)
		if pick >= len(cargo) {
			continue
		}
		crate, colour := slot.Inset(6+2*scatter(slot.Max, 4)), mix(cargo[pick], night, 0.25)
		c.box(crate.Add(image.Pt(2, 2)), mix(night, black, 0.35))
		c.box(crate, mix(colour, white, 0.08))
		c.box(crate.Inset(2), colour)
		middle := crate.Min.Add(crate.Size().Div(2))
		tape := image.Rect(middle.X-2, crate.Min.Y, middle.X+2, crate.Max.Y)
		if pick%2 == 0 {
			tape = image.Rect(crate.Min.X, middle.Y-2, crate.Max.X, middle.Y+2)
		}
		c.box(tape, mix(colour, white, 0.1))
	}
}

// drawJambs stripes the two wall ends at a doorway.
func (c canvas) drawJambs(door sim.Doorway) {
	const stripes, stripe = 3, 80_000
	low, high := door.Posts()
	outward := high.Sub(low).Unit()
	across := sim.Vec{X: outward.Y, Y: outward.X}.Times(sim.PartitionHalf)
	for i := range int64(stripes) {
		colour := [...]paint{hazard, night}[i%2]
		near, far := outward.Times(i*stripe), outward.Times((i+1)*stripe)
		c.box(pixels(sim.Rect{Min: high.Add(near).Sub(across), Max: high.Add(far).Add(across)}), colour)
		c.box(pixels(sim.Rect{Min: low.Sub(far).Sub(across), Max: low.Sub(near).Add(across)}), colour)
	}
}
