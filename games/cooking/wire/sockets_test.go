package wire_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/wire"
	"cogarena/internal/server/servertest"
	"cogarena/internal/testenv"
	"cogarena/internal/vectors"
	"cogarena/model/modeltest"
)

// host runs a quick episode in which no player of a loaded machine is late.
func host(t *testing.T, changes map[string]any, env map[string]string) *servertest.Server {
	changes["step_seconds"], changes["shutdown_grace_seconds"] = 0.01, 0
	if changes["policy_action_timeout_seconds"] == nil {
		changes["policy_action_timeout_seconds"] = 5
	}
	return servertest.Start(t, wire.Protocol{}, servertest.Options{Settings: changes, Env: env})
}

func seatBots(server *servertest.Server, bot string, seats ...int) {
	for _, seat := range seats {
		server.RunPlayer(seat, map[string]string{"PLAYER_SCRIPTED": bot})
	}
}

func resultsOf(t *testing.T, server *servertest.Server) replay.Results {
	_, results := server.Artifacts()
	return vectors.Decode[replay.Results](t, results)
}

// idler stands still, and opens with the frames that it is given in place of a registration.
type idler []protocol.Frame

func (i idler) Connected() []protocol.Frame { return i }

func (idler) Receive(frame protocol.Frame) (replies []protocol.Frame, done bool) {
	var f struct {
		Type string
		Step int
	}
	if json.Unmarshal(frame.Data, &f) == nil && f.Type == "observation" {
		replies = append(replies,
			protocol.Frame{Data: fmt.Appendf(nil, `{"type":"action","request_id":"step-%d"}`, f.Step)})
	}
	return replies, f.Type == "final"
}

var registersOnly = idler{{Data: []byte(`{"type":"register"}`)}}

func TestBotsPlayTheSameOverSocketsAsInProcess(t *testing.T) {
	t.Parallel()
	lineUp := []string{"chef", "brigade", "passer", "courier"}
	server := host(t, map[string]any{"seed": 5, "max_steps": 200}, nil)
	for seat, bot := range lineUp {
		seatBots(server, bot, seat)
	}
	config := gametest.Config(t, cooking.Game{}, "certification", 5)
	config.(*cooking.Config).MaxSteps = 200
	local := gametest.Play(t, wire.Protocol{}, config, lineUp...)
	if hosted := server.File("events.jsonl"); !bytes.Equal(hosted, local.Events()) || resultsOf(t, server).Dishes == 0 {
		t.Errorf("the hosted episode differs, or served nothing: %+v", resultsOf(t, server))
	}
}

func TestASeatThatRegistersBadlyIsABrigadeAndStaysConnected(t *testing.T) {
	t.Parallel()
	const steps = 20
	server := host(t, map[string]any{"max_steps": steps}, nil)
	var playing sync.WaitGroup
	for seat, opening := range []idler{
		{{Data: []byte("not JSON")}},
		{{Binary: true, Data: []byte(`{"type":"register","kind":"prompt"}`)}},
		{{Data: []byte(`{"type":"register","kind":"scripted","baseline":"gordon"}`)}},
		{},
	} {
		client := server.Join(seat)
		playing.Go(func() {
			if frames := client.Play(opening); len(frames) != steps+3 {
				t.Errorf("seat %d got %d frames, want its config, %d observations and the final one", seat, len(frames),
					steps+1)
			}
		})
	}
	playing.Wait()
	r := resultsOf(t, server)
	if !slices.Equal(r.SeatKinds, slices.Repeat([]string{"scripted:brigade"}, 4)) ||
		slices.Contains(r.Disconnected, true) {
		t.Errorf("the results are %+v", r)
	}
}

func TestASeatThatStopsReadingDoesNotHoldUpTheOthers(t *testing.T) {
	t.Parallel()
	// Its unread frames come to several times what the kernel's buffers hold.
	const steps = 600
	server := host(t, map[string]any{"max_steps": steps, "policy_action_timeout_seconds": 0.01}, nil)
	deaf := server.Join(0)
	deaf.Send(registersOnly...)
	for range steps {
		deaf.SendJSON(map[string]string{"type": "takeover"})
	}
	seatBots(server, "brigade", 1, 2)
	if frames := server.Join(3).Play(registersOnly); len(frames) != steps+3 {
		t.Errorf("a seat that reads got %d frames", len(frames))
	}
	if r := resultsOf(t, server); r.Reason != "complete" {
		t.Errorf("the results are %+v", r)
	}
}

