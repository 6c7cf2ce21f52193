package server_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/server"
	"cogarena/internal/server/servertest"
)

func expectNoBlame(t *testing.T, s *servertest.Server) {
	t.Helper()
	if failure, err := os.ReadFile(filepath.Join(s.Dir, "failure.json")); err == nil {
		t.Errorf("a seat was blamed: %s", failure)
	}
}

func TestAShutdownInTheLobbyBlamesNobody(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		s := servertest.Start(t, p, options(t, p, nil))
		fillSeats(s, 1, asBot(p))
		if err := s.Stop(); err != nil {
			t.Error(err)
		}
		replay, _ := s.Artifacts()
		expectNoBlame(t, s)
		if strings.Contains(s.Log(), "absent=true") || bytes.Contains(replay, []byte(`"disconnected":true`)) {
			t.Error("a seat that still had time is marked as absent")
		}
	})
}

func TestASeatThatMissedTheLobbyIsBlamedEvenAfterAShutdown(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		s := servertest.Start(t, p, options(t, p, nil, func(timing *game.Timing) { timing.Lobby = time.Millisecond }))
		awaitPlay(t, s)
		if err := s.Stop(); err != nil {
			t.Error(err)
		}
		if failure := s.File("failure.json"); !bytes.Contains(failure, []byte(`"failed_policy_index":0`)) {
			t.Errorf("the failure document is %s", failure)
		}
	})
}

func TestALobbyThatTheBudgetCutsShortBlamesNobody(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		s := servertest.Start(t, p, options(t, p, nil, func(timing *game.Timing) {
			timing.Budget, timing.Linger = 50*time.Millisecond, 0
		}))
		if err := s.Wait(); err != nil {
			t.Error(err)
		}
		s.Artifacts()
		expectNoBlame(t, s)
	})
}

func TestASlowConfigTakesNoTimeFromTheLobby(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		dir := t.TempDir()
		servertest.Environment(t, p, dir, options(t, p, nil))
		var timing game.Timing
		impatient(&timing)
		slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(timing.Lobby)
			http.ServeFile(w, r, filepath.Join(dir, "config.json"))
		}))
		defer slow.Close()
		s := servertest.Start(t, p, options(t, p, map[string]string{server.EnvConfig: slow.URL}, impatient))
		fillSeats(s, 0, asBot(p))
		s.Artifacts()
		_ = s.Stop()
		expectNoBlame(t, s)
	})
}

// faulty is a game whose session fails as soon as play begins.
type faulty struct{ protocol.Protocol }

func (f faulty) Host(config game.Config, match game.Match, room protocol.Room) protocol.Session {
	return faultySession{f.Protocol.Host(config, match, room)}
}

type faultySession struct{ protocol.Session }

func (faultySession) Show() { panic("planted fault") }

func TestAHostsFaultBlamesNobody(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		s := servertest.Start(t, faulty{p}, options(t, p, nil, func(timing *game.Timing) { timing.Lobby = 0 }))
		if err := s.Wait(); err == nil || !strings.Contains(err.Error(), "planted fault") {
			t.Errorf("the server ended with %v", err)
		}
		s.Artifacts()
		expectNoBlame(t, s)
	})
}
