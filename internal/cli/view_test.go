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

func TestOnlyAnEpisodesOwnReplayGetsItsLog(t *testing.T) {
	s := newShell(t)
	s.ok("play", "lantern", "--variant", "certification", "--out", "episode")
	s.write("episode/decisions.jsonl", "the log")
	s.write("episode/downloaded.json", s.read("episode/replay"))
	for path, want := range map[string]string{"episode": "the log", "episode/replay": "the log", "episode/downloaded.json": ""} {
		if stored, err := readEpisode(path); err != nil || string(stored.Decisions) != want {
			t.Errorf("%s has the log %q (error: %v), want %q", path, stored.Decisions, err, want)
		}
	}
}
