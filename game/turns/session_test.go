package turns_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/internal/server/servertest"
	"cogarena/internal/testenv"
	"cogarena/model/modeltest"
)

// host starts a server that does not pace its calls, with the bundled player's bot in every seat from the second.
func host(t *testing.T, env map[string]string) *servertest.Server {
	server := servertest.Start(t, rangeGame, servertest.Options{Env: env, Settings: map[string]any{
		"calls_per_minute": 0, "attempt_seconds": 60, "promptVariant": "plain",
		"players": game.Players([]string{"real-name", "real-name", "real-name"}),
	}})
	for slot := 1; slot < server.Seats; slot++ {
		server.RunPlayer(slot, map[string]string{"PLAYER_SCRIPTED": "wild"})
	}
	return server
}

func wantFallbacks(t *testing.T, server *servertest.Server, count int) {
	t.Helper()
	_, results := server.Artifacts()
	want := fmt.Sprintf(`"reason":"complete","turns":4,"fallbacks":[%d,0,0]`, count)
	if !strings.Contains(string(results), want) {
		t.Errorf("the results are %s, want %s", results, want)
	}
}

func TestEveryFormOfRegistration(t *testing.T) {
	for frame, want := range map[string]game.Policy{
		`{"type":"prompt","prompt":"p","scripted":false}`:      {Kind: game.Prompted},
		`{"type":"prompt","prompt":"p","scripted":""}`:         {Kind: game.Prompted},
		`{"type":"prompt","prompt":"p","scripted":true}`:       {Bot: "next"},
		`{"type":"prompt","prompt":"p","scripted":"1"}`:        {Bot: "next"},
		`{"type":"prompt","scripted":" Wild ","policy":"me"}`:  {Bot: "wild", Label: "me"},
		`{"type":"prompt","scripted":true,"baseline":"wild"}`:  {Bot: "wild"},
		`{"type":"prompt","scripted":"baseline:wild"}`:         {Bot: "wild"},
		`{"type":"prompt","scripted":"unknown"}`:               {},
		`{"type":"register","control":"external","prompt":[]}`: {Kind: game.External},
	} {
		config, room := gametest.Config(t, rangeGame.Game(), "", 1), gametest.NewRoom(3)
		session := rangeGame.Host(config, rangeGame.Game().Start(config), room)
		socket := room.Connect(session, 0)
		for _, text := range []string{`[]`, `{"type":"action"}`, `{"type":"stopped"}`, `nonsense`, frame, frame} {
			session.Receive(0, socket, protocol.Frame{Data: []byte(text)})
		}
		if got, registered := room.Policies[0]; !registered || got != want {
			t.Errorf("%s registers %+v, want %+v", frame, got, want)
		}
	}
}

func TestTheBundledPlayerEntersAPrompt(t *testing.T) {
	models := modeltest.New(t, modeltest.Saying(`{"shoot":"Coral"}`))
	server := host(t, models.Env("anthropic"))
	server.RunPlayer(0, map[string]string{"PLAYER_PROMPT": "Aim well."})
	wantFallbacks(t, server, 0)
	if calls := models.Calls(); len(calls) != 4 || !strings.HasPrefix(calls[0].User, "Aim well.") {
		t.Errorf("the model was called with %+v", calls)
	}
	_, err := rangeGame.Player(protocol.PlayerSettings{Bot: "wilde"})
	wantError(t, err, `did you mean "wild"?`)
}

