package server_test

import (
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"cogarena/examples/firebreak"
	"cogarena/examples/salvage"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/server/servertest"
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them can run at once than there are cores.
	_ = flag.Set("test.parallel", "16")
	goleak.VerifyTestMain(m)
}

var (
	kitGames = protocol.Games{salvage.Game, firebreak.Game}
	allGames = append(games.All(), kitGames...)
)

// impatient soon gives up on a missing player.
func impatient(timing *game.Timing) { timing.Lobby = 4 * time.Second }

// patient leaves a model all the time that it needs on a loaded machine.
func patient(timing *game.Timing) { allow(timing, 20*time.Second) }

// allow gives a decision two attempts of the same length.
func allow(timing *game.Timing, each time.Duration) {
	timing.Attempts, timing.Turn = []time.Duration{each, each}, 2*each
}

// options describe a short episode with short deadlines, which changes may replace.
func options(
	t testing.TB, p protocol.Protocol, env map[string]string, changes ...func(*game.Timing),
) servertest.Options {
	quick := servertest.Quick(t, p, env)
	quick.Retime = func(timing *game.Timing) {
		allow(timing, 300*time.Millisecond)
		timing.Spacing, timing.CallsPerMinute, timing.Linger = 0, 0, servertest.Patience
		for _, change := range changes {
			change(timing)
		}
	}
	return quick
}

func forEachGame(t *testing.T, test func(*testing.T, protocol.Protocol)) {
	t.Parallel()
	for _, p := range allGames {
		t.Run(p.Game().Info().Name, func(t *testing.T) {
			t.Parallel()
			test(t, p)
		})
	}
}

// fillSeats runs the bundled player in every seat from first on.
func fillSeats(s *servertest.Server, first int, env map[string]string) {
	for slot := first; slot < s.Seats; slot++ {
		s.RunPlayer(slot, env)
	}
}

func asBot(p protocol.Protocol) map[string]string {
	return map[string]string{"PLAYER_SCRIPTED": p.Game().Info().Fallback}
}

// selfDeciding makes a player that decides for itself over its socket, so that a turn really waits for it.
func selfDeciding(p protocol.Protocol) protocol.PlayerSettings {
	return protocol.PlayerSettings{Bot: p.Game().Info().Showcase[0]}
}

func newPlayer(t testing.TB, p protocol.Protocol, settings protocol.PlayerSettings) protocol.Player {
	if slices.Contains(kitGames, p) && settings.Bot == selfDeciding(p).Bot {
		return kitPlayer{}
	}
	player, err := p.Player(settings)
	if err != nil {
		t.Error(err)
	}
	return player
}

// kitPlayer decides for itself, which the bundled player of a kit game never does. It leaves each turn to the bot.
type kitPlayer struct{}

func (kitPlayer) Connected() []protocol.Frame {
	return []protocol.Frame{protocol.Text(map[string]string{"type": "register", "control": "external"})}
}

func (kitPlayer) Receive(frame protocol.Frame) (replies []protocol.Frame, done bool) {
	var got map[string]any
	_ = json.Unmarshal(frame.Data, &got)
	if got["type"] == "decision" {
		answer := map[string]any{"type": "action", "decision_id": got["decision_id"], "source": "fallback"}
		replies = append(replies, protocol.Text(answer))
	}
	return replies, got["type"] == "final"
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
