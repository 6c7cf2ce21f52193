package program

import (
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/shlex"
)

const pythonPath = "PYTHONPATH"

var (
	// literal is the part of a command in which a shell would expand nothing.
	literal    = regexp.MustCompile(`\\.|'[^']*'|"(?:[^"\\$\x60]|\\.)*"`)
	shellSign  = regexp.MustCompile(`[|&;<>()$\x60*?\n]`)
	leadingCD  = regexp.MustCompile(`^cd\s+((?:\\.|'[^']*'|"[^"]*"|[^\s&;])+)\s*(?:&&|;)\s*`)
	assignment = regexp.MustCompile(`^[A-Za-z_]\w*=`)
	pythonName = regexp.MustCompile(`^python[\d.]*(\.exe)?$`)
)

// command is an exec: command that needs no shell.
type command struct {
	// dir is the folder in which it runs.
	dir string
	// variables are those that it sets, as NAME=VALUE.
	variables []string
	words     []string
	// isPython is false for a Linux executable.
	isPython bool
}

func parseCommand(line string) (*command, error) {
	folder := "."
	if found := leadingCD.FindStringSubmatch(line); found != nil {
		words, err := split(found[1])
		if err != nil {
			return nil, err
		}
		folder, line = strings.Join(words, ""), line[len(found[0]):]
	}
	words, err := split(line)
	if err != nil {
		return nil, err
	}
	c := &command{}
	if c.dir, err = absolute(folder); err != nil {
		return nil, err
	}
	first := slices.IndexFunc(words, func(word string) bool { return !assignment.MatchString(word) })
	if first < 0 {
		return nil, errors.New("the command names no program")
	}
	c.variables, c.words = words[:first], words[first:]
	if err := checkForKeys(words); err != nil {
		return nil, err
	}
	return c, c.identify()
}

// absolute finds a folder as a program that ran there would name it.
func absolute(folder string) (string, error) {
	path, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func split(line string) ([]string, error) {
	if sign := shellSign.FindString(literal.ReplaceAllString(line, "")); sign != "" {
		return nil, fmt.Errorf("the command has %q, which needs a shell, and an image runs one program: "+
			"write it as in 'exec:python player.py weights.npz'", sign)
	}
	words, err := shlex.Split(line)
	if err != nil {
		return nil, fmt.Errorf("reading the command: %w", err)
	}
	for i, word := range words {
		if rest, inHome := strings.CutPrefix(word, "~/"); inHome {
			words[i] = filepath.Join(os.Getenv("HOME"), rest)
		}
	}
	return words, nil
}

func (c *command) identify() error {
	name := c.words[0]
	c.isPython = pythonName.MatchString(filepath.Base(name)) || filepath.Ext(name) == ".py"
	if c.isPython || strings.ContainsRune(name, '/') && isForImage(c.resolve(name)) {
		return nil
	}
	if _, err := exec.LookPath(name); err != nil && !exists(c.resolve(name)) {
		return fmt.Errorf("there is no program %s", name)
	}
	return fmt.Errorf("%s is neither Python nor the path of an executable for linux/amd64, which is all that package "+
		"can put in an image: name the interpreter itself, as in 'exec:.venv/bin/python player.py', or write "+
		"a Dockerfile of your own", name)
}

// isForImage reports whether a file is a program or a library for linux/amd64.
func isForImage(path string) bool {
	file, err := elf.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return file.Machine == elf.EM_X86_64
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (c *command) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.dir, path)
}

// arguments leaves out an interpreter.
func (c *command) arguments() []string {
	if pythonName.MatchString(filepath.Base(c.words[0])) {
		return c.words[1:]
	}
	return c.words
}

// ownVariables leaves out PYTHONPATH, whose place the folders that a trial found take.
func (c *command) ownVariables() []string {
	return slices.DeleteFunc(slices.Clone(c.variables), func(v string) bool {
		return strings.HasPrefix(v, pythonPath+"=")
	})
}

// pathIn finds the file or folder that a word names: as a whole, or as the value in --flag=VALUE or NAME=VALUE.
func (c *command) pathIn(word string) (before, path string) {
	name, value, _ := strings.Cut(word, "=")
	switch {
	case word != "" && exists(c.resolve(word)):
		return "", word
	case value != "" && exists(c.resolve(value)):
		return name + "=", value
	}
	return word, ""
}

// paths lists the files and folders that the command names.
func (c *command) paths() (paths []string) {
	for _, word := range slices.Concat(c.ownVariables(), c.arguments()) {
		if _, path := c.pathIn(word); path != "" {
			paths = append(paths, c.resolve(path))
		}
	}
	return paths
}

// portable returns the command as it runs wherever its files are copied to.
func (c *command) portable() *command {
	relative := func(words []string) (changed []string) {
		for _, word := range words {
			if before, path := c.pathIn(word); filepath.IsAbs(path) {
				word = before + "./" + relativeTo(c.dir, path)
			}
			changed = append(changed, word)
		}
		return changed
	}
	moved := &command{c.dir, relative(c.ownVariables()), relative(c.arguments()), c.isPython}
	if c.isPython {
		moved.words = append([]string{"python"}, moved.words...)
	}
	return moved
}

// relativeTo takes two absolute paths, and gives forward slashes.
func relativeTo(folder, path string) string {
	relative, err := filepath.Rel(folder, path)
	if err != nil {
		return filepath.ToSlash(path)
	}
	return filepath.ToSlash(relative)
}
