package game

import "strings"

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
