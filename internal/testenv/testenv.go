// Package testenv lets a test depend on something outside the project: without
// it the test skips and says why, or fails if COGARENA_REQUIRE_ALL is set.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// requireAll is set by .ci/run, which provides everything that the tests need.
const requireAll = "COGARENA_REQUIRE_ALL"

// Missing ends a test that cannot run here.
func Missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv(requireAll) != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// Program returns the path of the first of names that is on the PATH.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "needs "+names[0]+" on the PATH")
	return ""
}

// Python returns the path of an interpreter that can import modules, as in "websockets, numpy".
func Python(t testing.TB, modules string) string {
	t.Helper()
	python := Program(t, "python3")
	if exec.CommandContext(t.Context(), python, "-c", "import "+modules).Run() != nil {
		Missing(t, "needs the Python packages "+modules)
	}
	return python
}

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal("the test is not running inside the module")
	return ""
}

// Build compiles one of the project's commands, such as "cogame", and returns its path.
func Build(t testing.TB, command string) string {
	t.Helper()
	return BuildIn(t, ".", command)
}

// BuildIn is Build for a command in the cmd folder of another of the project's folders.
func BuildIn(t testing.TB, folder, command string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), command)
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path,
		"./"+folder+"/cmd/"+command)
	build.Dir = Root(t)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", command, err, output)
	}
	return path
}
