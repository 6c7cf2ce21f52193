package workbench

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cogarena/internal/files"
)

// commandPart is anything in a command that could be a path: in quotes, or between the shell's own signs.
var commandPart = regexp.MustCompile(`"[^"]*"|'[^']*'|[^\s"'=;&|<>()]+`)

// Files lists what an exec: policy is made of, as far as its command shows: the programs, scripts and other
// files that it names, and the scripts beside those that they mention by name.
func (p Policy) Files() []string {
	var found []string
	folder, previous := "", ""
	for _, word := range commandWords(p.Command) {
		path := word
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, word)
		}
		program, err := exec.LookPath(word)
		switch {
		case previous == "cd":
			folder = path
		case previous == "-m":
			module := filepath.Join(folder, strings.ReplaceAll(word, ".", "/"))
			found = addFile(addFile(found, module+".py"), filepath.Join(module, "__main__.py"))
		case err == nil && !isFile(path):
			found = addFile(found, program)
		default:
			found = addFile(found, path)
		}
		previous = word
	}
	return found
}

// commandWords also looks inside quotes, which may hold one path or a whole command.
func commandWords(command string) (words []string) {
	for _, part := range commandPart.FindAllString(command, -1) {
		word := strings.Trim(part, `"'`)
		words = append(words, word)
		if word != part {
			words = append(words, commandWords(word)...)
		}
	}
	return words
}

func addFile(found []string, path string) []string {
	if !isFile(path) || slices.Contains(found, path) {
		return found
	}
	found = append(found, path)
	if !IsScript(path) {
		return found
	}
	source, _ := files.ReadText(path)
	siblings, _ := os.ReadDir(filepath.Dir(path))
	for _, sibling := range siblings {
		name, sameLanguage := strings.CutSuffix(sibling.Name(), filepath.Ext(path))
		if sameLanguage && mentions(source, name) {
			found = addFile(found, filepath.Join(filepath.Dir(path), sibling.Name()))
		}
	}
	return found
}

func mentions(source, name string) bool {
	loading := `(?m)(\b(import|from|require|require_relative|source)\b|^\s*\. ).*\b` + regexp.QuoteMeta(name) + `\b`
	matched, _ := regexp.MatchString(loading, source)
	return matched
}

func isFile(path string) bool {
	stat, err := os.Stat(path)
	return err == nil && stat.Mode().IsRegular()
}

// IsScript reports whether a path is named as source code is.
func IsScript(path string) bool { return script.MatchString(filepath.Base(path)) }

// IsCode reports whether a file is a script or a program, and so not something that a program writes as it plays.
func IsCode(path string) bool {
	stat, err := os.Stat(path)
	return IsScript(path) || err == nil && stat.Mode()&0o111 != 0
}
