package film

import (
	"fmt"
	"math"
)

// Clock writes a number of seconds as m:ss.
func Clock(seconds int) string {
	seconds = max(seconds, 0)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Share is part/whole within 0 to 1, to three decimals. Nothing of nothing is 0.
func Share[T ~int | ~int32 | ~int64 | ~uint8 | ~int16](part, whole T) float64 {
	if whole <= 0 {
		return 0
	}
	return Round(min(max(float64(part)/float64(whole), 0), 1))
}

// Round keeps three decimals, which is finer than any screen and halves a frame's size.
func Round(v float64) float64 { return math.Round(v*1000) / 1000 }

// Said is the cue for a seat's remark to the audience.
func Said(seat int, text string, known uint) Cue {
	return Cue{Tone: Speech, Seat: seat, Text: text, Known: known}
}

// FellBack is the cue for a decision that a bot made in a model's place.
func FellBack(seat int, alias, cause string) Cue {
	text := alias + " falls back to its bot"
	if cause != "" {
		text += " (" + cause + ")"
	}
	return Cue{Tone: Fallback, Seat: seat, Text: text, Mark: true, Known: Only(seat)}
}
