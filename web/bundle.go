package web

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cogarena/game/protocol"
)

// WriteBundle writes the static viewer's page files for some games into a folder, and overwrites nothing.
// Two more files complete it: viewer.wasm, built from a program that calls wasm.Main with the same games,
// and wasm_exec.js from lib/wasm in the Go installation that built it.
func WriteBundle(dir string, games protocol.Games) error {
	if err := os.CopyFS(dir, shell()); err != nil {
		return err
	}
	for folder, files := range gameFiles(games) {
		if err := os.CopyFS(filepath.Join(dir, folder), files); err != nil {
			return err
		}
	}
	page, err := fs.ReadFile(shell(), "page.html")
	if err != nil {
		return err
	}
	page = bytes.Replace(page, []byte("served.js"), []byte("bundle.js"), 1)
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "index.html"), page, 0o644),
		os.Remove(filepath.Join(dir, "page.html")),
		os.Remove(filepath.Join(dir, "served.js")),
	)
}
