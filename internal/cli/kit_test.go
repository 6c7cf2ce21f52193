package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"cogarena/examples/firebreak"
	"cogarena/examples/salvage"
	"cogarena/game/protocol"
	"cogarena/internal/cli/app"
	"cogarena/model/modeltest"
)

func TestTheCommandsWorkForGamesOfTheKit(t *testing.T) {
	kit := protocol.Games{salvage.Game, firebreak.Game}
	for _, test := range []struct{ name, short, bot, reply, listed, outcome string }{
		{"salvage", "rounds=1", "broker", `{"raise":0,"say":"Too dear."}`, `raise 0, says "Too dear."`, "outcome"},
		{"firebreak", "turns=3", "chaser", `{"job":"douse","x":3,"y":4}`, "douse at (3, 4)", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newShell(t)
			s.withModel(modeltest.Saying(test.reply))
			words := strings.NewReplacer("GAME", test.name, "SHORT", "--set "+test.short, "BOT", test.bot)
			ok := func(command string) string {
				t.Helper()
				var stdout, stderr syncedText
				root := Root(kit)
				root.SetOut(&stdout)
				root.SetErr(&stderr)
				if status := app.Run(t.Context(), root, strings.Fields(words.Replace(command))); status != 0 {
					t.Fatalf("%q exits %d: %s", command, status, stderr.String())
				}
				return stdout.String()
			}
			s.write("mine.md", ok("games GAME --starter"))
			s.contains(ok("prompt GAME mine.md --turn 1"), `"turn":1`, `"required":`)
			s.contains(ok("play GAME mine.md BOT SHORT --seed 1 --out episode"), "Amber", "mine.md")
			s.contains(ok("turns episode --seat 0"), test.listed)
			s.contains(ok("replay verify episode/replay"), "ok")
			s.write("bare", s.read("episode/replay"))
			s.contains(ok("turns bare"), test.listed, test.outcome)
			s.contains(ok("play --from bare --turn 1 recorded BOT"), "recorded")
			ok("play --from episode/replay --turn 2 BOT --out fork")
			s.contains(ok("replay verify fork/replay"), "ok", "seed 1")
			move, _, _ := strings.Cut(test.listed, ", says")
			s.contains(ok("drill --from episode --turn 0 --samples 2 mine.md BOT"), move, "as played")
			runs := []string{"eval GAME mine.md", "compare GAME mine.md BOT", "tournament GAME mine.md BOT"}
			for _, run := range runs {
				s.contains(ok(run+" SHORT --seeds 1..2 --json"), `"finished"`, "mine.md")
			}
		})
	}
}

func TestARecordedOrderThatIsNoLongerLegalGoesToTheFallbackBot(t *testing.T) {
	s := newShell(t)
	// One model raises by the least that it may and the other by the most, so the price is soon at its limit.
	s.withModel(func(call modeltest.Call) modeltest.Reply {
		var legal []json.RawMessage
		_, list, _ := strings.Cut(call.User, "The legal orders are: ")
		_ = json.Unmarshal([]byte(list), &legal)
		if call.Model == "least" {
			legal = legal[:min(len(legal), 3)]
		}
		return modeltest.Reply{Text: string(legal[len(legal)-1])}
	})
	run := func(command string) string {
		var stdout, stderr syncedText
		root := Root(protocol.Games{salvage.Game})
		root.SetOut(&stdout)
		root.SetErr(&stderr)
		if status := app.Run(t.Context(), root, strings.Fields(command)); status != 0 {
			t.Fatalf("%q exits %d: %s", command, status, stderr.String())
		}
		return strings.Join(strings.Fields(stderr.String()), " ")
	}
	run("play salvage @openai/least @openai/least --set rounds=1 --seed 1 --out e")
	s.contains(run("play --from e --turn 0 @openai/most recorded --out fork"), "no longer legal")
	run("replay verify fork")
}
