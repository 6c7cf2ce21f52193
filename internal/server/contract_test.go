package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/internal/artifact"
	"cogarena/internal/server"
	"cogarena/internal/server/servertest"
	"cogarena/internal/usage"
)

// probe is what the platform does to every server, before and possibly after its episode.
func probe(t *testing.T, s *servertest.Server) {
	t.Helper()
	for _, path := range []string{
		"/healthz", "/client/player?slot=0&token=" + servertest.Token(0), "/client/global", "/client/replay",
	} {
		if status, body := get(t, s, path); status != http.StatusOK || len(body) == 0 {
			t.Errorf("%s answers %d with %d bytes", path, status, len(body))
		}
	}
	for _, query := range []string{
		"slot=0&token=bad", "slot=0", "slot=9&token=bad", "slot=-1&token=",
		"slot=x&token=" + servertest.Token(0), "slot=1&token=" + servertest.Token(0), "",
	} {
		client, status := servertest.Dial(t, "ws://"+s.Address+"/player?"+query)
		if s.Protocol.Traits().CloseOnBadToken {
			if _, err := client.Read(); websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
				t.Errorf("%q is not closed with 1008 at once: %v", query, err)
			}
		} else if status != http.StatusForbidden {
			t.Errorf("%q gets status %d", query, status)
		}
	}
	spectator := s.Open("/global")
	if len(spectator.Next().Data) == 0 {
		t.Error("the first snapshot is empty")
	}
	go readAll(spectator)
	ping(t, spectator)
}

// ping needs the Pong to echo its payload, and somebody to be reading.
func ping(t *testing.T, client *servertest.Client) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), servertest.Patience)
	defer cancel()
	if err := client.Conn.Ping(ctx); err != nil {
		t.Errorf("no Pong: %v", err)
	}
}

func TestProbesPassInTheLobbyAndDuringTheLinger(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		s := servertest.Start(t, p, options(t, p, nil))
		probe(t, s)
		if status, _ := get(t, s, "/replay-data"); status != http.StatusNotFound {
			t.Errorf("/replay-data answers %d in the lobby", status)
		}
		fillSeats(s, 0, asBot(p))
		replay, _ := s.Artifacts()
		probe(t, s)
		if _, served := get(t, s, "/replay-data"); !bytes.Equal(served, replay) {
			t.Error("/replay-data is not the replay")
		}
		if len(s.File("events.jsonl")) == 0 || !json.Valid(s.File("metrics.json")) {
			t.Error("the events or the metrics are missing")
		}
		if err := s.Stop(); err != nil {
			t.Error(err)
		}
		if _, err := os.Stat(filepath.Join(s.Dir, "failure.json")); err == nil {
			t.Error("a failure document was written, though everybody came")
		}
	})
}

func TestATakenSeatIsRefusedOnlyAfterItsToken(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		s := servertest.Start(t, p, options(t, p, nil))
		s.Join(0).Next()
		probe(t, s)
		want := http.StatusConflict
		if p.Traits().SharedSeats {
			want = http.StatusSwitchingProtocols
		}
		if _, status := servertest.Dial(t, s.PlayerURL(0)); status != want {
			t.Errorf("a second socket gets status %d, want %d", status, want)
		}
	})
}

func TestEveryVariantStartsAndSurvivesAShutdownInTheLobby(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		for _, variant := range p.Game().Info().VariantIDs() {
			s := servertest.Start(t, p, servertest.Options{Variant: variant})
			if err := s.Stop(); err != nil {
				t.Errorf("%s: %v", variant, err)
			}
			s.Artifacts()
		}
	})
}

func TestTheSeedIsFreshUnlessItIsGiven(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		seedOf := func(given any) int64 {
			s := servertest.Start(t, p, servertest.Options{Settings: map[string]any{"seed": given}})
			_ = s.Stop()
			recording, err := allGames.ReadReplay(bytes.NewReader(s.File("replay")))
			if err != nil {
				t.Fatal(err)
			}
			return recording.Config().Terms().Seed
		}
		if seed := seedOf(0); seed != 0 {
			t.Errorf("seed 0 became %d", seed)
		}
		if first, second := seedOf(nil), seedOf(nil); first == second {
			t.Errorf("two episodes drew seed %d", first)
		}
		for _, placeholder := range p.Game().Info().PlaceholderSeeds {
			if seedOf(placeholder) == placeholder {
				t.Errorf("the placeholder %d was played", placeholder)
			}
		}
	})
}

func TestBadSetUpIsOneClearUsageError(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		file := func(content string) string {
			path := filepath.Join(t.TempDir(), "file")
			if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
			return path
		}
		oversized := file(strings.Repeat(" ", 1<<20) + "{}")
		for want, bad := range map[string]servertest.Options{
			"there is no config":     {Env: map[string]string{server.EnvConfig: ""}},
			"no such file":           {Env: map[string]string{server.EnvConfig: "file://" + t.TempDir() + "/gone"}},
			"not valid JSON":         {Env: map[string]string{server.EnvConfig: file("")}},
			"not a JSON object":      {Env: map[string]string{server.EnvConfig: file("[]")}},
			"over the limit of 1":    {Env: map[string]string{server.EnvConfig: oversized}},
			"tokens must be":         {Env: map[string]string{server.EnvConfig: file("{}")}},
			"s3: is not supported":   {Env: map[string]string{artifact.EnvResults: "s3://bucket/results"}},
			"must be a file://":      {Env: map[string]string{artifact.EnvEvents: "http://127.0.0.1/events"}},
			"must be PUT or POST":    {Env: map[string]string{"COGAME_RESULTS_METHOD": "GET"}},
			"must be a port number":  {Env: map[string]string{"COGAME_PORT": "http"}},
			"not a replay":           {Env: map[string]string{server.EnvLoadReplay: file("hello")}},
			"num_agents is 9":        {Settings: map[string]any{"num_agents": 9}},
			`seed is "7", but must `: {Settings: map[string]any{"seed": "7"}},
		} {
			_, err := servertest.TryStart(t, p, bad)
			if !usage.Is(err) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
				t.Errorf("want a usage error with %q, got %v", want, err)
			}
		}
		s := servertest.Start(t, p, servertest.Options{Settings: map[string]any{"from_the_future": 1}})
		if !strings.Contains(s.Log(), "from_the_future") {
			t.Error("an unknown key was not logged")
		}
	})
}

func TestReplayMode(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		g := p.Game()
		replay := gametest.Play(t, p, gametest.Config(t, g, "certification", 3), g.Info().Fallback).Replay()
		path := filepath.Join(t.TempDir(), "a replay")
		if err := os.WriteFile(path, replay, 0o600); err != nil {
			t.Fatal(err)
		}
		address := "file://" + strings.ReplaceAll(path, " ", "%20")
		s := servertest.Start(t, p, servertest.Options{Env: map[string]string{server.EnvLoadReplay: address}})
		for route, want := range map[string]int{"/healthz": 200, "/client/replay": 200, "/player": 404} {
			if status, _ := get(t, s, route); status != want {
				t.Errorf("%s answers %d", route, status)
			}
		}
		if _, served := get(t, s, "/replay-data"); !bytes.Equal(served, replay) {
			t.Error("/replay-data is not the replay")
		}
		viewer := s.Open("/replay")
		first := viewer.Next()
		if _, playsBack := p.(protocol.PlaybackProvider); playsBack {
			for range 20 {
				viewer.Next()
			}
		} else if !bytes.Equal(first.Data, replay) {
			t.Error("the first message is not the replay")
		}
		if err := s.Stop(); err != nil {
			t.Error(err)
		}
	})
}
