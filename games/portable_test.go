package games_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cogarena/games"
	"cogarena/internal/testenv"
)

// goCommand runs the go tool and returns what it printed.
func goCommand(t *testing.T, env []string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v go %v: %v\n%s", env, args, err, &stderr)
	}
	return strings.TrimSpace(string(output))
}

// Replays hold the state's hashes, so equal replays mean equal simulations.
func TestEpisodesAreTheSameOnEveryArchitecture(t *testing.T) {
	const program = "./testdata/digests"
	native := goCommand(t, nil, "run", program)
	for _, name := range games.All().Names() {
		if !strings.Contains(native, name+" ") {
			t.Fatalf("%s is missing from\n%s", name, native)
		}
	}
	compare := func(t *testing.T, env []string, args ...string) {
		if diff := cmp.Diff(native, goCommand(t, env, args...)); diff != "" {
			t.Errorf("the episodes differ from those on %s:\n%s", runtime.GOARCH, diff)
		}
	}
	t.Run("386", func(t *testing.T) {
		if runtime.GOARCH != "amd64" || runtime.GOOS == "darwin" {
			testenv.Missing(t, "needs a machine that runs 32-bit x86 programs")
		}
		compare(t, []string{"GOARCH=386"}, "run", program)
	})
	t.Run("wasm", func(t *testing.T) {
		testenv.Program(t, "node")
		runner := filepath.Join(goCommand(t, nil, "env", "GOROOT"), "lib", "wasm", "go_js_wasm_exec")
		compare(t, []string{"GOOS=js", "GOARCH=wasm"}, "run", "-exec", "'"+runner+"'", program)
	})
}
