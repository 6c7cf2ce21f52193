package frames

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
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

// NewPhase is the event that opens a phase of play, which every seat knows of.
func NewPhase(text string) Event {
	return Event{Tone: Heading, Seat: Spectator, Text: text, Mark: true, Known: Everyone}
}

// Said is the event for a seat's remark.
func Said(seat int, text string, known Audience) Event {
	return Event{Tone: Speech, Seat: seat, Text: text, Known: known}
}

// FellBack is the event for a decision that a bot made in a model's place.
func FellBack(seat int, alias, cause string) Event {
	text := alias + " falls back to its bot"
	if cause != "" {
		text += " (" + strings.ReplaceAll(cause, "_", " ") + ")"
	}
	return Event{Tone: Fallback, Seat: seat, Text: text, Mark: true, Known: Only(seat)}
}

// CutShort is the result of an episode that a fault ended. When is such as "at tick 40".
func CutShort(when string) Headline {
	return Headline{Title: "Cut short", Detail: "Play stopped " + when + ", so there is no score", NoScore: true}
}

// Point is a place on a board, in its game's own units.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Fading holds the effects that linger on a board for some ticks.
type Fading[T any] struct {
	effects []fading[T]
}

type fading[T any] struct {
	effect     T
	born, life int
}

// Add starts an effect that lasts for life ticks.
func (f *Fading[T]) Add(effect T, tick, life int) {
	f.effects = slices.DeleteFunc(f.effects, func(e fading[T]) bool { return tick >= e.born+e.life })
	f.effects = append(f.effects, fading[T]{effect, tick, life})
}

// At yields the effects that are alive on a tick, each with its age from 0 to 1.
func (f *Fading[T]) At(tick int) iter.Seq2[T, float64] {
	return func(yield func(T, float64) bool) {
		for _, e := range f.effects {
			if tick < e.born+e.life && !yield(e.effect, Share(tick-e.born, e.life)) {
				return
			}
		}
	}
}

// LatestOrder is a seat's latest order, as its card shows it.
type LatestOrder struct {
	Order     fmt.Stringer
	Note, Say string
	// SayUntil is the tick on which its speech bubble goes.
	SayUntil int
}

// Fill writes the order onto a card.
func (s *LatestOrder) Fill(card *Card, tick int) {
	if s.Order == nil {
		return
	}
	card.Order, card.Note = s.Order.String(), s.Note
	if tick < s.SayUntil {
		card.Say = s.Say
	}
}