func TestAWrongTokenIsClosedWith1008(t *testing.T) {
	t.Parallel()
	server := host(t, map[string]any{}, nil)
	for _, query := range []string{
		"slot=0&token=wrong", "slot=4&token=" + servertest.Token(0), "token=" + servertest.Token(0),
	} {
		_, err := server.Open("/player?" + query).Read()
		if websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
			t.Errorf("%s: %v", query, err)
		}
	}
}

func TestASeedOver32BitsIsRefused(t *testing.T) {
	_, err := servertest.TryStart(t, wire.Protocol{},
		servertest.Options{Settings: map[string]any{"seed": int64(1) << 32}})
	if err == nil ||
		!strings.Contains(err.Error(), "seed is 4294967296, but must be a whole number (0 to 4294967295)") {
		t.Errorf("the error is %v", err)
	}
}

func TestAnEmptyLobbyEndsWithNoPlayers(t *testing.T) {
	t.Parallel()
	r := resultsOf(t, host(t, map[string]any{"player_connect_timeout_seconds": 1}, nil))
	if r.Reason != "no_players" || r.Steps != 0 {
		t.Errorf("the results are %+v", r)
	}
}

func TestTicksGoOnWhileAModelThinks(t *testing.T) {
	t.Parallel()
	const answerAt = 30
	reached := make(chan struct{})
	provider := modeltest.New(t, func(modeltest.Call) modeltest.Reply {
		select {
		case <-reached:
		case <-t.Context().Done():
		}
		return modeltest.Reply{Text: `{"station":"pot","say":"soup's on","note":"psst"}`}
	})
	server := host(t, map[string]any{"max_steps": 400, "plan_interval_steps": 1000, "plan_timeout_seconds": 60},
		provider.Env("anthropic"))
	seatBots(server, "brigade", 1, 2, 3)
	client, plans := server.Join(0), 0
	player, _ := wire.Protocol{}.Player(protocol.PlayerSettings{Prompt: "make soup"})
	for done := false; !done; {
		frame := client.Next()
		switch f := vectors.Decode[struct {
			Type, Note string
			Step       int
		}](t, frame.Data); {
		case f.Type == "observation" && f.Step == answerAt:
			close(reached)
		case f.Type == "plan" && f.Step >= answerAt && f.Note == "psst":
			plans++
		}
		var replies []protocol.Frame
		replies, done = player.Receive(frame)
		client.Send(replies...)
	}
	recorded, _ := server.Artifacts()
	r := resultsOf(t, server)
	if plans != 1 || r.LLMRequests != 1 || !bytes.Contains(recorded, []byte("soup's on")) ||
		bytes.Contains(recorded, []byte("psst")) {
		t.Errorf("%d plans came, and the results are %+v", plans, r)
	}
}

func TestThePythonExamplesServeSalad(t *testing.T) {
	for example, modules := range map[string]string{
		"cooking_player.py": "websockets", "cooking_mettagrid_player.py": "websockets, mettagrid",
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			python := testenv.Python(t, modules)
			server := host(t, map[string]any{"max_steps": 130, "player_protocol": "v2"}, nil)
			var playing sync.WaitGroup
			defer playing.Wait()
			for seat := 1; seat <= 3; seat++ {
				client := server.Join(seat)
				playing.Go(func() { client.Play(registersOnly) })
			}
			command := exec.CommandContext(t.Context(), python, "-B",
				filepath.Join(testenv.Root(t), "examples", example))
			command.Env, command.Stderr = []string{"COWORLD_PLAYER_WS_URL=" + server.PlayerURL(0)}, os.Stderr
			if err := command.Run(); err != nil {
				t.Error(err, server.Stop())
			}
			if r := resultsOf(t, server); r.Delivered[0] < 2 || r.Served.Salad != r.Dishes {
				t.Errorf("the results are %+v", r)
			}
		})
	}
}
