package program

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cogarena/internal/files"
)

// folderKinds names the folders that never go into an image, by their own name or by something that they hold.
var folderKinds = []struct{ name, holds, kind string }{
	{name: ".git", kind: "a repository's history"},
	{name: ".ssh", kind: "a folder of keys"},
	{name: ".aws", kind: "a folder of keys"},
	{name: ".gnupg", kind: "a folder of keys"},
	{holds: "store.db", kind: "a store of runs"},
	{holds: "pyvenv.cfg", kind: "a virtualenv"},
	{holds: "conda-meta", kind: "a conda environment"},
}

// selection is the files that go into an image. All its paths are absolute.
type selection struct {
	// dir is where the program runs, here where the user is, and out the folder being written.
	dir, here, out string
	chosen         map[string]fs.FileInfo
	// named marks those of the chosen that the command or the user named.
	named map[string]bool
	// omitted says, by path, why something was left out.
	omitted map[string]string
}

func newSelection(dir, out string) (s *selection, err error) {
	s = &selection{dir: dir, chosen: map[string]fs.FileInfo{}, named: map[string]bool{}, omitted: map[string]string{}}
	if s.here, err = absolute("."); err == nil {
		s.out, err = absolute(out)
	}
	return s, err
}

// addNamed adds the paths in a command, and those that the user includes. It refuses any that must stay out.
func (s *selection) addNamed(paths, included []string) error {
	for _, path := range included {
		if !filepath.IsAbs(path) {
			path = filepath.Join(s.here, path)
		}
		paths = append(paths, filepath.Clean(path))
	}
	for _, path := range paths {
		stat, err := os.Stat(path)
		if err != nil {
			return fmt.Errorf("--include: %w", err)
		}
		if reason := s.forbids(path); reason != "" {
			return fmt.Errorf("%s cannot go into an image, since %s", s.shown(path), reason)
		}
		if stat.IsDir() {
			err = filepath.WalkDir(path+string(filepath.Separator), s.visitorOf(path))
		} else {
			err = s.add(path)
		}
		if err != nil {
			return err
		}
	}
	for path := range s.chosen {
		s.named[path] = true
	}
	return nil
}

func (s *selection) visitorOf(folder string) fs.WalkDirFunc {
	return func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Clean(path) == folder {
			return err
		}
		skipped := path == s.out || entry.Name() == "__pycache__"
		if !skipped && s.admits(path, strings.HasPrefix(entry.Name(), ".")) {
			return s.add(path)
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	}
}

// addFound adds the files that the program was seen to need, unless they must stay out.
func (s *selection) addFound(paths []string) error {
	for _, path := range paths {
		path = filepath.Clean(path)
		// A hidden folder that also holds a file which the user named is only where the project happens to be.
		hidden := slices.ContainsFunc(lineage(path), func(part string) bool {
			return strings.HasPrefix(filepath.Base(part), ".") && !s.surrounds(part)
		})
		if !s.named[path] && s.admits(path, hidden) {
			if err := s.add(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// surrounds reports whether a folder holds the working folder, or a file that was named.
func (s *selection) surrounds(folder string) bool {
	for path := range s.named {
		if isWithin(path, folder) {
			return true
		}
	}
	return isWithin(s.dir, folder)
}

// admits notes the reason, if a path is left out.
func (s *selection) admits(path string, hidden bool) bool {
	reason := s.forbids(path)
	if reason == "" && hidden {
		reason = "it is hidden; if the program needs it, name it with --include"
	}
	if reason != "" {
		s.omitted[path] = reason
	}
	return reason == ""
}

// forbids says in a clause why a path may never go into an image, if it may not. A link counts as what it leads to.
func (s *selection) forbids(path string) (reason string) {
	target, _ := filepath.EvalSymlinks(path)
	for _, name := range []string{path, target} {
		if keyFileName.MatchString(filepath.Base(name)) {
			return "it is named as keys are; " + keyAdvice
		}
		for _, folder := range lineage(name) {
			// The folder in which the program runs may be a virtualenv too, or hold a store.
			if kind := kindOf(folder); kind != "" && (!isWithin(s.dir, folder) || s.isOwnPart(name, folder)) {
				return fmt.Sprintf("%s is %s", s.shown(folder), kind)
			}
		}
	}
	return ""
}

// isOwnPart reports whether a path belongs to the store or virtualenv that shares a folder with the program.
func (s *selection) isOwnPart(path, folder string) bool {
	top, _, _ := strings.Cut(relativeTo(folder, path), "/")
	return strings.HasPrefix(top, "store.db") || slices.Contains([]string{"bin", "lib", "lib64", "pyvenv.cfg"}, top)
}

func kindOf(folder string) string {
	for _, k := range folderKinds {
		if k.name == filepath.Base(folder) || k.holds != "" && exists(filepath.Join(folder, k.holds)) {
			return k.kind
		}
	}
	return ""
}

// lineage lists a path and the folders above it.
func lineage(path string) (paths []string) {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		paths = append(paths, path)
	}
	return paths
}

func isWithin(path, folder string) bool { return filepath.IsLocal(relativeTo(folder, path)) }

// add takes a file, and passes over anything else.
func (s *selection) add(path string) error {
	stat, err := os.Stat(path)
	if err != nil || !stat.Mode().IsRegular() {
		return nil
	}
	secret, err := fileHoldsKey(path)
	if secret {
		return fmt.Errorf("%s holds a key, which must not go into an image: %s", s.shown(path), keyAdvice)
	}
	s.chosen[path] = stat
	return err
}

func (s *selection) paths() []string { return slices.Sorted(maps.Keys(s.chosen)) }

// shown is a path as the user would write it.
func (s *selection) shown(path string) string {
	if isWithin(path, s.here) {
		return relativeTo(s.here, path)
	}
	return path
}

func (s *selection) notes() (notes []string) {
	for _, path := range slices.Sorted(maps.Keys(s.omitted)) {
		if _, chosen := s.chosen[path]; !chosen {
			notes = append(notes, fmt.Sprintf("Left out %s: %s.", s.shown(path), s.omitted[path]))
		}
	}
	return notes
}

// withOmissions adds to an error what was left out, which may be its cause.
func (s *selection) withOmissions(err error) error {
	if notes := s.notes(); len(notes) > 0 {
		return fmt.Errorf("%w. %s", err, strings.Join(notes, " "))
	}
	return err
}

// root is the deepest folder that holds the working folder and every file. Relative paths work below it as before.
func (s *selection) root() string {
	root := s.dir
	for path := range s.chosen {
		for !isWithin(path, root) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	return root
}

// moved gives a path's place in a copy.
func (s *selection) moved(path, copyRoot string) string {
	return filepath.Join(copyRoot, relativeTo(s.root(), path))
}

func (s *selection) copyTo(copyRoot string) error {
	if err := os.MkdirAll(s.moved(s.dir, copyRoot), 0o755); err != nil {
		return err
	}
	root := s.root()
	for path, stat := range s.chosen {
		// The platform may run a player as any user.
		mode := files.Public
		if stat.Mode()&0o111 != 0 {
			mode |= 0o111
		}
		if err := copyFile(path, filepath.Join(copyRoot, relativeTo(root, path)), mode); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	pending, err := files.Create(to, mode)
	if err != nil {
		return err
	}
	defer pending.Discard()
	if _, err := io.Copy(pending, source); err != nil {
		return err
	}
	return pending.Commit()
}
