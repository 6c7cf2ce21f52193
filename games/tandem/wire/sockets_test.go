package wire_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games/tandem"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/wire"
	"cogarena/games/tandem/wire/sprite"
	"cogarena/internal/server/servertest"
	"cogarena/internal/testenv"
	"cogarena/internal/vectors"
	"cogarena/model/modeltest"
)

func start(t *testing.T, options servertest.Options) *servertest.Server {
	return servertest.Start(t, wire.Protocol{}, options)
}

func finish(t *testing.T, server *servertest.Server) (recorded []byte, results replay.Results) {
	t.Helper()
	recorded, document := server.Artifacts()
	return recorded, vectors.Decode[replay.Results](t, document)
}

// launch starts a player process for a seat, and returns the function that waits for it to exit with 0.
func launch(t *testing.T, server *servertest.Server, slot int, env string, command ...string) (wait func()) {
	t.Helper()
	process := exec.CommandContext(t.Context(), command[0], command[1:]...)
	process.Env, process.Stderr = []string{"COWORLD_PLAYER_WS_URL=" + server.PlayerURL(slot), env}, os.Stderr
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	return func() {
		if err := process.Wait(); err != nil {
			t.Errorf("the player in slot %d: %v", slot, err)
		}
	}
}

// greeting reads a spectator's first frame, which may come in several messages.
func greeting(t *testing.T, screen *sprite.Screen, spectator *servertest.Client) state {
	t.Helper()
	for {
		if shown := watch(t, screen, spectator.Next()); shown.Ph != "" {
			return shown
		}
	}
}

func TestTwoPlayerProcessesFinishWhileEveryFrameIsDecoded(t *testing.T) {
	cogame := testenv.Build(t, "cogame")
	server := start(t, servertest.Options{})
	spectator, screen := server.Open("/global"), sprite.NewScreen()
	shown := greeting(t, screen, spectator)
	for slot, bot := range []string{tandem.Porter, tandem.Mule} {
		defer launch(t, server, slot, "PLAYER_SCRIPTED="+bot, cogame, "player", "tandem")()
	}
	direct := gametest.Play(t, wire.Protocol{}, gametest.Config(t, tandem.Game{}, "certification", 4417231),
		tandem.Porter, tandem.Mule)
	for shown.T < direct.Tick() {
		next := watch(t, screen, spectator.Next())
		if next.T > shown.T+1 {
			t.Fatalf("tick %d follows %d", next.T, shown.T)
		}
		shown = next
	}
	if _, results := server.Artifacts(); !bytes.Equal(results, direct.Results()) || shown.Over == nil {
		t.Errorf("over sockets: %s\nin process: %s", results, direct.Results())
	}
}

func TestSeatOneJoiningFirstKeepsItsPrompt(t *testing.T) {
	model := modeltest.New(t, modeltest.Saying(`{"drive":[0,-1],"effort":0.3}`))
	server := start(t, servertest.Options{
		Env:      model.Env("anthropic"),
		Settings: map[string]any{"maxTicks": 96, "attempt1Ms": 60_000, "turnBudgetMs": 62_000},
	})
	early := server.Join(1)
	early.Send(chat(`{"type":"register","prompt":"mind the corners"}`))
	screen := sprite.NewScreen()
	watch(t, screen, early.Next())
	server.RunPlayer(0, nil)
	for frame, err := early.Read(); err == nil; frame, err = early.Read() {
		early.Send(ready)
		watch(t, screen, frame)
	}
	_, results := finish(t, server)
	if !slices.Equal(results.ModelTurns, []int{0, 2}) || !strings.Contains(model.Calls()[0].User, "mind the corners") {
		t.Errorf("the results are %+v", results)
	}
}

func TestASeatThatNeverComesIsPlayedByThePorter(t *testing.T) {
	server := start(t, servertest.Options{Settings: map[string]any{"lobbyJoinTimeoutTicks": 48}})
	server.RunPlayer(1, nil)
	direct := gametest.Play(t, wire.Protocol{}, gametest.Config(t, tandem.Game{}, "certification", 4417231),
		tandem.Porter)
	if _, results := server.Artifacts(); !bytes.Equal(results, direct.Results()) {
		t.Errorf("the results are %s, want %s", results, direct.Results())
	}
	if failure := server.File("failure.json"); !bytes.Contains(failure, []byte(`"failed_policy_index":0`)) {
		t.Errorf("the failure document is %s", failure)
	}
}

