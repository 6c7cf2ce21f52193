package cli

import (
	"os"
	"path/filepath"
	"testing"

	"cogarena/internal/testenv"
)

// A test binary is not a program that can be packaged.
func init() { mainPackage = "cogarena/cmd/cogarena" }

func TestPackageRefusesBeforeItCompiles(t *testing.T) {
	clone := testenv.Root(t)
	s := newShell(t)
	s.write("hider.md", "Hide.")
	s.write("image.tar", "precious")
	s.fails(2, "--out dist/lantern", "package", "lantern")
	s.fails(2, "inside the module that holds cogarena/cmd/cogarena", "package", "lantern", "--out", "dist")
	s.fails(2, "no prompt file", "package", "lantern", "--out", "dist", "--policy", "lost.md")
	s.fails(2, "the platform chooses the model", "package", "lantern", "--out", "dist", "--policy", "hider.md@openai/m")
	s.fails(2, "Dockerfile of your own", "package", "lantern", "--out", "dist", "--policy", "exec:true")
	s.fails(2, "only to a program", "package", "lantern", "--out", "dist", "--policy", "warden", "--include", "a")
	s.fails(2, "describe a game", "package", "lantern", "--out", "dist", "--policy", "warden", "--version", "2")

	here, _ := os.Getwd()
	t.Chdir(clone)
	s.fails(2, "--force", "package", "lantern", "--out", here)
	s.contains(s.run("package", "lantern", "--out", t.TempDir(), "--version", "latest").stderr, "such as 1.2.0")
	viewer := filepath.Join(here, "static-replay-viewer")
	if err := os.Mkdir(viewer, 0o755); err != nil {
		t.Fatal(err)
	}
	s.write(filepath.Join(viewer, "notes"), "precious")
	s.contains(s.run("package", "lantern", "--out", here, "--force").stderr, "not an earlier viewer")
	t.Setenv("PATH", "")
	s.fails(2, "needs Go", "package", "lantern", "--out", here)
}

func TestPackagePrintsCommandsThatAShellCanRun(t *testing.T) {
	s, dir := shell{t}, t.TempDir()
	prompt := filepath.Join(dir, "My Hider.md")
	s.write(prompt, "Hide.")
	got := s.ok("package", "lantern", "--policy", prompt, "--out", filepath.Join(dir, "a b"))
	s.contains(got, "docker load -i '"+dir+"/a b/player.tar'\ncoworld upload-policy lantern-my-hider:coworld-",
		" --name my-hider\n")
}
