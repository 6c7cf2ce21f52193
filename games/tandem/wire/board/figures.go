package board

import (
	"math"
	"sync"

	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
	"cogarena/games/tandem/wire/sprite"
)

// Sprites cannot turn, so the couch and the carriers are drawn at this many angles.
const poses = 16

// figure is a kind of sprite. Its variants have consecutive ids.
type figure struct {
	id   uint16
	side int
}

var (
	couchFigure   = figure{100, 136} // by pose
	cogFigure     = figure{140, 176} // by seat, then pose
	scuffFigure   = figure{200, 18}  // by wear
	forceFigure   = figure{210, 10}  // by seat
	strainFigure  = figure{214, 10}
	sparkFigure   = figure{216, 12}
	dustFigure    = figure{218, 60}
	doorwayFigure = figure{220, 52}
	ownCogFigure  = figure{222, 20}
)

const (
	ownSeatID  = 224
	wearLevels = 4
)

var (
	seatColours = [sim.Seats]paint{{63, 124, 196, 255}, {224, 82, 58, 255}}
	velvet      = rgb(0x7d4a9e)
)

// studio draws sprites into one batch.
type studio struct {
	sprite.Packer
	sprite.Batch
}

func (s *studio) add(f figure, variant int, label string, draw func(canvas)) {
	c := centred(f.side)
	draw(c)
	s.Batch = s.Define(s.Pack(f.id+uint16(variant), label, c.NRGBA))
}

// common holds the sprites that every socket needs. They are drawn for the first.
var common = sync.OnceValue(func() sprite.Batch {
	var s studio
	for pose := range poses {
		angle := 2 * math.Pi * float64(pose) / poses
		s.add(couchFigure, pose, "couch", func(c canvas) { c.drawCouch(angle) })
		for seat, alias := range view.Aliases {
			s.add(cogFigure, poses*seat+pose, "cog "+alias, func(c canvas) {
				c.drawCog(seatColours[seat], angle+math.Pi*float64(seat))
			})
		}
	}
	for wear := range wearLevels {
		s.add(scuffFigure, wear, "scuff", func(c canvas) { c.drawScuff(wear) })
	}
	s.add(strainFigure, 0, "strain", func(c canvas) { c.drawBead(hazard) })
	s.add(sparkFigure, 0, "spark", canvas.drawSpark)
	s.add(dustFigure, 0, "dust", canvas.drawDust)
	s.add(doorwayFigure, 0, "doorway", canvas.drawBeacon)
	return s.Batch
})

// Sprites defines those sprites that differ between the seats and a Spectator.
func Sprites(viewer int) sprite.Batch {
	var s studio
	for seat, alias := range view.Aliases {
		if feels(viewer, seat) {
			s.add(forceFigure, seat, "force "+alias, func(c canvas) { c.drawBead(seatColours[seat]) })
		}
	}
	if viewer != Spectator {
		s.add(ownCogFigure, 0, "own cog", func(c canvas) { c.drawPointer(seatColours[viewer]) })
		s.Batch = s.Define(sprite.Blank(ownSeatID, "own seat "+view.Aliases[viewer]))
	}
	return s.Batch
}

// drawCouch shows a sofa from above, with its back along one side.
func (c canvas) drawCouch(angle float64) {
	const halfLength, halfWidth = view.CouchLength / 2.0 / pixelSize, view.CouchWidth / 2.0 / pixelSize
	frame := slab(0, 0, halfLength, halfWidth, 15)
	part := func(s shape, p paint) { c.fill(c.Rect, s.within(frame).turned(angle), p) }
	c.blur(c.Rect, frame.turned(angle).moved(3, 4), faded(night, 0.45), 7)
	part(frame, mix(velvet, black, 0.5))
	for _, x := range [...]float64{-27, 0, 27} {
		part(slab(x, 6, 13, 14.5, 4), mix(velvet, white, 0.16))
		part(slab(x, 6, 9.5, 11, 4), mix(velvet, white, 0.26))
		part(slab(x, -15, 13, 5.5, 4), velvet)
		part(disc(x, -15, 1.2), mix(velvet, black, 0.4))
	}
	for _, x := range [...]float64{-47.5, 47.5} {
		part(slab(x, 0, 6, 21, 6).within(frame.grown(-1.5)), mix(velvet, white, 0.05))
	}
	part(slab(0, 0, 7, 7, 2.5).turned(0.5).moved(-31, -1), hazard) // a cushion, so that the two ends differ
}

// drawCog shows a toothed carrier that looks back along the couch, with both hands on it.
func (c canvas) drawCog(colour paint, angle float64) {
	const radius, teeth = sim.CogRadius / pixelSize, 8
	bounds, dark := centred(8*radius).Rect, mix(colour, black, 0.45)
	part := func(s shape, p paint) { c.fill(bounds, s.turned(angle), p) }
	c.blur(bounds, disc(3, 4, radius-1), faded(night, 0.45), 7)
	for _, side := range [...]float64{-1, 1} {
		part(stroke(-3, 9*side, -19, 12*side, 2.4), dark)
		part(disc(-20, 12*side, 4.2), dark)
		part(disc(-20, 12*side, 3), white)
	}
	for tooth := range teeth / 2 {
		part(slab(0, 0, radius+0.5, 3.4, 1.5).turned(2*math.Pi*(float64(tooth)+0.5)/teeth), dark)
	}
	part(disc(0, 0, radius-2.5), dark)
	part(disc(0, 0, radius-4), colour)
	c.blur(bounds, disc(-2.5, -3, 5), faded(white, 0.25), 6)
	for _, side := range [...]float64{-1, 1} {
		part(disc(-3, 4.2*side, 3.4), white)
		part(disc(-4.2, 4.2*side, 1.7), night)
	}
}

// drawScuff shows scratches, more of them on a more worn couch.
func (c canvas) drawScuff(wear int) {
	for scratch := range wear + 1 {
		at := 3*float64(scratch) - 1.5*float64(wear)
		c.fill(c.Rect, stroke(at-2.5, 4-float64(scratch%2), at+2.5, -4, 0.7), faded(concrete, 0.75))
	}
}

func (c canvas) drawBead(colour paint) {
	c.fill(c.Rect, disc(0, 0, 4.5), faded(night, 0.7))
	c.fill(c.Rect, disc(0, 0, 3.3), colour)
}

func (c canvas) drawSpark() {
	for ray := range 4 {
		c.fill(c.Rect, stroke(-5, 0, 5, 0, 0.8).turned(math.Pi*float64(ray)/4), rgb(0xff8a1f))
	}
	c.fill(c.Rect, disc(0, 0, 2.4), rgb(0xfff3c4))
}

func (c canvas) drawDust() {
	for puff := range 5 {
		c.blur(c.Rect, disc(11, 0, 11).turned(2*math.Pi*float64(puff)/5), faded(rgb(0x9c917c), 0.35), 12)
	}
}

func (c canvas) drawBeacon() {
	c.blur(c.Rect, disc(0, 0, 11), faded(goalGreen, 0.45), 22)
	c.fill(c.Rect, disc(0, 0, 5.5), white)
	c.fill(c.Rect, disc(0, 0, 4), goalGreen)
}

// drawPointer shows a chevron that points down.
func (c canvas) drawPointer(colour paint) {
	for _, layer := range [...]struct {
		radius float64
		paint
	}{{3.4, white}, {2.1, colour}} {
		c.fill(c.Rect, stroke(-6, -3, 0, 5, layer.radius), layer.paint)
		c.fill(c.Rect, stroke(6, -3, 0, 5, layer.radius), layer.paint)
	}
}
