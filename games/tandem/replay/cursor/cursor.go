// Package cursor reads little-endian fields from untrusted bytes.
package cursor

import "encoding/binary"

// Cursor is a position in some bytes. Reading past their end gives zeros and
// sets Short, so a caller checks once, after a whole record.
type Cursor struct {
	Rest  []byte
	Short bool
}

// Bytes takes the next n bytes, without copying them.
func (c *Cursor) Bytes(n uint32) []byte {
	if uint64(n) > uint64(len(c.Rest)) {
		c.Rest, c.Short = nil, true
		return nil
	}
	taken := c.Rest[:n:n]
	c.Rest = c.Rest[n:]
	return taken
}

func (c *Cursor) number(size uint32) uint64 {
	var word [8]byte
	copy(word[:], c.Bytes(size))
	return binary.LittleEndian.Uint64(word[:])
}

// U8 takes one byte.
func (c *Cursor) U8() uint8 { return uint8(c.number(1)) }

// U16 takes two bytes.
func (c *Cursor) U16() uint16 { return uint16(c.number(2)) }

// U32 takes four bytes.
func (c *Cursor) U32() uint32 { return uint32(c.number(4)) }

// U64 takes eight bytes.
func (c *Cursor) U64() uint64 { return c.number(8) }

// Sized takes a two-byte count and that many bytes.
func (c *Cursor) Sized() []byte { return c.Bytes(uint32(c.U16())) }
