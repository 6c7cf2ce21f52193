package game

import (
	"testing"

	"pgregory.net/rapid"
)

func TestCutKeepsWholeRunes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runes, n := []rune(rapid.String().Draw(t, "text")), rapid.IntRange(0, 20).Draw(t, "n")
		if got, want := Cut(string(runes), n), string(runes[:min(n, len(runes))]); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
