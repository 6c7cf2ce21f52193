//go:build linux && amd64

package main

import (
	"archive/tar"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"cogarena/games/lantern/wire"
	"cogarena/internal/server/servertest"
	"cogarena/internal/testenv"
)

func TestAPolicyIsPackagedWithNoCloneAndNoGo(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	workbench, lean := testenv.Build(t, "cogarena"), testenv.Build(t, "cogame")
	for want, path := range map[string]string{workbench: "", lean: filepath.Dir(lean)} {
		dir := t.TempDir()
		check(os.WriteFile(filepath.Join(dir, "hider.md"), []byte("Hide."), 0o600))
		command := exec.CommandContext(t.Context(), workbench, "package", "lantern", "--policy=hider.md", "--out=.")
		command.Dir, command.Env = dir, []string{"PATH=" + path}
		if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), want) {
			t.Fatalf("%v, and it should name %s:\n%s", err, want, output)
		}

		image, err := tarball.ImageFromPath(filepath.Join(dir, "player.tar"), nil)
		check(err)
		file, err := image.ConfigFile()
		check(err)
		config, files := file.Config, tar.NewReader(mutate.Extract(image))
		for header := new(tar.Header); "/"+header.Name != config.Cmd[0]; {
			header, err = files.Next()
			check(err)
		}
		program, err := io.ReadAll(files)
		check(err)
		check(os.WriteFile(filepath.Join(dir, "cogame"), program, 0o700))

		server := servertest.Start(t, wire.Protocol{}, servertest.Options{})
		for seat := 1; seat < server.Seats; seat++ {
			server.RunPlayer(seat, map[string]string{"PLAYER_SCRIPTED": "warden"})
		}
		player := exec.CommandContext(t.Context(), filepath.Join(dir, "cogame"), config.Cmd[1:]...)
		player.Env = slices.Concat(config.Env, []string{"COWORLD_PLAYER_WS_URL=" + server.PlayerURL(0)})
		check(player.Run())
		if _, results := server.Artifacts(); !strings.Contains(string(results), `"policy_kinds":["llm","scripted"`) {
			t.Errorf("the results are %s", results)
		}
	}
}
