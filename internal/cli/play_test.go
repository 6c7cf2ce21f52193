package cli

import (
	"encoding/json"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/internal/replytest"
	"cogarena/internal/testenv"
	"cogarena/internal/version"
	"cogarena/model"
	"cogarena/model/modeltest"
)

func shortPlay(info *game.Info, args ...string) []string {
	return append([]string{"play", info.Name, "--variant", game.CertificationVariant, "--seed", "0"}, args...)
}

func TestPlayWithBots(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		s.contains(s.ok("play", info.Name), info.Title, "seed ", info.Showcase[0])

		results := s.ok(shortPlay(info, info.Fallback, "--json", "--out", "a/b")...)
		if !json.Valid([]byte(results)) || strings.TrimSpace(results) != strings.TrimSpace(s.read("a/b/results.json")) {
			s.Errorf("--json prints %s", results)
		}
		s.contains(s.ok("replay", "verify", "a/b/replay"), "ok", "seed 0")
		if summary := s.ok("replay", "summary", "a/b"); !json.Valid([]byte(summary)) {
			s.Errorf("the summary is %s", summary)
		}
		if forked := s.ok("play", "--from", "a/b/replay", "--turn", "2", info.Fallback, "--json"); forked != results {
			s.Errorf("the same bots turn\n%s\ninto\n%s", results, forked)
		}

		s.fails(2, "pass --force", "play", info.Name, "--out", "a/b")
		s.contains(s.ok("replay", "verify", "a/b"), "seed 0")
		s.ok("play", info.Name, info.Fallback, "--seed", "1", "--out", "a/b", "--force")
		s.contains(s.ok("replay", "verify", "a/b"), "seed 1")
	})
}

func TestPlayWithAPromptSendsWhatPromptPrints(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		s.write("p.md", s.ok("games", info.Name, "--starter")+"<!-- dropped -->planted-strategy")
		var request struct{ System, User string }
		if err := json.Unmarshal([]byte(s.ok("prompt", info.Name, "p.md", "--variant", game.CertificationVariant,
			"--json")), &request); err != nil {
			s.Fatal(err)
		}
		both := request.System + request.User
		if !strings.Contains(both, "planted-strategy") || strings.Contains(both, "dropped") {
			s.Errorf("the request is %s", both)
		}

		server := s.withModel(modeltest.Saying("planted-reply \x1b[2J " + replytest.Order("hello \x1b[2J")))
		story := s.ok(shortPlay(info, "p.md", "--out", "e")...)
		s.contains(story, "p.md@"+model.Default, "Model turns", "Fallbacks")
		if !slices.ContainsFunc(server.Calls(), func(c modeltest.Call) bool {
			return c.System == request.System && c.User == request.User
		}) {
			s.Error("the model was never sent what prompt printed")
		}
		transcript := s.ok("turns", "e", "--seat", "0", "--full")
		s.contains(transcript, "planted-reply", "tokens in")
		if strings.Contains(story+transcript, "\x1b") {
			s.Error("a model's escape sequence reached the terminal")
		}
		if public := s.read("e/replay") + s.read("e/results.json"); strings.Contains(public, "planted") {
			s.Error("a prompt or a reply is in a public file")
		}
		if stat, err := os.Stat("e/decisions.jsonl"); err != nil || stat.Mode().Perm() != 0o600 {
			s.Errorf("the decision log is %v, %v", stat, err)
		}
	})
}

func TestSystemReplacesTheGamesOwnPrompt(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		s.write("rules.txt", "\ufeffMy own rules.\r\n")
		server := s.withModel(modeltest.Saying(replytest.Order("")))
		s.contains(s.ok(shortPlay(info, "@openai/any", "--system", "rules.txt")...), "rules.txt")
		call := server.Calls()[0]
		if !strings.HasPrefix(call.System, "My own rules.") || len(call.System) > 100 || call.Model != "any" {
			s.Errorf("the call was %+v", call)
		}
	})
}

func TestUnusableRepliesAreCountedAndFailedCallsAreErrors(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		play := shortPlay(info, "@"+model.Default)
		s.fails(2, "ANTHROPIC_API_KEY", play...)

		s.withModel(func(modeltest.Call) modeltest.Reply { return modeltest.Reply{Stop: model.StopTokenLimit} })
		instead := info.Fallback + " stood in"
		if info.Name == "cooking" {
			instead = "No plan came in"
		}
		s.contains(s.ok(play...), "token_limit", instead)

		for status, words := range map[int]string{
			http.StatusUnauthorized: "bad key", http.StatusNotFound: "no such model",
		} {
			s.withModel(func(modeltest.Call) modeltest.Reply { return modeltest.Reply{Status: status, Text: words} })
			if got := s.run(play...); got.status == 0 || got.stdout != "" || !strings.Contains(got.stderr, words) {
				s.Errorf("status %d gives %+v", status, got)
			}
		}
	})
}

