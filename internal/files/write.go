package files

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// The modes of what anybody may read, and of what holds prompts or replies.
const (
	Public  fs.FileMode = 0o644
	Private fs.FileMode = 0o600
)

// Write makes the path's folders, and puts the file there by a rename.
func Write(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	// A file that is replaced hands on its mode, which may be too open.
	if mode == Private {
		_ = os.Chmod(path, mode)
	}
	return maybe.WriteFile(path, data, mode)
}
