package wire_test

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/wire"
	"cogarena/internal/server/servertest"
	"cogarena/internal/vectors"
	"cogarena/model/modeltest"
)

// form is what the players of one version of the protocol send, and what they cannot do without.
type form struct {
	name         string
	registration game.Object
	// needs lists, for each type of frame that the player tolerates, the keys that it reads.
	needs  map[string][]string
	answer func(decision game.Object) []game.Object
}

var waitOrder = game.Object{"intent": "wait"}

func answerV2(decision game.Object) []game.Object {
	return []game.Object{
		{"type": "action", "protocol": "lantern.player.v2", "id": decision["id"], "source": "llm", "order": waitOrder},
	}
}

func answerV3(decision game.Object) []game.Object {
	id, call := decision["decision_id"], game.Object{"origin": "model"}
	return []game.Object{{"type": "attempt_started", "decision_id": id, "training_attempt": call}, {
		"type": "action", "protocol": "lantern.player.v3", "decision_id": id, "source": "llm",
		"training_attempt": call, "response": `I stay. {"intent": "wait"}`,
	}}
}

// needs adds to the frames that every version has.
func needs(more map[string][]string) map[string][]string {
	more["welcome"] = []string{"protocol", "slot", "alias", "team", "hides_in_half", "turns"}
	more["turn"] = []string{"turn", "tick", "half", "act", "role", "view", "order_source"}
	return more
}

func needsV3(more ...string) map[string][]string {
	return needs(map[string][]string{
		"decision":          append(more, "decision_id", "slot", "role", "attempt", "transport", "observation"),
		"stop":              {"stop_id", "decision_id", "reason", "cleanup_budget_ms"},
		"evidence_received": {"stop_id", "decision_id"},
	})
}

var forms = []form{
	{"v1 with a prompt", game.Object{"prompt": "Stay."}, needs(map[string][]string{}), nil},
	{"v2", game.Object{"kind": "prompt", "scripted": nil},
		needs(map[string][]string{"decision": {"id", "slot", "role", "attempt", "timeout_ms", "view"}}), answerV2},
	{"v3", game.Object{"kind": "external", "scripted": nil}, needsV3(), answerV3},
	{"the newest v3", game.Object{"kind": "prompt", "scripted": nil}, needsV3("prompt_configuration"), answerV3},
	{"v1 with a bot", game.Object{"scripted": "moth"}, needs(map[string][]string{}), nil},
	{"v3 with a bot", game.Object{"kind": "scripted", "scripted": nil}, needsV3(), nil},
}

// play keeps strictly to the form, and returns an error where such a player would die.
func (f form) play(client *servertest.Client, prompts game.Object) error {
	registration := game.Object{"type": "register", "policy": f.name}
	for key, value := range f.registration {
		registration[key] = value
	}
	client.SendJSON(registration)
	var latestDecision any
	for {
		var m game.Object
		frame, err := client.Read()
		if err != nil || !frame.Decode(&m) {
			return fmt.Errorf("got %.80q before the end: %w", frame.Data, err)
		}
		if m["done"] == true && m["result"] != nil {
			return nil
		}
		kind, _ := m["type"].(string)
		keys, tolerated := f.needs[kind]
		if !tolerated || slices.ContainsFunc(keys, func(key string) bool { return m[key] == nil }) {
			return fmt.Errorf("it needs %q, and got %.300s", keys, frame.Data)
		}
		switch {
		case slices.Contains(keys, "prompt_configuration") && !reflect.DeepEqual(m["prompt_configuration"], prompts):
			return fmt.Errorf("prompt_configuration is %v", m["prompt_configuration"])
		case kind == "decision":
			latestDecision = m["decision_id"]
			for _, answer := range f.answer(m) {
				client.SendJSON(answer)
			}
		case slices.Contains(keys, "stop_id") && m["decision_id"] != latestDecision:
			return fmt.Errorf("%s does not name the latest decision, %v", frame.Data, latestDecision)
		case kind == "stop":
			client.Send(protocol.Stopped(m["stop_id"].(string), new(latestDecision.(string))))
		}
	}
}

func TestAStrictPlayerOfEachFormFinishesAnEpisode(t *testing.T) {
	for name, test := range map[string]struct{ given, want game.Object }{
		"default": {game.Object{}, game.Object{"promptVariant": "canonical", "promptSeed": 0.0}},
		"given": {
			game.Object{"promptVariant": "mixed", "promptSeed": 7},
			game.Object{"promptVariant": "mixed", "promptSeed": 7.0},
		},
	} {
		t.Run(name, func(t *testing.T) {
			test.given["turnBudgetSeconds"] = 60
			model := modeltest.New(t, modeltest.Saying(`{"intent":"wait"}`))
			server := servertest.Start(t, wire.Protocol{},
				servertest.Options{Settings: test.given, Env: model.Env("anthropic")})
			var playing sync.WaitGroup
			for seat, f := range forms {
				client := server.Join(seat)
				playing.Go(func() {
					if err := f.play(client, test.want); err != nil {
						t.Errorf("%s: %v", f.name, err)
					}
				})
			}
			playing.Wait()
			_, document := server.Artifacts()
			results := vectors.Decode[replay.Results](t, document)
			if results.Reason != "complete" || slices.Min(results.ModelTurns[:4]) == 0 ||
				slices.Max(results.FallbackTurns) > 0 {
				t.Errorf("the results are %s", document)
			}
		})
	}
}
