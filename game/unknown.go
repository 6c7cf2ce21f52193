package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// maxTypos is how far a name may be from a known one and still be taken for it.
	maxTypos = 2
	// maxNameRunes keeps the comparison quick and the message on one line.
	maxNameRunes = 64
)

// Unknown is the error for a name that is not among the known ones. It suggests
// the closest, or else lists them.
func Unknown(what, name string, known []string) error {
	name = Cut(name, maxNameRunes)
	separators := strings.NewReplacer("_", "", "-", "")
	fold := func(s string) string { return strings.ToLower(separators.Replace(s)) }
	typos := func(candidate string) int { return levenshtein.ComputeDistance(fold(name), fold(candidate)) }
	closest := slices.MinFunc(known, func(a, b string) int { return typos(a) - typos(b) })
	if typos(closest) <= maxTypos {
		return fmt.Errorf("unknown %s %q: did you mean %q?", what, name, closest)
	}
	return fmt.Errorf("unknown %s %q: choose from %s", what, name, strings.Join(known, ", "))
}
