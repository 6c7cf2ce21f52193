package sprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/klauspost/compress/snappy"

	"cogarena/games/tandem/replay/cursor"
)

// maxExpansion is the most that Snappy can expand: 64 bytes out of 3.
const maxExpansion = 22

// Screen is a client's state: what the server's messages have built up so far.
type Screen struct {
	Sprites   map[uint16]Sprite
	Objects   map[uint16]Object
	Viewports map[uint8]image.Point
	layers    map[uint8]bool
}

// NewScreen returns an empty screen.
func NewScreen() *Screen {
	return &Screen{map[uint16]Sprite{}, map[uint16]Object{}, map[uint8]image.Point{}, map[uint8]bool{}}
}

// Apply carries out a websocket message from the server, up to the first fault in it.
func (s *Screen) Apply(message []byte) error {
	for c := (cursor.Cursor{Rest: message}); len(c.Rest) > 0; {
		at := len(message) - len(c.Rest)
		change := s.read(&c)
		if c.Short {
			return fmt.Errorf("the message at byte %d is cut short", at)
		}
		if err := change(); err != nil {
			return fmt.Errorf("the message at byte %d: %w", at, err)
		}
	}
	return nil
}

// read takes one message, and returns the change that it asks for.
func (s *Screen) read(c *cursor.Cursor) func() error {
	switch kind := c.U8(); kind {
	case typeDefine:
		sprite := Sprite{c.U16(), c.U16(), c.U16(), c.Bytes(c.U32()), string(c.Sized())}
		return func() error { return s.define(sprite) }
	case typePlace:
		object := Object{c.U16(), int16(c.U16()), int16(c.U16()), int16(c.U16()), c.U8(), c.U16()}
		return func() error { return s.place(object) }
	case typeRemove:
		id := c.U16()
		return func() error { delete(s.Objects, id); return nil }
	case typeClear:
		return func() error { clear(s.Objects); return nil }
	case typeViewport:
		layer, size := c.U8(), image.Pt(int(c.U16()), int(c.U16()))
		return func() error { s.Viewports[layer] = size; return nil }
	case typeLayer:
		layer, _ := c.U8(), c.Bytes(2)
		return func() error { s.layers[layer] = true; return nil }
	default:
		return func() error { return fmt.Errorf("unknown type %#x", kind) }
	}
}

func (s *Screen) define(sprite Sprite) error {
	if !utf8.ValidString(sprite.Label) {
		return errors.New("the label is not UTF-8")
	}
	if _, err := sprite.Picture(); err != nil {
		return err
	}
	s.Sprites[sprite.ID] = sprite
	return nil
}

func (s *Screen) place(object Object) error {
	if !s.layers[object.Layer] {
		return fmt.Errorf("layer %d is not defined", object.Layer)
	}
	s.Objects[object.ID] = object
	return nil
}

// Picture unpacks a sprite. It allocates only what the pixels could really fill.
func (s Sprite) Picture() (*image.NRGBA, error) {
	size := 4 * int64(s.Width) * int64(s.Height)
	if claimed, err := snappy.DecodedLen(s.Pixels); err != nil || size == 0 || int64(claimed) != size ||
		size > maxExpansion*int64(len(s.Pixels)) {
		return nil, fmt.Errorf("sprite %d's pixels do not make %d by %d", s.ID, s.Width, s.Height)
	}
	pixels, err := snappy.DecodeStrict(nil, s.Pixels)
	if err != nil {
		return nil, fmt.Errorf("unpacking sprite %d: %w", s.ID, err)
	}
	return &image.NRGBA{Pix: pixels, Stride: 4 * int(s.Width), Rect: image.Rect(0, 0, int(s.Width), int(s.Height))}, nil
}

// Draw paints a layer's objects, leaving out those whose sprite is not defined.
func (s *Screen) Draw(onto draw.Image, layer uint8) {
	objects := slices.SortedFunc(maps.Values(s.Objects), func(a, b Object) int {
		return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.Y, b.Y), cmp.Compare(a.ID, b.ID))
	})
	for _, object := range objects {
		if picture, err := s.Sprites[object.Sprite].Picture(); err == nil && object.Layer == layer {
			draw.Draw(onto, picture.Rect.Add(image.Pt(int(object.X), int(object.Y))), picture, image.Point{}, draw.Over)
		}
	}
}
