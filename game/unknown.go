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
	fold := strings.NewReplacer("_", "", "-", "")
	typos := func(candidate string) int {
		return levenshtein.ComputeDistance(strings.ToLower(fold.Replace(name)), strings.ToLower(fold.Replace(candidate)))
	}
	if closest := slices.MinFunc(known, func(a, b string) int { return typos(a) - typos(b) }); typos(closest) <= maxTypos {
		return fmt.Errorf("unknown %s %q: did you mean %q?", what, name, closest)
	}
	return fmt.Errorf("unknown %s %q: choose from %s", what, name, strings.Join(known, ", "))
}
