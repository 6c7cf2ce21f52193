package recording

import (
	"fmt"

	"cogarena/game"
	"cogarena/game/jsondoc"
)

// Mismatchf returns a *game.Mismatch.
func Mismatchf(tick int, format string, values ...any) error {
	return &game.Mismatch{Tick: tick, What: fmt.Sprintf(format, values...)}
}

// Part is a piece of a replay's JSON, beside what the re-simulation gives for it.
type Part struct {
	Name string
	// Tick is the one at which a difference is reported.
	Tick           int
	Ours, Recorded []byte
}

// Compare returns a *game.Mismatch for the first part that differs in value, whatever its spacing and key order.
func Compare(parts ...Part) error {
	for _, part := range parts {
		if what := jsondoc.Difference(part.Ours, part.Recorded); what != "" {
			return Mismatchf(part.Tick, "%s: %s", part.Name, what)
		}
	}
	return nil
}
