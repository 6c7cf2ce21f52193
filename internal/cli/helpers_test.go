package cli

import (
	"os"
	"strings"
	"sync"
	"testing"

	"cogarena/game"
	"cogarena/games"
	"cogarena/internal/cli/app"
	"cogarena/model/modeltest"
)

// shell is a user in an empty folder, with no model credentials.
type shell struct{ *testing.T }

// result is how a command ended.
type result struct {
	stdout, stderr string
	status         int
}

func newShell(t *testing.T) shell {
	t.Chdir(t.TempDir())
	for _, name := range []string{
		"ANTHROPIC_API_KEY", "ANTHROPIC_API_KEY_URI", "ANTHROPIC_BASE_URL", "OPENAI_API_KEY", "OPENAI_BASE_URL",
	} {
		t.Setenv(name, "")
	}
	return shell{t}
}

// withModel points both providers at a loopback server.
func (s shell) withModel(script modeltest.Script) *modeltest.Server {
	server := modeltest.New(s.T, script)
	for _, route := range []string{"anthropic", "openai"} {
		for name, value := range server.Env(route) {
			s.Setenv(name, value)
		}
	}
	return server
}

func (s shell) run(args ...string) result {
	var stdout, stderr syncedText
	root := Root(games.All())
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	status := app.Run(s.Context(), root, args)
	return result{stdout.String(), stderr.String(), status}
}

// ok runs a command that must succeed, and returns its stdout.
func (s shell) ok(args ...string) string {
	s.Helper()
	got := s.run(args...)
	if got.status != 0 {
		s.Fatalf("%q exits %d: %s", args, got.status, got.stderr)
	}
	return got.stdout
}

// fails runs a command that must end with that status and one line that holds want.
func (s shell) fails(status int, want string, args ...string) {
	s.Helper()
	got := s.run(args...)
	if got.status != status || !strings.Contains(got.stderr, want) || strings.Count(got.stderr, "\n") != 1 {
		s.Errorf("%q exits %d with %q, want %d with one line holding %q", args, got.status, got.stderr, status, want)
	}
}

func (s shell) write(path, content string) {
	s.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		s.Fatal(err)
	}
}

func (s shell) read(path string) string {
	s.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		s.Fatal(err)
	}
	return string(data)
}

func (s shell) contains(text string, wants ...string) {
	s.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			s.Errorf("%q is missing from:\n%.2000s", want, text)
		}
	}
}

func inEachGame(t *testing.T, test func(shell, *game.Info)) {
	for _, p := range games.All() {
		t.Run(p.Game().Info().Name, func(t *testing.T) { test(newShell(t), p.Game().Info()) })
	}
}

type syncedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *syncedText) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *syncedText) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}
