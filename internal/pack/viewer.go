package pack

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cogarena/internal/files"
	"cogarena/internal/usage"
	"cogarena/web"
)

const (
	// engineFile is the program in WebAssembly, and loaderFile the script from Go's own library that starts it.
	engineFile = "viewer.wasm"
	loaderFile = "wasm_exec.js"
)

// checkViewerFolder refuses a folder whose files writeViewer would destroy, unless they are an earlier viewer.
func checkViewerFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	if _, err := os.Stat(filepath.Join(dir, engineFile)); err != nil {
		return usage.Errorf("%s is not an earlier viewer, and would be replaced by one: move it away", dir)
	}
	return nil
}

// writeViewer replaces dir with the static viewer.
func (s Source) writeViewer(ctx context.Context, dir string) error {
	engine, err := s.compile(ctx, "GOOS=js", "GOARCH=wasm")
	if err != nil {
		return err
	}
	goRoot, err := goCommand(ctx, s.Dir, nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", loaderFile))
	if err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return errors.Join(
		files.Write(filepath.Join(dir, engineFile), engine, files.Public),
		files.Write(filepath.Join(dir, loaderFile), loader, files.Public),
		web.WriteBundle(dir, s.Games),
	)
}
