// Package scaffold writes the module of a new game: a renamed copy of an example, whose main is the whole workbench.
package scaffold

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"text/template"

	"cogarena/examples"
	"cogarena/internal/files"
	"cogarena/internal/usage"
)

const (
	// rulesPackage holds the game. It is not named after it, since `go build` gives that name to the program.
	rulesPackage = "rules"
	// RulesFile is where an author begins.
	RulesFile = rulesPackage + "/game.go"
)

//go:embed README.md.tmpl
var readme string

// Write makes the module of a game in dir, which must be new or empty. The name must have passed CheckName.
func Write(name, dir string, clone Clone) error {
	entries, err := os.ReadDir(dir)
	switch {
	case len(entries) > 0:
		return usage.Errorf("%s holds files already, such as %s: name a new or empty folder", dir, entries[0].Name())
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return usage.Errorf("cannot write the module there: %w", err)
	}
	contents, err := moduleFiles(name, clone)
	if err != nil {
		return fmt.Errorf("preparing the module: %w", err)
	}
	for file, content := range contents {
		if err := files.Write(filepath.Join(dir, file), content, files.Public); err != nil {
			return fmt.Errorf("writing the module: %w", err)
		}
	}
	return nil
}

// moduleFiles returns every file by its path in the module.
func moduleFiles(name string, clone Clone) (map[string][]byte, error) {
	modulePath := "example.com/" + name
	contents, err := sources(name, modulePath)
	if err != nil {
		return nil, err
	}
	contents[".gitignore"] = fmt.Appendf(nil, "/%s\n/dist/\n/episode/\n", name)
	contents["go.mod"], contents["go.sum"], err = clone.dependent(modulePath)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = template.Must(template.New("readme").Parse(readme)).Execute(&page, map[string]string{
		"Name": name, "Title": title(name), "Guide": filepath.Join(clone.Dir, "docs", "adding-a-game.md"),
	})
	contents["README.md"] = page.Bytes()
	return contents, err
}

// sources copies the example's Go files under the new name: its main to the root, and the rest to rulesPackage.
func sources(name, modulePath string) (map[string][]byte, error) {
	const old = examples.TemplateName
	rename := strings.NewReplacer(
		fmt.Sprintf("%q", library+"/examples/"+old), fmt.Sprintf("%q", modulePath+"/"+rulesPackage),
		fmt.Sprintf("%q,", old), fmt.Sprintf("%q,\nTitle: %q,", name, title(name)),
		"Package "+old, "Package "+rulesPackage,
		"package "+old, "package "+rulesPackage,
		old+".", rulesPackage+".",
		old, name,
	)
	contents := map[string][]byte{}
	return contents, fs.WalkDir(examples.Template, old, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := examples.Template.ReadFile(file)
		if err != nil {
			return err
		}
		target := entry.Name()
		if path.Dir(file) == old {
			target = path.Join(rulesPackage, target)
		}
		contents[target], err = format.Source([]byte(rename.Replace(string(source))))
		return err
	})
}
