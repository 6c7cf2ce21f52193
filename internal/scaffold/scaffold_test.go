package scaffold

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"pgregory.net/rapid"

	"cogarena/examples"
	"cogarena/internal/testenv"
	"cogarena/internal/usage"
)

func thisClone(t *testing.T) Clone {
	t.Helper()
	clone, err := FindClone(".")
	if err != nil || clone.Dir != testenv.Root(t) {
		t.Fatalf("the clone is %q: %v", clone.Dir, err)
	}
	return clone
}

func TestBadNamesAreRefusedWithTheReason(t *testing.T) {
	for want, names := range map[string][]string{
		"small letter": {"", "Dice", "myGame", "9lives", "a/b", "..", `a\b`, "a b", "a.b", "a-", "a--b", "é", "a\n"},
		"Go keyword":   {"go", "func", "select", "map"},
		"reserved":     {"cogarena", "cogame", "rules", "vendor", "v2", "con"},
		"at most 40":   {strings.Repeat("a", 41)},
	} {
		for _, name := range names {
			if err := CheckName(name); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q gives %v, want %q", name, err, want)
			}
		}
	}
}

func TestAnyGoodNameGivesASmallModuleOfThatName(t *testing.T) {
	clone := thisClone(t)
	names := rapid.StringMatching(`[a-z][a-z0-9]{0,5}([-_][a-z0-9]{1,5}){0,2}`)
	rapid.Check(t, func(t *rapid.T) {
		name := names.Filter(func(name string) bool { return CheckName(name) == nil }).Draw(t, "name")
		contents, err := moduleFiles(name, clone)
		if err != nil || module.CheckImportPath("example.com/"+name) != nil {
			t.Fatal(err)
		}
		lines := 0
		for file, content := range contents {
			if strings.HasSuffix(file, ".go") && bytes.Contains(bytes.ToLower(content), []byte(examples.TemplateName)) {
				t.Errorf("%s still names the template", file)
			}
			if strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") {
				lines += bytes.Count(content, []byte("\n"))
			}
		}
		if lines >= 300 || bytes.Count(contents[RulesFile], []byte(`"`+title(name)+`",`)) != 1 {
			t.Errorf("there are %d lines, and the rules are:\n%s", lines, contents[RulesFile])
		}
	})
}

func TestAFolderInUseIsLeftAsItWas(t *testing.T) {
	for _, held := range []string{"main.go", ".hidden"} {
		dir := t.TempDir()
		file := filepath.Join(dir, held)
		if err := os.WriteFile(file, []byte("precious"), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, target := range []string{dir, file, filepath.Join(file, "below")} {
			if err := Write("dice", target, thisClone(t)); !usage.Is(err) {
				t.Errorf("writing to %s gives %v", target, err)
			}
		}
		entries, _ := os.ReadDir(dir)
		if content, _ := os.ReadFile(file); len(entries) != 1 || string(content) != "precious" {
			t.Errorf("the folder now holds %v, and the file %q", entries, content)
		}
	}
}

func TestTheCloneIsFoundFromAGamesModuleAndNowhereElse(t *testing.T) {
	dir := t.TempDir()
	if found, err := FindClone(dir); err == nil {
		t.Errorf("an empty folder is in the clone %s", found.Dir)
	}
	if found, err := FindClone("no-such-folder"); err == nil {
		t.Errorf("a missing folder is in the clone %s", found.Dir)
	}
	// A space in the clone's path must survive go.mod.
	link := filepath.Join(t.TempDir(), "my clone")
	if err := os.Symlink(testenv.Root(t), link); err != nil {
		t.Skip(err)
	}
	clone, err := FindClone(link)
	if err == nil {
		err = Write("dice", dir, clone)
	}
	if err != nil {
		t.Fatal(err)
	}
	if found, err := FindClone(filepath.Join(dir, rulesPackage)); err != nil || found.Dir != link {
		t.Errorf("the module points at %q: %v", found.Dir, err)
	}
}
