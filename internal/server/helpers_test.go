package server_test

import (
	"flag"
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/server/servertest"
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them can run at once than there are cores.
	_ = flag.Set("test.parallel", "16")
	goleak.VerifyTestMain(m)
}

// brief shortens each game's episode and its waits.
var brief = map[string]map[string]any{
	"lantern": {"prepTicks": 120, "huntTicks": 240, "turnBudgetSeconds": 1},
	"tandem":  {"maxTicks": 96, "startWaitTicks": 1, "gameOverTicks": 2, "attempt1Ms": 700, "retryMs": 300, "turnBudgetMs": 1000},
	"cooking": {
		"max_steps": 80, "step_seconds": 0.01, "policy_action_timeout_seconds": 0.03,
		"plan_interval_steps": 10, "min_plan_interval_seconds": 0, "plan_timeout_seconds": 1,
	},
}

// impatient gives up on a missing player as soon as each game allows.
var impatient = map[string]map[string]any{
	"lantern": {"playerConnectTimeoutSeconds": 5},
	"tandem":  {"player_connect_timeout_seconds": 4},
	"cooking": {"player_connect_timeout_seconds": 4},
}

// patient leaves a model all the time that it needs on a loaded machine.
var patient = map[string]map[string]any{
	"lantern": {"turnBudgetSeconds": 13},
	"tandem":  {"attempt1Ms": 9000, "retryMs": 9000, "turnBudgetMs": 18000},
	"cooking": {"plan_timeout_seconds": 20, "max_steps": 300},
}

// lengthy lets an episode outlast its plans' timeout.
var lengthy = map[string]map[string]any{"cooking": {"max_steps": 300}}

func options(p protocol.Protocol, env map[string]string, changes ...map[string]map[string]any) servertest.Options {
	name := p.Game().Info().Name
	settings := maps.Clone(brief[name])
	for _, change := range changes {
		maps.Copy(settings, change[name])
	}
	return servertest.Options{Settings: settings, Env: env}
}

func forEachGame(t *testing.T, test func(*testing.T, protocol.Protocol)) {
	t.Parallel()
	for _, p := range games.All() {
		t.Run(p.Game().Info().Name, func(t *testing.T) {
			t.Parallel()
			test(t, p)
		})
	}
}

// fillSeats runs the bundled player in every seat from first on.
func fillSeats(s *servertest.Server, first int, env map[string]string) {
	for slot := first; slot < s.Protocol.Game().Info().Seats; slot++ {
		s.RunPlayer(slot, env)
	}
}

func asBot(p protocol.Protocol) map[string]string {
	return map[string]string{"PLAYER_SCRIPTED": p.Game().Info().Fallback}
}

func newPlayer(t testing.TB, p protocol.Protocol, settings protocol.PlayerSettings) protocol.Player {
	player, err := p.Player(settings)
	if err != nil {
		t.Error(err)
	}
	return player
}

// registration is what a player sends up to and in answer to the server's first frame.
func registration(player protocol.Player, greeting protocol.Frame) []protocol.Frame {
	opening := player.Connected()
	replies, _ := player.Receive(greeting)
	return append(opening, replies...)
}

func awaitPlay(t testing.TB, s *servertest.Server) {
	servertest.Eventually(t, "play begins", func() bool { return strings.Contains(s.Log(), "msg=seated") })
}

func get(t *testing.T, s *servertest.Server, path string) (status int, body []byte) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+s.Address+path, nil)
	request.Close = true
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ = io.ReadAll(response.Body)
	return response.StatusCode, body
}

func joined(frames []protocol.Frame) string {
	var all strings.Builder
	for _, frame := range frames {
		all.Write(frame.Data)
	}
	return all.String()
}

// readAll returns the frames that come until the socket ends.
func readAll(client *servertest.Client) (frames []protocol.Frame) {
	for {
		frame, err := client.Read()
		if err != nil {
			return frames
		}
		frames = append(frames, frame)
	}
}
