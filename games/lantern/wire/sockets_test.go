package wire_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games/lantern"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/wire"
	"cogarena/internal/server/servertest"
	"cogarena/internal/testenv"
	"cogarena/internal/vectors"
	"cogarena/model/modeltest"
)

// seatBots starts the bundled player as a bot in each of some seats.
func seatBots(server *servertest.Server, bot string, seats ...int) {
	for _, seat := range seats {
		server.RunPlayer(seat, map[string]string{"PLAYER_SCRIPTED": bot})
	}
}

func TestShadeGivesTheSameOrdersOverASocketAsInProcess(t *testing.T) {
	const seed = 77
	server := servertest.Start(t, wire.Protocol{},
		servertest.Options{Variant: "sprint", Settings: map[string]any{"seed": seed, "turnBudgetSeconds": 60}})
	seatBots(server, lantern.Shade, 0, 2, 3, 4)
	seatBots(server, lantern.Warden, 1, 5)
	hosted, results := server.Artifacts()
	local := gametest.Play(t, wire.Protocol{}, gametest.Config(t, lantern.Game{}, "sprint", seed),
		lantern.Shade, lantern.Warden, lantern.Shade, lantern.Shade, lantern.Shade, lantern.Warden)

	orders := func(recorded []byte) (list []game.Order) {
		recording, err := lantern.Game{}.ReadReplay(recorded)
		if err != nil {
			t.Fatal(err)
		}
		for i := range 26 * 6 {
			decision, _ := recording.Recorded(game.Request{Turn: i / 6, Seat: i % 6})
			list = append(list, decision.Order)
		}
		return list
	}
	if want, got := orders(local.Replay()), orders(hosted); !slices.Equal(want, got) {
		t.Errorf("over sockets the orders are\n%v\nand in process\n%v", got, want)
	}
	if r := vectors.Decode[replay.Results](t, results); r.ModelTurns[0] == 0 || slices.Max(r.FallbackTurns) > 0 {
		t.Errorf("the players decided %v turns, and the warden %v", r.ModelTurns, r.FallbackTurns)
	}
}

func TestTheSeedReachesNobodyBeforeTheEnd(t *testing.T) {
	const seed = 1_987_654_321
	server := servertest.Start(t, wire.Protocol{},
		servertest.Options{Settings: map[string]any{"seed": seed, "shutdownGraceSeconds": 0}})
	spectator, client := server.Open("/global"), server.Join(0)
	var watching sync.WaitGroup
	var shown []protocol.Frame
	watching.Go(func() { shown = spectator.Play(wire.NewTestPlayer(t, protocol.PlayerSettings{})) })
	seatBots(server, lantern.Moth, 1, 2, 3, 4, 5)
	frames := client.Play(wire.NewTestPlayer(t, protocol.PlayerSettings{Bot: lantern.Shade}))
	watching.Wait()
	if len(frames) < 20 || len(shown) < 20 {
		t.Fatalf("the player got %d frames and the spectator %d", len(frames), len(shown))
	}
	for i, frame := range append(shown, frames...) {
		if last := i == len(shown)+len(frames)-1; bytes.Contains(frame.Data, []byte(strconv.Itoa(seed))) != last {
			t.Errorf("only the results should hold the seed; frame %d is %.200s", i, frame.Data)
		}
	}
}

func TestASpectatorSeesNothingOfAHalfThatAPlayerIsStillIn(t *testing.T) {
	server := servertest.Start(t, wire.Protocol{},
		servertest.Options{Env: map[string]string{"COGAME_SPECTATOR_TOKEN": "ticket"}})
	client, player := server.Join(1), wire.NewTestPlayer(t, protocol.PlayerSettings{Bot: lantern.Shade})
	client.Send(player.Connected()...)
	seatBots(server, lantern.Warden, 0, 2, 3, 4, 5)
	for vectors.Decode[map[string]any](t, client.Next().Data)["type"] != "decision" {
		continue // seat 1 is first asked when the hunt begins
	}
	for route, want := range map[string]int{"/global": 0, "/global?token=ticket": 240} {
		if shot := vectors.Decode[struct{ Tick int }](t, server.Open(route).Next().Data); shot.Tick != want {
			t.Errorf("%s shows tick %d, want %d", route, shot.Tick, want)
		}
	}
}

func TestAHugePromptIsCutAndNeverRefused(t *testing.T) {
	model := modeltest.New(t, modeltest.Saying(`{"intent":"wait"}`))
	server := servertest.Start(t, wire.Protocol{}, servertest.Options{Env: model.Env("anthropic")})
	server.RunPlayer(0, map[string]string{"PLAYER_PROMPT": strings.Repeat("🦉", 100_000)})
	seatBots(server, lantern.Warden, 1, 2, 3, 4, 5)
	recorded, results := server.Artifacts()
	if r := vectors.Decode[replay.Results](t, results); r.PolicyKinds[0] != "llm" || r.ModelTurns[0] == 0 {
		t.Fatalf("the results are %s", results)
	}
	if kept := strings.Count(model.Calls()[0].User, "🦉"); kept != 4000 || bytes.Contains(recorded, []byte("🦉")) {
		t.Errorf("the model got %d runes of the prompt, or it is in the replay", kept)
	}
}

func TestThePythonExamplePlaysAMatch(t *testing.T) {
	python := testenv.Python(t, "websockets")
	server := servertest.Start(t, wire.Protocol{},
		servertest.Options{Settings: map[string]any{"turnBudgetSeconds": 60}})
	seatBots(server, lantern.Warden, 1, 2, 3, 4, 5)
	example := exec.CommandContext(t.Context(), python, filepath.Join(testenv.Root(t), "examples", "lantern_player.py"))
	example.Env, example.Stderr = []string{"COWORLD_PLAYER_WS_URL=" + server.PlayerURL(0)}, os.Stderr
	if err := example.Run(); err != nil {
		t.Fatal(err)
	}
	_, results := server.Artifacts()
	var r replay.Results
	if err := json.Unmarshal(results, &r); err != nil || r.ModelTurns[0] == 0 ||
		r.FallbackCauses[0] != (replay.Causes{}) {
		t.Errorf("the results are %s", results)
	}
}
