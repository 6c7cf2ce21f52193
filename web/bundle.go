package web

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cogarena/game/protocol"
)

// WriteBundle writes the static viewer's page files for some games into a folder that does not hold any yet.
// Two more files complete it: viewer.wasm, built from a program that calls wasm.Main with the same games,
// and wasm_exec.js from lib/wasm in the Go installation that built it.
func WriteBundle(dir string, games protocol.Games) error {
	if err := os.CopyFS(dir, shell()); err != nil {
		return err
	}
	for _, p := range games {
		if err := writeGame(filepath.Join(dir, gameFolder(p)), p); err != nil {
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
		os.Remove(filepath.Join(dir, "unlock.html")),
		os.Remove(filepath.Join(dir, "unlock.js")),
		os.RemoveAll(filepath.Join(dir, "default")),
	)
}

// writeGame writes a game's own files, and the default board if it has none. Nobody plays in a bundle.
func writeGame(dir string, p protocol.Protocol) error {
	if own := ownFiles(p); own != nil {
		if err := os.CopyFS(dir, own); err != nil {
			return err
		}
	}
	board, err := fs.ReadFile(gameFiles(p, "board.js"), "board.js")
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, "board.js"), board, 0o644))
}
