package ask

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAStrategyIsSavedOnlyUnderTheFolder(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "work")
	for _, err := range []error{
		os.MkdirAll(filepath.Join(dir, "folder.md"), 0o755),
		os.WriteFile(filepath.Join(dir, "old.md"), []byte("old"), 0o600),
		os.WriteFile(filepath.Join(parent, "outside.md"), []byte("old"), 0o600),
		os.Symlink(parent, filepath.Join(dir, "up")),
		os.Symlink(filepath.Join(parent, "outside.md"), filepath.Join(dir, "link.md")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{
		"": "name a file", "../new.md": "not under", "a/../../new.md": "not under", "~/new.md": "not under",
		filepath.Join(parent, "new.md"): "not under", ".cogarena/new.md": "hidden", "run.sh": "must end in .md or .txt",
		"a\nb.md": "control character", "folder.md": "a folder or a link", "link.md": "a folder or a link",
		"up/new.md": "cannot save", "up/outside.md": "cannot save", "old.md/new.md": "not a directory",
		strings.Repeat("n", 300) + ".md": "too long",
	} {
		_, err := folder(dir).save(t.Context(), saveRequest{Path: path, Text: "new", Replace: true})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", path, err, want)
		}
	}
	taken := saveRequest{"old.md", "new", false}
	for _, request := range []saveRequest{taken, {"old.md", " \n", true}, {"a/b.txt", "new", false}} {
		done, _ := folder(dir).save(t.Context(), request)
		if done.Exists != (request == taken) {
			t.Errorf("%+v gave %+v", request, done)
		}
	}
	var found []string
	_ = fs.WalkDir(os.DirFS(parent), ".", func(name string, entry fs.DirEntry, err error) error {
		if entry.Type().IsRegular() {
			text, _ := os.ReadFile(filepath.Join(parent, name))
			found = append(found, name+": "+string(text))
		}
		return err
	})
	if want := []string{"outside.md: old", "work/a/b.txt: new\n", "work/old.md: old"}; !slices.Equal(found, want) {
		t.Errorf("the files are %q, want %q", found, want)
	}
	for like, want := range map[string]string{
		"old.md": "old-2.md", "old-7.md (edited)": "old-2.md", "starter (edited)": "strategy.md", "../x": "strategy.md",
	} {
		if free, _ := folder(dir).freeName(t.Context(), nameRequest{like}); free.Path != want {
			t.Errorf("an edit of %q would be saved as %q, want %q", like, free.Path, want)
		}
	}
}
