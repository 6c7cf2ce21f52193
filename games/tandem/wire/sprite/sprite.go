// Package sprite speaks Sprite v1, a retained-mode display protocol. The server
// defines sprites and places objects that show them; the client sends chat and
// says when it is ready for more. One websocket message holds any number of the
// protocol's messages, back to back.
package sprite

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/klauspost/compress/snappy"
)

// The types of message from the server.
const (
	typeDefine = iota + 1
	typePlace
	typeRemove
	typeClear
	typeViewport
	typeLayer
)

// MaxMessageBytes keeps a websocket message under the hosted relay's limit of 1 MiB.
const MaxMessageBytes = 900_000

// A layer's kind and flags.
const (
	KindMap      = 0
	FlagZoomable = 1
)

var le = binary.LittleEndian

// Sprite is a picture with a label, which is what programs go by. The label must be under 64 KiB.
type Sprite struct {
	ID, Width, Height uint16
	// Pixels is one Snappy block of RGBA rows, with alpha not premultiplied.
	Pixels []byte
	Label  string
}

// Object shows a sprite, with its top left corner at X, Y.
type Object struct {
	ID      uint16
	X, Y, Z int16
	Layer   uint8
	Sprite  uint16
}

// Packer makes sprites out of pictures, through one scratch buffer.
type Packer struct{ scratch []byte }

// Pack compresses a picture whose rows are contiguous. The sprite is valid until the next call.
func (p *Packer) Pack(id uint16, label string, picture *image.NRGBA) Sprite {
	p.scratch = snappy.Encode(p.scratch[:cap(p.scratch)], picture.Pix)
	return Sprite{id, uint16(picture.Rect.Dx()), uint16(picture.Rect.Dy()), p.scratch, label}
}

// Blank is a sprite of one clear pixel, which is there only to carry its label.
func Blank(id uint16, label string) Sprite {
	return Sprite{id, 1, 1, []byte{4, 3 << 2, 0, 0, 0, 0}, label}
}

// Batch is a run of messages from the server.
type Batch []byte

func (b Batch) words(words ...uint16) Batch {
	for _, word := range words {
		b = le.AppendUint16(b, word)
	}
	return b
}

// Define adds a sprite, or replaces the one with its id.
func (b Batch) Define(s Sprite) Batch {
	b = append(le.AppendUint32(append(b, typeDefine).words(s.ID, s.Width, s.Height), uint32(len(s.Pixels))),
		s.Pixels...)
	return append(b.words(uint16(len(s.Label))), s.Label...)
}

// Place adds an object, or replaces the one with its id.
func (b Batch) Place(o Object) Batch {
	return append(append(b, typePlace).words(o.ID, uint16(o.X), uint16(o.Y), uint16(o.Z)), o.Layer).words(o.Sprite)
}

// Remove takes an object away, if it is there.
func (b Batch) Remove(id uint16) Batch { return append(b, typeRemove).words(id) }

// Viewport sets a layer's size.
func (b Batch) Viewport(layer uint8, width, height uint16) Batch {
	return append(b, typeViewport, layer).words(width, height)
}

// Layer defines a layer.
func (b Batch) Layer(layer, kind, flags uint8) Batch { return append(b, typeLayer, layer, kind, flags) }

// Join strings batches together into as few websocket messages as
// MaxMessageBytes allows. It never splits one.
func Join(batches ...Batch) (messages []Batch) {
	for len(batches) > 0 {
		count, size := 1, len(batches[0])
		for ; count < len(batches) && size+len(batches[count]) <= MaxMessageBytes; count++ {
			size += len(batches[count])
		}
		messages, batches = append(messages, slices.Concat(batches[:count]...)), batches[count:]
	}
	return messages
}
