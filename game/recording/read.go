package recording

import (
	"encoding/json"
	"fmt"
	"strconv"
	"sync"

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
		return otherLabel(got, "its %s is %s, not %q", key, Quote(got), want)
	}
	return nil
}

// CheckRulesVersion refuses a replay that was played by other rules than the game's.
func CheckRulesVersion(key, got, want string) error {
	if got == want {
		return nil
	}
	relation := "other than"
	theirs, notNumber := strconv.Atoi(got)
	if ours, err := strconv.Atoi(want); err == nil && notNumber == nil && theirs != ours {
		relation = "older than"
		if theirs > ours {
			relation = "newer than"
		}
	}
	return otherLabel(got, "its %s is %s, which is %s the rules of version %q that we simulate",
		key, Quote(got), relation, want)
}

// otherLabel returns a *game.Unsupported, unless the label is missing, which is damage.
func otherLabel(label, format string, values ...any) error {
	if label == "" {
		return fmt.Errorf(format, values...)
	}
	return &game.Unsupported{Why: fmt.Sprintf(format, values...)}
}

// Verified returns a record that is also a game.CoverageTeller. Few callers ask for the coverage, so it is worked
// out only then.
func Verified(record game.Record, coverage func() game.Coverage) game.Record {
	return verified{record, sync.OnceValue(coverage)}
}

type verified struct {
	game.Record
	coverage func() game.Coverage
}

func (v verified) Coverage() game.Coverage { return v.coverage() }

// Mismatchf returns a *game.Mismatch.
func Mismatchf(tick int, format string, values ...any) error {
	return &game.Mismatch{Tick: tick, What: fmt.Sprintf(format, values...)}
}
