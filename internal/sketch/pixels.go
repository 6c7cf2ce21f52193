package sketch

import (
	"encoding/hex"
	"image"
	"image/color"
	"image/draw"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"cogarena/game/frames"
)

// A picture's size in pixels. Video encoders want multiples of 16.
const (
	Width  = 800
	Height = 480
	// Channels are red, green and blue.
	Channels = 3
)

const (
	headlineHeight, margin = 28, 8
	background             = "#14171f"
)

var face = basicfont.Face7x13

// Pixels draws the headline and the board, row by row, into Width * Height * Channels bytes.
func (s *Scene) Pixels(into []byte) {
	picture := image.NewRGBA(image.Rect(0, 0, Width, Height))
	draw.Draw(picture, picture.Rect, colourOf(background), image.Point{}, draw.Src)
	room := image.Rect(margin, headlineHeight, Width-margin, Height-margin)
	scale := min(float64(room.Dx())/s.sketch.Width, float64(room.Dy())/s.sketch.Height)
	g := grid{bounds: room, scale: frames.Point{X: scale, Y: scale}, origin: frames.Point{
		X: float64(room.Min.X + (room.Dx()-int(scale*s.sketch.Width))/2),
		Y: float64(room.Min.Y + (room.Dy()-int(scale*s.sketch.Height))/2),
	}}
	for _, shape := range s.sketch.Shapes {
		cover := g.cover(shape.Corners)
		draw.DrawMask(picture, cover.Rect, colourOf(shape.Colour), image.Point{}, cover, cover.Rect.Min, draw.Over)
		write(picture, shape.Label, g.middle(shape.Corners))
	}
	write(picture, s.headline(), image.Pt(Width/2, headlineHeight/2))
	for pixel := range Width * Height {
		*(*[Channels]byte)(into[Channels*pixel:]) = [Channels]byte(picture.Pix[4*pixel:])
	}
}

// write centres text on a pixel, in black or in white, whichever shows better there.
func write(picture *image.RGBA, text string, middle image.Point) {
	const light = 128
	pen := font.Drawer{Dst: picture, Src: image.White, Face: face}
	if color.GrayModel.Convert(picture.At(middle.X, middle.Y)).(color.Gray).Y >= light {
		pen.Src = image.Black
	}
	pen.Dot = fixed.P(middle.X-len(text)*face.Advance/2+1, middle.Y+face.Ascent-face.Height/2)
	pen.DrawString(text)
}

// colourOf reads a frames.Paint's colour. Whatever is missing from it is at full strength.
func colourOf(text string) *image.Uniform {
	channels := [4]byte{255, 255, 255, 255}
	given, _ := hex.DecodeString(strings.TrimPrefix(text, "#"))
	copy(channels[:], given)
	return image.NewUniform(color.NRGBA{channels[0], channels[1], channels[2], channels[3]})
}
