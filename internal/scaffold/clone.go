package scaffold

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// library is the path of Cogarena's module.
const library = "cogarena"

// Clone is a copy of Cogarena's source, on which a new module depends.
type Clone struct {
	// Dir is absolute, so that the new module can be moved.
	Dir   string
	goMod *modfile.File
}

// FindClone returns the clone that dir is in. Inside a game's module, it returns the one that the module points at.
func FindClone(dir string) (Clone, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Clone{}, err
	}
	if _, err := os.Stat(dir); err != nil {
		return Clone{}, err
	}
	for at := dir; ; at = filepath.Dir(at) {
		for _, candidate := range []string{at, libraryOf(at)} {
			if file := readModule(candidate); file != nil && file.Go != nil && file.Module.Mod.Path == library {
				return Clone{Dir: candidate, goMod: file}, nil
			}
		}
		if at == filepath.Dir(at) {
			return Clone{}, fmt.Errorf("%s is not in a clone of Cogarena", dir)
		}
	}
}

// readModule returns nil for a folder that holds no valid go.mod.
func readModule(dir string) *modfile.File {
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return nil
	}
	file, err := modfile.Parse("go.mod", text, nil)
	if err != nil || file.Module == nil {
		return nil
	}
	return file
}

// libraryOf is the folder from which a module in dir takes Cogarena, or else dir itself.
func libraryOf(dir string) string {
	file := readModule(dir)
	if file == nil {
		return dir
	}
	for _, replace := range file.Replace {
		if replace.Old.Path != library {
			continue
		}
		if filepath.IsAbs(replace.New.Path) {
			return replace.New.Path
		}
		return filepath.Join(dir, replace.New.Path)
	}
	return dir
}

// dependent returns the go.mod and go.sum of a module that uses the clone. They list all that the clone requires, so
// that the module builds with no `go mod tidy` and no download that the clone itself would not need.
func (c Clone) dependent(path string) (goMod, goSum []byte, err error) {
	file := new(modfile.File)
	err = errors.Join(file.AddModuleStmt(path), file.AddGoStmt(c.goMod.Go.Version))
	required := []*modfile.Require{{Mod: module.Version{Path: library, Version: "v0.0.0"}}}
	for _, require := range c.goMod.Require {
		required = append(required, &modfile.Require{Mod: require.Mod, Indirect: true})
	}
	file.SetRequireSeparateIndirect(required)
	if err := errors.Join(err, file.AddReplace(library, "", c.Dir, "")); err != nil {
		return nil, nil, err
	}
	goSum, err = os.ReadFile(filepath.Join(c.Dir, "go.sum"))
	return modfile.Format(file.Syntax), goSum, err
}
