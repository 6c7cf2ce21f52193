package cli

import "testing"

func TestViewRefusesWhatItCannotShow(t *testing.T) {
	s := newShell(t)
	s.ok("play", "lantern", "--variant", "certification", "--out", "episode")
	s.write("cut", s.read("episode/replay")[:5000])
	s.write("notes.txt", "hello")
	s.fails(1, "cut: damaged Lantern replay", "view", "cut")
	s.fails(1, "notes.txt: not a replay of any known game", "view", "notes.txt")
	s.fails(2, "nowhere/replay", "view", "nowhere/replay")
	s.fails(2, "seats 0 to 5", "view", "episode", "--seat", "6")
}
