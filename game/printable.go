package game

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// actsOnTerminal reports whether a character could move the cursor, start an escape sequence or reverse the line.
func actsOnTerminal(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Printable makes other people's text safe for a terminal. Line feeds and tabs stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && actsOnTerminal(r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// PrintableLine is Printable on one line, with each run of white space as one space.
func PrintableLine(text string) string {
	if isPlainLine(text) {
		return text
	}
	return Printable(strings.Join(strings.Fields(text), " "))
}

// isPlainLine reports whether text is words of printable ASCII, with one space between them.
func isPlainLine(text string) bool {
	before := byte(' ')
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == ' ' && before == ' ' {
			return false
		}
		before = c
	}
	return before != ' ' || text == ""
}

// PrintableJSON returns a writer that spells DEL, C1 controls and bidi controls as \u escapes, which encoders leave
// raw. In JSON they can stand only inside strings, so the value stays the same. Each write must hold whole characters.
func PrintableJSON(w io.Writer) io.Writer { return jsonWriter{w} }

type jsonWriter struct{ out io.Writer }

func (w jsonWriter) Write(document []byte) (int, error) {
	if !slices.ContainsFunc(document, func(b byte) bool { return b > '~' }) {
		return w.out.Write(document)
	}
	escaped := make([]byte, 0, len(document))
	for _, r := range string(document) {
		if r > '~' && actsOnTerminal(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	if _, err := w.out.Write(escaped); err != nil {
		return 0, err
	}
	return len(document), nil
}
