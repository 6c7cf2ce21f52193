package view

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"cogarena/game"
)

// Decimal is a number that JSON shows with a fraction and without an exponent: 1.0, -0.0, 0.000012.
type Decimal float64

// Hundredths rounds v to two places, halves away from zero.
func Hundredths(v float64) Decimal { return Decimal(math.Round(v*100) / 100) }

// MarshalJSON writes the shortest form that reads back as d.
func (d Decimal) MarshalJSON() ([]byte, error) { return d.append(make([]byte, 0, 16)), nil }

func (d Decimal) append(text []byte) []byte {
	// Nearly all are whole hundredths, for which the general method is several times slower.
	size := math.Abs(float64(d))
	if n := uint32(min(size, 1e6)*100 + 0.5); float64(n)/100 == size {
		if math.Signbit(float64(d)) {
			text = append(text, '-')
		}
		text = append(game.AppendInt(text, int(n/100)), '.', byte('0'+n/10%10))
		if n%10 != 0 {
			text = append(text, byte('0'+n%10))
		}
		return text
	}
	start := len(text)
	text = strconv.AppendFloat(text, float64(d), 'f', -1, 64)
	if bytes.IndexByte(text[start:], '.') < 0 {
		text = append(text, ".0"...)
	}
	return text
}

// Text is a string in whose JSON only quotes, backslashes and control characters are escaped.
type Text string

// MarshalJSON writes t as valid UTF-8.
func (t Text) MarshalJSON() ([]byte, error) { return t.append(make([]byte, 0, len(t)+2)), nil }

func (t Text) append(text []byte) []byte {
	const hex = "0123456789abcdef"
	text = append(text, '"')
	plain := game.PlainPrefix(string(t))
	text = append(text, t[:plain]...)
	if plain == len(t) {
		return append(text, '"')
	}
	for _, c := range []byte(strings.ToValidUTF8(string(t[plain:]), "\uFFFD")) {
		switch {
		case c == '"' || c == '\\':
			text = append(text, '\\', c)
		case c == '\t':
			text = append(text, `\t`...)
		case c < ' ':
			text = append(text, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		default:
			text = append(text, c)
		}
	}
	return append(text, '"')
}
