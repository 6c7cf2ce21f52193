// Package pack builds what the Coworld platform takes: a game's manifest, image
// and static viewer, and a policy's image. It needs no Docker engine.
package pack

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"cogarena/internal/usage"
)

const module = "cogarena"

// Clone is the folder of Cogarena's source.
type Clone string

// FindClone returns the clone that the working directory is in.
func FindClone(ctx context.Context) (Clone, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", usage.Errorf("packaging compiles the game for Linux, so it needs Go on the PATH: see https://go.dev/dl")
	}
	found, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{if .Main}}{{.Dir}}{{end}}", module).Output()
	dir := strings.TrimSpace(string(found))
	if err != nil || dir == "" {
		return "", usage.Errorf("packaging compiles the game from source: run it inside a clone of Cogarena (--out and --policy may point anywhere)")
	}
	return Clone(dir), nil
}

func (c Clone) path(name string) string { return filepath.Join(string(c), filepath.FromSlash(name)) }

// run reports a failed program by its own output.
func (c Clone) run(ctx context.Context, env []string, program string, args ...string) error {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env = string(c), append(os.Environ(), env...)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, bytes.TrimSpace(output))
	}
	return nil
}

// compile builds cogame so that the same source and Go version give the same bytes anywhere.
func (c Clone) compile(ctx context.Context) ([]byte, error) {
	dir, err := os.MkdirTemp("", "cogame")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "cogame")
	target := []string{"GOOS=" + targetOS, "GOARCH=" + targetArch, "GOAMD64=v1", "CGO_ENABLED=0"}
	if err := c.run(ctx, target, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "./cmd/cogame"); err != nil {
		return nil, fmt.Errorf("compiling cogame: %w", err)
	}
	return os.ReadFile(binary)
}

func (c Clone) buildViewer(ctx context.Context, dir string) error {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = c.run(ctx, nil, "sh", c.path("tools/build_replay_viewer.sh"), dir)
	}
	if err != nil {
		return fmt.Errorf("building the viewer: %w", err)
	}
	return nil
}
