package terminal

import "testing"

func TestTextCannotActOnATerminal(t *testing.T) {
	if got, want := Text("a\x1b[2J\u009b\r\u202eb\r\n\tc✅"), "a�[2J���b\n\tc✅"; got != want {
		t.Errorf("Text gives %q, want %q", got, want)
	}
	if got, want := Line(" a\r\n\tb\a "), "a b�"; got != want {
		t.Errorf("Line gives %q, want %q", got, want)
	}
}
