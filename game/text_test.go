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

func TestCleaningText(t *testing.T) {
	for _, test := range []struct{ name, got, want string }{
		{"CutLine", CutLine("\n a\r\nb\tcdé!", 8), "a  b\tcdé"},
		{"Clip of a short text", Clip(" a\x00\nb\tc ", 4), "ab\tc"},
		{"Clip of a long text", Clip("ééééé", 4), "ééé…"},
		{"Clip to nothing", Clip("a", 0), ""},
		{"Printable", Printable("a\x1b[2J\u009b\r\u202eb\r\n\tc✅"), "a�[2J���b\n\tc✅"},
		{"PrintableLine", PrintableLine(" a\r\n\tb\a "), "a b�"},
	} {
		if test.got != test.want {
			t.Errorf("%s gives %q, want %q", test.name, test.got, test.want)
		}
	}
}
