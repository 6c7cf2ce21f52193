package game_test

import (
	"testing"

	"pgregory.net/rapid"

	"cogarena/game"
)

func TestPiecesAreWhatAppendJSONWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.OneOf(rapid.IntRange(-5, 1005), rapid.Int()).Draw(t, "number")
		s := string(rapid.OneOf(rapid.SliceOf(rapid.ByteRange(' ', 127)), rapid.SliceOf(rapid.Byte())).Draw(t, "text"))
		got := game.AppendString(game.AppendInt([]byte("["), n), s)
		if want := game.AppendJSON(game.AppendJSON([]byte("["), n), s); string(got) != string(want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
