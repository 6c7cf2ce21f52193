package ask

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/internal/files"
	"cogarena/internal/listen"
	"cogarena/internal/viewer"
)

// promptExtensions keep a page from writing a file that some program would run.
var promptExtensions = []string{".md", ".txt"}

// folder is the one under which strategies are saved.
type folder string

// SavePrompt writes the text of a request to a file under dir, if the guard allows it.
func SavePrompt(guard *listen.Guard, dir string) http.Handler {
	return guard.Require(viewer.Action(folder(dir).save))
}

type saveRequest struct {
	Path string `json:"path"`
	Text string `json:"text"`
	// Replace is the person's answer, after a request without it has found that the file exists.
	Replace bool `json:"replace"`
}

type saved struct {
	Path string `json:"path"`
	// Exists says that nothing was written, since the file is there already.
	Exists bool `json:"exists"`
}

func checkPath(path string) error {
	hidden := func(name string) bool { return strings.HasPrefix(name, ".") }
	switch {
	case path == ".":
		return errors.New("name a file, such as strategy.md")
	case game.PrintableLine(path) != path:
		return errors.New("a file's name cannot hold a control character")
	case !filepath.IsLocal(path) || strings.HasPrefix(path, "~"):
		return fmt.Errorf("%s is not under the folder where the view command runs", path)
	case slices.ContainsFunc(strings.Split(path, string(filepath.Separator)), hidden):
		return fmt.Errorf("%s is hidden, or in a hidden folder: no part of the name may start with a dot", path)
	case !slices.Contains(promptExtensions, filepath.Ext(path)):
		return fmt.Errorf("%s must end in %s", path, strings.Join(promptExtensions, " or "))
	}
	return nil
}

func (f folder) save(_ context.Context, r saveRequest) (saved, error) {
	path := filepath.Clean(strings.TrimSpace(r.Path))
	if err := checkPath(path); err != nil {
		return saved{}, err
	}
	if strings.TrimSpace(r.Text) == "" {
		return saved{}, errors.New("the strategy is empty, so there is nothing to save")
	}
	err := f.write(path, []byte(strings.TrimRight(r.Text, "\n")+"\n"), r.Replace)
	if errors.Is(err, errExists) {
		return saved{Path: path, Exists: true}, nil
	} else if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return saved{}, fmt.Errorf("cannot save %s: %w", path, err)
	}
	return saved{Path: path}, nil
}

var errExists = errors.New("the file exists")

// write goes by an os.Root, which follows no symbolic link out of the folder.
func (f folder) write(path string, text []byte, replace bool) error {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return err
	}
	defer root.Close()
	old, err := root.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return create(root, path, text)
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return errors.New("a folder or a link has that name")
	case !replace:
		return errExists
	}
	return files.Write(filepath.Join(string(f), path), text, files.Private)
}

func create(root *os.Root, path string, text []byte) error {
	if err := root.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := root.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, files.Private)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = root.Remove(path)
	}
	return err
}

type nameRequest struct {
	// Like is the name of the policy that the strategy began as.
	Like string `json:"like"`
}

// stem is the start of a policy's name, before any number, extension or remark.
var stem = regexp.MustCompile(`^(\pL[\pL\d_-]*?)(-\d+)?([^\pL\d_-]|$)`)

// freeName suggests a name that no file has: hider-2.md for an edit of hider.md.
func (f folder) freeName(_ context.Context, r nameRequest) (saved, error) {
	base := "strategy"
	if found := stem.FindStringSubmatch(r.Like); found != nil && found[1] != "starter" {
		base = strings.TrimRight(found[1], "-_")
	}
	name := base + ".md"
	for number := 2; ; number++ {
		if _, err := os.Lstat(filepath.Join(string(f), name)); err != nil {
			return saved{Path: name}, nil
		}
		name = fmt.Sprintf("%s-%d.md", base, number)
	}
}
