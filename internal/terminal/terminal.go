// Package terminal keeps other people's text from acting on a terminal.
package terminal

import (
	"strings"
	"unicode"
)

// Text replaces the characters that could move the cursor, start an escape
// sequence or reverse the line. Line feeds and tabs stay.
func Text(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Line is Text on one line.
func Line(s string) string { return Text(strings.Join(strings.Fields(s), " ")) }
