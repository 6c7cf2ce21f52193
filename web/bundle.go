package web

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cogarena/game/protocol"
)

// servedOnly lists the files that need a server: to ask again, or to let a person play.
var servedOnly = []string{
	"page.html", "served.js", "unlock.html", "unlock.js", "default", "ask",
	"shell/token.js", "shell/seat.js", "shell/orders.js", "shell/form.js", "shell/fields.js",
}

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
	for _, name := range servedOnly {
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(dir, "index.html"), page, 0o644)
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
	return errors.Join(
		os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, "board.js"), board, 0o644),
		os.RemoveAll(filepath.Join(dir, "controls.js")),
	)
}
