package game

import (
	"strings"
	"unicode/utf8"
)

// Fold trims a word that a player or a model gave, and puts it in lower case.
func Fold(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

// Cut keeps the first n runes of s.
func Cut(s string, n int) string {
	for i := range s {
		if n == 0 {
			return s[:i]
		}
		n--
	}
	return s
}

var lineBreaks = strings.NewReplacer("\r", " ", "\n", " ")

// CutLine turns line breaks into spaces, trims the text, and then keeps its first n runes.
func CutLine(text string, n int) string { return Cut(strings.TrimSpace(lineBreaks.Replace(text)), n) }

// Clip trims text and deletes its ASCII control characters, other than tabs. If more than n runes remain, it keeps n,
// the last of which is an ellipsis.
func Clip(text string, n int) string {
	text = strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' {
			return -1
		}
		return r
	}, strings.TrimSpace(text))
	switch {
	case utf8.RuneCountInString(text) <= n:
		return text
	case n == 0:
		return ""
	}
	return Cut(text, n-1) + "…"
}
