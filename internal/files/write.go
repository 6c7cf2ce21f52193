package files

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// The modes of what anybody may read, and of what holds prompts or replies.
const (
	Public  fs.FileMode = 0o644
	Private fs.FileMode = 0o600
)

// Write puts a whole file at path, as a Pending does.
func Write(path string, data []byte, mode fs.FileMode) error {
	pending, err := Create(path, mode)
	if err != nil {
		return err
	}
	_, _ = pending.Write(data)
	return pending.Commit()
}

// Pending is a file that takes its place by a rename once it is whole. Commit reports the failure of any write.
type Pending struct {
	*bufio.Writer
	file *os.File
	path string
}

// Create makes the path's folders, and begins the file under a hidden name beside it.
func Create(path string, mode fs.FileMode) (*Pending, error) {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	// A file that is replaced does not become readable by more people.
	if old, err := os.Stat(path); err == nil {
		mode &= old.Mode() | Private
	}
	pending := filepath.Join(dir, fmt.Sprintf(".pending-%016x", rand.Uint64()))
	file, err := os.OpenFile(pending, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, &fs.PathError{Op: "create", Path: path, Err: errors.Unwrap(err)}
	}
	return &Pending{Writer: bufio.NewWriter(file), file: file, path: path}, nil
}

// Commit puts the file in place. If that fails, whatever was at the path stays.
func (p *Pending) Commit() error {
	defer p.Discard()
	if err := errors.Join(p.Flush(), p.file.Sync(), p.file.Close()); err != nil {
		return err
	}
	return os.Rename(p.file.Name(), p.path)
}

// Discard drops the file, unless it has been committed.
func (p *Pending) Discard() {
	_ = p.file.Close()
	_ = os.Remove(p.file.Name())
}