func TestAnEpisodeStoppedByTheWallClockVerifies(t *testing.T) {
	server := start(t, servertest.Options{Settings: map[string]any{"wallClockBudgetSeconds": 2, "fastMode": false}})
	server.RunPlayer(0, nil)
	server.RunPlayer(1, nil)
	if _, results := finish(t, server); results.EndRule != "wall_clock" || results.Reason != "deadline" {
		t.Errorf("the results are %+v", results)
	}
}

func TestASpectatorSeesNothingOfASeatThatDecidesUntilTheEnd(t *testing.T) {
	server := start(t, servertest.Options{
		Settings: map[string]any{"maxTicks": 96, "attempt1Ms": 60_000, "turnBudgetMs": 62_000},
	})
	player := server.Join(0)
	player.Send(chat(external))
	server.RunPlayer(1, nil)
	var spectator *servertest.Client
	screen := sprite.NewScreen()
	for frame, err := player.Read(); err == nil; frame, err = player.Read() {
		switch {
		case frame.Binary:
			player.Send(ready)
		case bytes.Contains(frame.Data, []byte(`"attempt_id":"0-0-1"`)):
			player.Send(protocol.Frame{Data: []byte(`{"type":"decision","turn":0,"action":{"say":"a signal"}}`)})
		case bytes.Contains(frame.Data, []byte(`"attempt_id":"1-0-1"`)):
			spectator = server.Open("/global")
			if shown := greeting(t, screen, spectator); shown.T != 0 || len(shown.Feed) != 0 {
				t.Errorf("during play a spectator is shown %+v", shown)
			}
			player.Send(protocol.Frame{Data: []byte(`{"type":"decision","turn":1,"action":{"effort":1}}`)})
		}
	}
	if shown := watch(t, screen, spectator.Next()); shown.Feed[2].Text != "a signal" {
		t.Errorf("after play a spectator is shown %+v", shown)
	}
}

func TestThePythonExamplePlaysAnEpisode(t *testing.T) {
	python := testenv.Python(t, "websockets.sync.client")
	server := start(t, servertest.Options{Settings: map[string]any{"attempt1Ms": 60_000, "turnBudgetMs": 62_000}})
	server.RunPlayer(1, nil)
	launch(t, server, 0, "PYTHONDONTWRITEBYTECODE=1", python,
		filepath.Join(testenv.Root(t), "examples", "tandem_player.py"))()
	recorded, results := finish(t, server)
	if results.PolicyKinds[0] != "external" || results.Progress < 0.2 ||
		bytes.Contains(recorded, []byte(`"k":"fallback"`)) {
		t.Errorf("the results are %+v", results)
	}
}

func TestTheMoverGivesTheSameOrdersOverASocket(t *testing.T) {
	type summary struct {
		HashChain   string
		PolicyKinds []string
		Fallbacks   int
	}
	summarise := func(file []byte) summary {
		recorded, err := tandem.Game{}.ReadReplay(file)
		if err != nil {
			t.Fatal(err)
		}
		return vectors.Decode[summary](t, recorded.Summary())
	}
	for _, partner := range []string{tandem.Mover, tandem.Porter} {
		server := start(t, servertest.Options{
			Settings: map[string]any{"seed": 9, "maxTicks": 2400, "attempt1Ms": 30_000, "turnBudgetMs": 32_000},
		})
		server.RunPlayer(0, map[string]string{"PLAYER_SCRIPTED": partner})
		server.RunPlayer(1, map[string]string{"PLAYER_SCRIPTED": tandem.Mover})
		file, _ := server.Artifacts()
		direct := gametest.Play(t, wire.Protocol{}, configure(t, 9, `{}`), partner, tandem.Mover)
		got, want := summarise(file), summarise(direct.Replay())
		if got.HashChain != want.HashChain || got.PolicyKinds[1] != "external" || got.Fallbacks != 0 {
			t.Errorf("beside %s: %+v over a socket, and %+v in process", partner, got, want)
		}
	}
}