func TestExecPlaysAsTheSameBotDoesInProcess(t *testing.T) {
	cogame := testenv.Build(t, "cogame")
	inEachGame(t, func(s shell, info *game.Info) {
		scores := func(policies ...string) string {
			var results struct{ Scores json.RawMessage }
			err := json.Unmarshal([]byte(s.ok(shortPlay(info, append(policies, "--json")...)...)), &results)
			if err != nil {
				s.Fatal(err)
			}
			return string(results.Scores)
		}
		champion := info.Showcase[0]
		program := "exec:PLAYER_SCRIPTED=" + champion + " " + cogame + " player " + info.Name
		if got, want := scores(program, info.Fallback), scores(champion, info.Fallback); got != want {
			s.Errorf("over a socket the scores are %s, and in process %s", got, want)
		}
		s.fails(1, "ended before the episode did (exit status 3)", shortPlay(info, "exec:exit 3")...)
	})
}

func TestMistakesGetOneClearLine(t *testing.T) {
	s := newShell(t)
	s.ok("play", "lantern", "warden", "--out", "e")
	for command, want := range map[string]string{
		"ply":                                      "play",
		"play":                                     "name a game",
		"play lanturn":                             `did you mean "lantern"`,
		"play lantern --sed 1":                     "unknown flag",
		"play lantern --seed x":                    "invalid argument",
		"play lantern --seed -1":                   "seed is -1",
		"play lantern wardn":                       `did you mean "warden"`,
		"play lantern gone.md":                     "there is no prompt file gone.md",
		"play lantern @acme/model":                 "acme",
		"play lantern --variant long":              "choose from default, sprint",
		"play lantern --set crateCount=99":         "crateCount is 99, but must be a whole number (1 to 10)",
		"play lantern --set crate_count=3":         `did you mean "crateCount"`,
		"play lantern --set crateCount":            "KEY=VALUE",
		"play lantern --set turnTicks=50":          "must divide",
		"play lantern --system gone.txt":           "gone.txt",
		"play lantern --out e/replay/x":            "cannot write the output",
		"play cooking --seed 4294967296":           "seed is 4294967296",
		"play --from e":                            "turn",
		"play --from e --turn 1 --seed 2":          "seed",
		"play tandem --from e --turn 1":            "is a replay of lantern",
		"play --from e --turn 99":                  "the replay's last is turn",
		"prompt lantern warden":                    "is not a prompt",
		"prompt lantern @openai/m --turn 99":       "choose from 0-",
		"prompt lantern @openai/m --seat nobody":   "0 (Moth-1)",
		"turns gone":                               "gone",
		"turns e --seat 9":                         "5 (Owl-3)",
		"games --starter":                          "needs a game",
		"replay check e":                           "unknown command",
		"replay verify":                            "at least 1",
		"serve lantern --config gone.json":         "gone.json",
		"serve lantern --config e/results.json":    "config",
		"serve lantern --config gone.json --out e": "--force",
	} {
		s.fails(2, want, strings.Fields(command)...)
	}
}

func TestListsAndCompletions(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		s.contains(s.ok("games"), info.Name, info.Fallback)
		s.contains(s.ok("games", info.Name), append(info.VariantIDs(), info.Fallback, "seed")...)
		s.contains(s.ok("__complete", "play", ""), info.Name)
		s.contains(s.ok("__complete", "play", info.Name, ""), info.BotNames()...)
		s.contains(s.ok("__complete", "play", info.Name, "--variant", ""), info.VariantIDs()...)
		s.contains(s.ok("--version"), version.Number)
	})
}

func TestTurnsShowsOnlyAnEpisodesOwnLog(t *testing.T) {
	s := newShell(t)
	s.ok("play", "lantern", "warden", "--variant", game.CertificationVariant, "--out", "e")
	for _, path := range []string{"e", "e/replay", "e/decisions.jsonl"} {
		s.contains(s.ok("turns", path), "Turn 1")
	}
	s.write("e/downloaded.json", s.read("e/replay"))
	if bare, logged := s.ok("turns", "e/downloaded.json"), s.ok("turns", "e"); bare != logged {
		t.Errorf("the replay alone reads\n%.600s\nand with its log\n%.600s", bare, logged)
	}
	s.write("e/replay", "damaged")
	got := s.run("turns", "e")
	s.contains(got.stdout+got.stderr, "Turn 0", "decision log alone")
	s.fails(1, "not a replay", "turns", "e/results.json")
}

func TestPlayTakesAPrice(t *testing.T) {
	s := newShell(t)
	s.withModel(modeltest.Saying(replytest.Order("hello")))
	got := s.run("play", "tandem", "@anthropic/own", "--variant", "certification", "--price", "anthropic/own=1,5")
	s.contains(got.stdout+got.stderr, "model calls; cost $")
}

func TestTurnsLeavesOutTheTickBeforeCookingsFirstPlan(t *testing.T) {
	s := newShell(t)
	s.ok("play", "cooking", "--set", "max_steps=60", "--out", "e")
	if all := s.ok("turns", "e"); !strings.HasPrefix(all, "Turn 1, tick 1") {
		t.Errorf("the transcript is %s", all)
	}
	s.contains(s.ok("turns", "e", "--turn", "0"), "Turn 0, tick 0")
}
