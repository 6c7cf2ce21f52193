package scaffold

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"
)

const maxNameLength = 40

var (
	// wellFormed names suit a command line, a module's path and an image's name alike.
	wellFormed = regexp.MustCompile(`^[a-z][a-z0-9]*([-_][a-z0-9]+)*$`)
	// majorVersion at the end of a module's path is not taken as the program's name.
	majorVersion = regexp.MustCompile(`^v[0-9]+$`)

	// reserved are the names that the module's program could not have: those of the programs and folders beside it,
	// and one that Go does not allow in an import path.
	reserved = []string{library, "cogame", rulesPackage, "vendor"}
)

// CheckName says why a new game cannot have this name, if it cannot.
func CheckName(name string) error {
	switch {
	case len(name) > maxNameLength:
		return fmt.Errorf("a game's name has at most %d characters, and this one has %d", maxNameLength, len(name))
	case !wellFormed.MatchString(name):
		return fmt.Errorf("%q cannot be a game's name: begin with a small letter, and use only a-z, 0-9 and "+
			"single - or _ between words, as in my-game", name)
	case token.IsKeyword(name):
		return fmt.Errorf("%q is a Go keyword: choose another name, such as %s-game", name, name)
	case slices.Contains(reserved, name), majorVersion.MatchString(name), module.CheckImportPath(name) != nil:
		return fmt.Errorf("%q is reserved: choose another name, such as %s-game", name, name)
	}
	return nil
}

// title is a valid name as people would write it: "Gin Rummy" for gin-rummy.
func title(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}
