// Package servertest runs a real game server on loopback, for tests.
package servertest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/internal/artifact"
	"cogarena/internal/player"
	"cogarena/internal/server"
	"cogarena/internal/testenv"
	"cogarena/internal/uri"
)

// Patience bounds every wait. It is generous, for a machine under load.
const Patience = 90 * time.Second

// Options describe the episode to host.
type Options struct {
	// Variant is "certification" if it is empty.
	Variant string
	// Settings are laid over the variant's.
	Settings map[string]any
	// Env is laid over the server's variables. Nothing comes from the real environment.
	Env map[string]string
	// Retime is the server's.
	Retime func(*game.Timing)
}

// Quick describes a short episode of any game: its certification variant, with the settings in its
// testdata/quick.json if it has such a file.
func Quick(t testing.TB, p protocol.Protocol, env map[string]string) Options {
	t.Helper()
	options := Options{Settings: map[string]any{}, Env: env}
	document, err := os.ReadFile(filepath.Join(testenv.Root(t), "games", p.Game().Info().Name, "testdata/quick.json"))
	if !errors.Is(err, fs.ErrNotExist) {
		check(t, err)
		check(t, json.Unmarshal(document, &options.Settings))
	}
	return options
}

// Seats is the number of seats in the episode.
func (o Options) Seats(t testing.TB, p protocol.Protocol) int {
	t.Helper()
	config, err := settings.ForVariant(p.Game(), cmp.Or(o.Variant, game.CertificationVariant))
	check(t, err)
	return config.Terms().Seats()
}

// Server is a running game server.
type Server struct {
	Protocol protocol.Protocol
	Address  string
	Seats    int
	// Dir holds config.json and the artifacts: replay, results.json, events.jsonl, metrics.json and failure.json.
	Dir string

	t      testing.TB
	log    lockedBuffer
	stop   context.CancelFunc
	exited chan struct{}
	err    error
}

// Token is the token of a seat.
func Token(slot int) string { return fmt.Sprintf("secret-of-seat-%d", slot) }

// Environment writes a config into dir, and returns the variables of a server that uses that folder.
func Environment(t testing.TB, p protocol.Protocol, dir string, options Options) map[string]string {
	t.Helper()
	info := p.Game().Info()
	config := map[string]any{}
	for _, variant := range info.Variants {
		if variant.ID == cmp.Or(options.Variant, game.CertificationVariant) {
			check(t, json.Unmarshal([]byte(variant.Settings), &config))
		}
	}
	tokens := make([]string, options.Seats(t, p))
	for slot := range tokens {
		tokens[slot] = Token(slot)
	}
	config["tokens"] = tokens
	maps.Copy(config, options.Settings)
	document, err := json.Marshal(config)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "config.json"), document, 0o600))

	env := map[string]string{"COGAME_HOST": "127.0.0.1", "COGAME_PORT": "0"}
	for variable, name := range map[string]string{
		server.EnvConfig: "config.json", artifact.EnvReplay: "replay", artifact.EnvResults: "results.json",
		artifact.EnvEvents: "events.jsonl", artifact.EnvMetrics: "metrics.json",
		artifact.EnvPlayerFailure: "failure.json",
	} {
		env[variable] = uri.OfFile(filepath.Join(dir, name))
	}
	maps.Copy(env, options.Env)
	return env
}

// Start runs a server in process until the test ends.
func Start(t testing.TB, p protocol.Protocol, options Options) *Server {
	t.Helper()
	s, err := TryStart(t, p, options)
	check(t, err)
	return s
}

// TryStart is Start for a server that may refuse to listen.
func TryStart(t testing.TB, p protocol.Protocol, options Options) (*Server, error) {
	t.Helper()
	s := &Server{Protocol: p, Seats: options.Seats(t, p), Dir: t.TempDir(), t: t, exited: make(chan struct{})}
	env := Environment(t, p, s.Dir, options)
	listening := make(chan string, 1)
	server := server.Server{
		Protocol: p, Getenv: func(name string) string { return env[name] }, Retime: options.Retime,
		Stderr: &s.log, Listening: func(address string) { listening <- address },
	}
	var ctx context.Context
	ctx, s.stop = context.WithCancel(context.Background())
	go func() {
		defer close(s.exited)
		s.err = server.Run(ctx)
	}()
	t.Cleanup(func() {
		_ = s.Stop()
		if t.Failed() {
			t.Logf("the server's log:\n%s", s.Log())
		}
	})
	select {
	case s.Address = <-listening:
		return s, nil
	case <-s.exited:
		return nil, s.err
	}
}

// Stop does what SIGTERM does, and returns the server's error.
func (s *Server) Stop() error {
	s.stop()
	return s.Wait()
}

// Wait returns the server's error once it has exited.
func (s *Server) Wait() error {
	select {
	case <-s.exited:
	case <-time.After(Patience):
		s.t.Fatalf("the server has not exited; its log:\n%s", s.Log())
	}
	return s.err
}

// Log is what the server has logged so far.
func (s *Server) Log() string { return s.log.String() }

// PlayerURL is a seat's websocket address.
func (s *Server) PlayerURL(slot int) string {
	return fmt.Sprintf("ws://%s/player?slot=%d&token=%s", s.Address, slot, Token(slot))
}

// RunPlayer runs the bundled player in process, with variables such as PLAYER_SCRIPTED. Calling the result kills it.
func (s *Server) RunPlayer(slot int, env map[string]string) (kill func()) {
	variables := map[string]string{player.EnvURL: s.PlayerURL(slot)}
	maps.Copy(variables, env)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		getenv := func(name string) string { return variables[name] }
		if err := player.Run(ctx, s.Protocol, getenv, io.Discard); err != nil {
			s.t.Errorf("the player in slot %d failed: %v", slot, err)
		}
	})
	kill = func() {
		cancel()
		running.Wait()
	}
	s.t.Cleanup(kill)
	return kill
}

// File waits for an artifact, and returns it.
func (s *Server) File(name string) []byte {
	s.t.Helper()
	return AwaitFile(s.t, filepath.Join(s.Dir, name))
}

// Artifacts waits for the episode's end, and returns its replay and results, having audited them.
func (s *Server) Artifacts() (replay, results []byte) {
	s.t.Helper()
	results = s.File("results.json")
	replay, err := os.ReadFile(filepath.Join(s.Dir, "replay"))
	if err != nil {
		s.t.Fatalf("the results came before the replay: %v", err)
	}
	gametest.AuditArtifacts(s.t, s.Protocol.Game(), replay, results)
	return replay, results
}

// AwaitFile waits for a file to exist, and returns it.
func AwaitFile(t testing.TB, path string) (data []byte) {
	t.Helper()
	Eventually(t, filepath.Base(path)+" exists", func() bool {
		var err error
		data, err = os.ReadFile(path)
		return err == nil
	})
	return data
}

// Eventually waits for a condition to hold.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}
