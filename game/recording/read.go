package recording

import (
	"encoding/json"
	"fmt"

	"cogarena/game"
	"cogarena/game/jsondoc"
)

// ReadJSON parses a JSON replay into the struct that file points to. It then runs the steps that fill in replay
// from that struct, and returns replay unless one fails.
func ReadJSON(replay game.Replay, data []byte, file any, steps ...func() error) (game.Replay, error) {
	if err := jsondoc.Read(data, file); err != nil {
		return nil, err
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return replay, nil
}

// ReadPart parses one part of a replay, unless it is longer than a limit in KiB. Errors begin with its name.
func ReadPart(name string, text []byte, maxKiB int, into any) error {
	if len(text) > maxKiB<<10 {
		return fmt.Errorf("%s is over the limit of %d KiB", name, maxKiB)
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// Quote quotes a replay's own text for an error, cut to a length that fits on a line.
func Quote[T ~string](text T) string { return fmt.Sprintf("%.40q", text) }

// CheckLabel refuses a replay whose protocol or format, under some key, is not the one that the game reads.
func CheckLabel(key, got, want string) error {
	if got != want {
		return fmt.Errorf("its %s is %s, not %q", key, Quote(got), want)
	}
	return nil
}

// CheckRulesVersion refuses a replay that was played by other rules than the game's.
func CheckRulesVersion(key, got, want string) error {
	if got != want {
		return fmt.Errorf("its %s is %s, and only the rules of version %q can be simulated", key, Quote(got), want)
	}
	return nil
}

// Mismatchf returns a *game.Mismatch.
func Mismatchf(tick int, format string, values ...any) error {
	return &game.Mismatch{Tick: tick, What: fmt.Sprintf(format, values...)}
}
