package game

import (
	"encoding/binary"
	"strconv"
	"unicode/utf8"
)

// These write JSON piece by piece, for the few documents whose speed matters. Each gives what AppendJSON would.

// AppendInt appends a number. Those of up to three digits come from a table, with no branch on their length.
func AppendInt[T int | int64](text []byte, n T) []byte {
	if uint64(n) >= uint64(len(smallNumbers)) {
		return strconv.AppendInt(text, int64(n), 10)
	}
	entry := smallNumbers[n]
	return binary.LittleEndian.AppendUint32(text, entry)[:len(text)+int(entry>>24)]
}

// smallNumbers holds each number's digits, and in the top byte how many there are.
var smallNumbers = func() (table [1000]uint32) {
	for n := range table {
		var entry [4]byte
		entry[3] = byte(len(strconv.AppendInt(entry[:0], int64(n), 10)))
		table[n] = binary.LittleEndian.Uint32(entry[:])
	}
	return table
}()

// AppendString appends a string, in quotes.
func AppendString(text []byte, s string) []byte {
	if PlainPrefix(s) < len(s) {
		return AppendJSON(text, s)
	}
	return append(append(append(text, '"'), s...), '"')
}

// PlainPrefix is the length of the ASCII at the start of s that needs no escaping.
func PlainPrefix(s string) int {
	for i := range len(s) {
		if !isPlain[s[i]] {
			return i
		}
	}
	return len(s)
}

var isPlain = func() (table [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		table[c] = c != '"' && c != '\\'
	}
	return table
}()