func TestAPlayerDecidesInEveryFormWhileSpectatorsWait(t *testing.T) {
	server := host(t, nil)
	spectator, player := server.Open("/global"), server.Join(0)
	if opening := string(spectator.Next().Data); strings.Contains(opening, "Cards") {
		t.Errorf("the lobby shows %s", opening)
	}
	player.SendJSON(map[string]string{"type": "register", "control": "external", "prompt": "Aim well."})
	answers := []string{
		`{"type":"action","decision_id":"%s","action":{"shoot":"Amber"}}`,
		`{"type":"action","id":%s,"action":{"shoot":"Birch"}}`,
		`{"type":"action","id":%s,"shoot":"Birch"}`,
		`{"type":"action","decision_id":"%s","response":"I will {\"shoot\":\"Coral\"}"}`,
		`{"type":"action","decision_id":"%s","source":"fallback","action":{"shoot":"Birch"}}`,
	}
	var kinds, rejections []string
	for !slices.Contains(kinds, "final") {
		var frame struct {
			Type        string
			DecisionID  string `json:"decision_id"`
			StopID      string `json:"stop_id"`
			Observation struct {
				Input  game.Prompt
				Extras struct{ Rejected, PromptVariant string }
			}
		}
		data := player.Next().Data
		if err := json.Unmarshal(data, &frame); err != nil || strings.Contains(string(data), "real-name") {
			t.Fatalf("the player was sent %s (%v)", data, err)
		}
		kinds = append(kinds, frame.Type)
		switch seen := frame.Observation; frame.Type {
		case "decision":
			if late := string(server.Open("/global").Next().Data); strings.Contains(late, "Cards") {
				t.Errorf("while a player decides, a spectator is shown %s", late)
			}
			if !strings.HasPrefix(seen.Input.User, "Aim well.") || seen.Extras.PromptVariant != "plain" {
				t.Errorf("the decision is %s", data)
			}
			player.Send(
				protocol.Frame{Data: fmt.Appendf(nil, answers[0], "999")},
				protocol.Frame{Data: fmt.Appendf(nil, answers[len(rejections)], frame.DecisionID)},
			)
			rejections = append(rejections, seen.Extras.Rejected)
		case "stop":
			player.SendJSON(map[string]string{"type": "stopped", "stop_id": frame.StopID})
		}
	}
	const want = "welcome state decision decision state decision state decision state decision state stop"
	if !strings.HasPrefix(strings.Join(kinds, " "), want) {
		t.Errorf("the frames were %v", kinds)
	}
	if !slices.Equal(rejections, []string{"", "Amber may not shoot itself", "", "", ""}) {
		t.Errorf("the rejections were %q", rejections)
	}
	wantFallbacks(t, server, 1)
	for last := ""; !strings.Contains(last, `"done":true`); {
		if last = string(spectator.Next().Data); !strings.Contains(last, "Cards") {
			t.Fatalf("after the end a spectator is shown %s", last)
		}
	}
}

func runPython(t *testing.T, server *servertest.Server, python string, env []string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), python, args...)
	command.Env = append([]string{"COWORLD_PLAYER_WS_URL=" + server.PlayerURL(0)}, env...)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("the player failed: %v\n%s", err, output)
	}
}

func TestTheExamplePlayer(t *testing.T) {
	python, server := testenv.Python(t, "websockets"), host(t, nil)
	runPython(t, server, python, nil, filepath.Join(testenv.Root(t), "examples", "kit_player.py"))
	wantFallbacks(t, server, 0)
}

// The platform's own Parley player refuses an unknown frame, an extra key, and a final before the stop. It exits
// with 0 only once it has had the receipt for its answer to the stop.
func TestTheStrictParleyPlayerAcceptsEveryFrame(t *testing.T) {
	coworld, err := filepath.EvalSymlinks(testenv.Program(t, "coworld"))
	if err != nil {
		t.Fatal(err)
	}
	// Its first order is illegal, so that it meets a retry too.
	models := modeltest.New(t, func(call modeltest.Call) modeltest.Reply {
		if call.Number == 0 {
			return modeltest.Reply{Text: `{"shoot":"Amber"}`}
		}
		return modeltest.Reply{Text: `{"shoot":"Birch","aim":"hip","say":"Howdy."}`}
	})
	server := host(t, nil)
	env := []string{"PARLEY_ENDPOINT=" + models.URL, "PARLEY_MODEL=test", "PARLEY_OPERATOR_PROMPT=Aim well."}
	runPython(t, server, filepath.Join(filepath.Dir(coworld), "python3"), env, "-m", "coworld.examples.parley.player")
	wantFallbacks(t, server, 0)
	if replay, _ := server.Artifacts(); strings.Count(string(replay), `"Howdy."},"source":"external"`) != 4 {
		t.Errorf("its four orders are not in %s", replay)
	}
}
