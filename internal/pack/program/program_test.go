package program

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cogarena/games"
	"cogarena/internal/files"
)

// Made in pieces, so that no scanner takes this file for one with a key.
var sampleKey = "sk-" + strings.Repeat("a1", 16)

// inProject makes a folder of files the working one. A name may be followed by "=" and the file's text.
func inProject(t *testing.T, names ...string) string {
	dir, err := absolute(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for _, entry := range names {
		name, text, _ := strings.Cut(entry, "=")
		if err := files.Write(name, []byte(text), files.Public); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestACommandIsMadeToRunAnywhere(t *testing.T) {
	dir := inProject(t, "a b/play.py", "w.npz")
	t.Setenv("HOME", dir)
	for line, want := range map[string]string{
		`.venv/bin/python3.12 -u 'a b/play.py' --hot 0.5`:      `. [] [python -u a b/play.py --hot 0.5]`,
		`cd "a b" && N='$1' ./play.py ~/w.npz`:                 `a b [N=$1] [python ./play.py ./../w.npz]`,
		`PYTHONPATH=src W=DIR/w.npz python -m p --w=DIR/w.npz`: `. [W=./w.npz] [python -m p --w=./w.npz]`,
		`python play.py | tee log`:                             `has "|", which needs a shell`,
		`python play.py "$WEIGHTS"`:                            `has "$", which needs a shell`,
		`python 'play.py`:                                      "reading the command",
		`A=1`:                                                  "names no program",
		`sh play.sh`:                                           "sh is neither Python nor",
		`./missing`:                                            "there is no program ./missing",
		`MY_TOKEN=0123456789abcdef python play.py`:             "MY_TOKEN looks like a key",
		`python play.py --api-key 0123456789abcdef`:            "--api-key looks like a key",
		`python play.py ` + sampleKey:                          "word 3 of the command holds a key",
	} {
		c, err := parseCommand(strings.ReplaceAll(line, "DIR", dir))
		got := fmt.Sprint(err)
		if err == nil {
			c = c.portable()
			got = fmt.Sprint(relativeTo(dir, c.dir), " ", c.variables, c.words)
		}
		if !strings.Contains(got, want) || strings.Contains(got, "0123456789") || strings.Contains(got, sampleKey) {
			t.Errorf("%s gives %q, want %q", line, got, want)
		}
	}
}

func TestKeysStoresVirtualenvsAndHistoryStayOut(t *testing.T) {
	barred := []string{
		".env", "conf/prod.env", "conf/api_key.txt", "conf/credentials.json", "conf/server.pem", ".git/config",
		"runs/store.db", "runs/notes", "env/pyvenv.cfg", "env/lib/x.py",
	}
	kept := []string{"conf/tokenizer.json", "keys.py", "play.py", "secrets.py", "weights/a.npz"}
	dir := inProject(t, slices.Concat(barred, kept, []string{".cache/w.npz", "__pycache__/a.pyc", "out/Dockerfile"})...)
	if err := os.Symlink(".env", "innocent"); err != nil {
		t.Skip("needs symbolic links:", err)
	}
	barred = append(barred, "innocent")
	chosenBy := func(add func(*selection) error) (shown []string, err error) {
		s, _ := newSelection(dir, "out")
		err = add(s)
		for _, path := range s.paths() {
			shown = append(shown, s.shown(path))
		}
		return shown, err
	}
	got, err := chosenBy(func(s *selection) error { return s.addNamed(nil, []string{"."}) })
	if !slices.Equal(got, kept) {
		t.Errorf("including the folder takes %q, %v", got, err)
	}
	for _, name := range append(barred, ".cache/w.npz") {
		got, err := chosenBy(func(s *selection) error { return s.addFound([]string{filepath.Join(dir, name)}) })
		if got != nil {
			t.Errorf("reading %s takes %q, %v", name, got, err)
		}
		got, err = chosenBy(func(s *selection) error { return s.addNamed(nil, []string{name}) })
		if refused := err != nil && got == nil; refused != slices.Contains(barred, name) {
			t.Errorf("including %s takes %q, %v", name, got, err)
		}
	}
}

func TestAFileThatHoldsAKeyIsRefused(t *testing.T) {
	t.Setenv("SOME_SERVICE_TOKEN", "in no known form")
	dir := inProject(t, "a.py=KEY = '"+sampleKey+"'", "b.yaml=token: in no known form", "out/Dockerfile")
	for _, name := range []string{"a.py", "b.yaml"} {
		s, _ := newSelection(dir, "out")
		err := s.addFound([]string{filepath.Join(dir, name)})
		if !strings.Contains(fmt.Sprint(err), name+" holds a key") {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestTheUsersOwnFoldersAreNeverReplaced(t *testing.T) {
	inProject(t, "program/work.py", "Dockerfile=FROM scratch")
	_, err := Pack(t.Context(), Request{Protocol: games.All()[0], Command: "python play.py", Out: "."})
	if !strings.Contains(fmt.Sprint(err), "program is not from an earlier package") {
		t.Errorf("got %v", err)
	}
}

func TestAWheelIsForTheImagesSystem(t *testing.T) {
	inProject(t, "a.py=pass", "lib.so=for another system")
	w := wheel{Name: "My-Net", Version: "1.0", Files: map[string]string{"net/a.py": "a.py"}}
	name, archive, err := w.build()
	if err != nil || name != "my_net-1.0-py3-none-any.whl" {
		t.Fatal(name, err)
	}
	opened, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil || len(opened.File) != 3 || opened.File[2].Name != "my_net-1.0.dist-info/RECORD" {
		t.Errorf("it holds %v, %v", opened, err)
	}
	w = wheel{Name: ownPackage, Files: map[string]string{"cogarena/libcogarena.so": "lib.so"}}
	if _, _, err := w.build(); !strings.Contains(fmt.Sprint(err), "pass --wheel") {
		t.Errorf("a library for another system gives %v", err)
	}
	_, _, err = readOwnArchive("cogarena-1-py3-none-macosx_14_0_arm64.whl")
	if !strings.Contains(fmt.Sprint(err), "takes") {
		t.Errorf("a wheel for another system gives %v", err)
	}
}
