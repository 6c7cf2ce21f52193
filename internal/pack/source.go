// Package pack builds what the Coworld platform takes: a game's manifest, image and static viewer, and a policy's
// image. It needs no Docker engine.
//
// The server and the viewer are both compiled from the main package of the workbench itself, since cogarena.Main is
// a different program under the hosted build tag and in WebAssembly. So a game may live in any module.
package pack

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"cogarena/game/protocol"
	"cogarena/internal/usage"
)

// HostedTag is the build tag under which cogarena.Main is only the servers and the bundled players.
const HostedTag = "cogame"

// Source is a program that calls cogarena.Main.
type Source struct {
	// Dir is the folder of its main package.
	Dir string
	// Games are those that it passes.
	Games protocol.Games
}

// RunningProgram returns the import path of this process's main package.
func RunningProgram() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return build.Path
	}
	return ""
}

// Find looks for a main package in the module of the working directory.
func Find(ctx context.Context, importPath string, games protocol.Games) (Source, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return Source{}, usage.Errorf("packaging compiles the game, so it needs Go on the PATH: see https://go.dev/dl")
	}
	// This is Go's name for a program that was built from a list of files.
	if importPath == "command-line-arguments" {
		return Source{}, usage.Errorf("packaging needs to know this program's package: start it with `go run .`")
	}
	dir, err := goCommand(ctx, "", nil, "list", "-find", "-f", "{{.Dir}}", importPath)
	if err != nil {
		return Source{}, usage.Errorf("packaging compiles the game, so run it inside the module that holds %s "+
			"(--out may point anywhere); go list says: %w", importPath, err)
	}
	return Source{Dir: dir, Games: games}, nil
}

// goCommand returns what the go tool prints, and reports a failure in the tool's own words.
func goCommand(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), env...), &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s (%w)", strings.Join(strings.Fields(complaints.String()), " "), err)
	}
	return strings.TrimSpace(string(output)), nil
}

// compile builds the program so that the same source and Go version give the same bytes anywhere.
func (s Source) compile(ctx context.Context, target ...string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "cogarena-package")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "program")
	_, err = goCommand(ctx, s.Dir, append(target, "CGO_ENABLED=0"),
		"build", "-tags", HostedTag, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, ".")
	if err != nil {
		return nil, fmt.Errorf("compiling for %s: %w", strings.Join(target, " "), err)
	}
	return os.ReadFile(binary)
}
