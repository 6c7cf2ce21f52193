package cli

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/internal/standin"
)

// line runs a command line that must succeed, and returns its stdout and its stderr as one line.
func (s shell) line(command string) (stdout, notes string) {
	s.Helper()
	got := s.run(strings.Fields(command)...)
	if got.status != 0 {
		s.Fatalf("%q exits %d: %s", command, got.status, got.stderr)
	}
	return got.stdout, strings.Join(strings.Fields(got.stderr), " ")
}

type namesAndScores struct {
	Names  []string
	Scores []float64
}

func (s shell) results(command string) (results namesAndScores, notes string) {
	s.Helper()
	stdout, notes := s.line(command + " --json")
	if err := json.Unmarshal([]byte(stdout), &results); err != nil {
		s.Fatal(err)
	}
	return results, notes
}

func TestAForkKeepsItsCompany(t *testing.T) {
	s := newShell(t)
	s.withModel(new(standin.Model).Script())
	s.write("old.md", "Play well.")
	s.write("new.md", "Play better.")
	const short = " --variant " + game.CertificationVariant + " --seed 3"
	s.line("play lantern shade old.md@openai/m --effort low --out lantern" + short) // stored as 1
	s.line("play tandem porter old.md --out tandem" + short)                        // 2
	s.line("play cooking old.md chef --out cooking" + short)                        // 3
	s.line("play tandem porter --out porters" + short)
	for command, want := range map[string]struct{ names, notes string }{
		"lantern new.md":               {"shade new.md", "shade plays on as Moth-1, Moth-2, Moth-3."},
		"lantern --seat moth moth":     {"moth rival", "rival stands in for Owl-1, Owl-2, Owl-3, since the replay"},
		"lantern moth recorded":        {"moth recorded", ""},
		"1 --seat Moth moth":           {"moth old.md@openai/m", "cost money. The effort is low, as in 1.0."},
		"1 --seat 0,Owl-2 moth warden": {"moth old.md@openai/m shade warden shade old.md@openai/m", "warden takes"},
		"tandem new.md":                {"porter new.md", "porter plays on as Cobalt. new.md@anthropic/"},
		"2":                            {"porter old.md", "plays on as Rust, and its calls cost money"},
		"porters new.md":               {"new.md", ""},
		"porters --seat rust mule":     {"porter mule", "mule takes over as Rust."},
		"cooking new.md":               {"new.md chef", "chef plays on as"},
		"3 --seat 1 recorded":          {"old.md recorded old.md chef", "recorded takes over"},
	} {
		got, notes := s.results("play --turn 2 --from " + command)
		names := strings.Fields(want.names)
		if !slices.Equal(got.Names, slices.Repeat(names, len(got.Names)/len(names))) {
			t.Errorf("%s seats %v, want %v", command, got.Names, names)
		}
		s.contains(notes, want.notes)
	}
	for command, want := range map[string]string{
		"play --from porters --turn 2 --seat 2 mule":        "1 (Rust)",
		"play --from porters --turn 2 --seat 0":             "give it one policy",
		"play --from porters --turn 2 --seat 0,Cobalt mule": "seat 0 twice",
		"play tandem --seat 0 mule":                         "--seat needs --from",
		"eval tandem recorded":                              "needs `play --from`",
		"prompt --from porters new.md":                      "--from needs --turn",
		"prompt --from porters --turn 2 tandem":             "name one policy",
	} {
		s.fails(2, want, strings.Fields(command)...)
	}
	s.write("recorded", "A prompt with an unlucky name.")
	s.fails(2, "write ./recorded", "play", "--from", "porters", "--turn", "2", "recorded")
	story, _ := s.line("play tandem recorded" + short)
	s.contains(story, "recorded@anthropic/")
}

func TestAForkRecallsTheOriginalsScore(t *testing.T) {
	s := newShell(t)
	before, _ := s.results("play lantern moth warden --variant sprint --seed 3 --out e")
	for seat, alias := range []string{"Moth-1", "Owl-1"} {
		story, _ := s.line("play --from e --turn 1 warden --seat " + alias)
		s.contains(story, fmt.Sprintf("In the original, %s scored %.3f.", alias, before.Scores[seat]))
	}
}

func TestPromptFromATurnThatAsksNobodyOffersEarlierOnesToo(t *testing.T) {
	s := newShell(t)
	s.line("play lantern moth warden --seed 3 --out e")
	s.fails(2, "choose from 21-41, or an earlier turn", "prompt", "--from", "e", "--turn", "19", "@openai/m")
}

func TestRecordedSeatsRepeatTheEpisode(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		server := s.withModel(new(standin.Model).Script())
		want, _ := s.results(strings.Join(shortPlay(info, "@openai/m", info.Fallback, "--out", "e"), " "))
		calls := len(server.Calls())
		got, notes := s.results("play --from e --turn 1 recorded recorded --out fork")
		if !slices.Equal(got.Scores, want.Scores) || notes != "" || len(server.Calls()) != calls {
			s.Errorf("%v became %v, with the notes %q", want, got, notes)
		}
		s.ok("replay", "verify", "fork")

		// The transcripts differ only in who played, and in what only the log holds.
		private := regexp.MustCompile(`(?m)^Turn.*\n|^  reply.*\n`)
		s.write("bare", s.read("fork/replay"))
		logged, bare := s.ok("turns", "e"), s.ok("turns", "bare")
		s.contains(logged, "reply 1", "outcome")
		if a, b := private.ReplaceAllString(logged, ""), private.ReplaceAllString(bare, ""); a != b {
			s.Errorf("the episode reads\n%.900s\nand its repetition\n%.900s", a, b)
		}
	})
}

func TestTheFallbackBotPlaysOnceRecordedOrdersRunOut(t *testing.T) {
	s := newShell(t)
	s.line("play tandem mover porter --seed 7 --out e")
	_, notes := s.line("play --from e --turn 3 mule recorded --out fork")
	s.contains(notes, "The bot porter played", "of Rust's turns", "the replay has no order")
	s.contains(s.ok("turns", "fork", "--seat", "Rust", "--turn", "45"), "(recorded)", "fallback")
}

func TestPromptFromAReplayIsWhatTheForkAsks(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		server := s.withModel(new(standin.Model).Script())
		s.write("new.md", "Play better.")
		play := shortPlay(info, info.Fallback, "@openai/m", "--out", "e")
		if info.Name == "cooking" {
			play = append(play, "--set", "plan_interval_steps=100")
		}
		s.ok(play...)
		var request struct {
			Seat         int
			System, User string
		}
		printed, _ := s.line("prompt --from e --turn 3 new.md --json")
		if err := json.Unmarshal([]byte(printed), &request); err != nil {
			s.Fatal(err)
		}
		before := len(server.Calls())
		s.line("play --from e --turn 3 new.md")
		for _, call := range server.Calls()[before:] {
			if call.System == request.System && call.User == request.User && request.Seat == 1 {
				return
			}
		}
		s.Errorf("the fork never asked seat %d\n%s", request.Seat, request.User)
	})
}

func TestAForkOfOneHalfSaysWhoPlayedTheOther(t *testing.T) {
	s := newShell(t)
	s.withModel(new(standin.Model).Script())
	s.line("compare lantern @openai/m moth --part hide --seeds 1 --variant " + game.CertificationVariant)
	_, notes := s.line("play --from 1.0 --turn 1 shade")
	s.contains(notes, "rival plays on", `only @openai/m's part "hide", and the bot warden played the rest`)
	s.contains(s.ok("turns", "1.0"), "(warden for @openai/m)", "(@openai/m)")
}
