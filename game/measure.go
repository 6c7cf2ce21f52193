package game

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// Measure is one of a game's own figures, which it gives for each seat.
type Measure struct {
	// Key names it in JSON and CSV, and must not change.
	Key string
	// Label names it for people. Empty is the key in words.
	Label string
	// Unit is empty for a count of what the label names.
	Unit string
}

// Heading is the measure's label with its unit, as in "Peak strain (N)".
func (m Measure) Heading() string {
	label := m.Label
	if label == "" {
		label = KeyInWords(m.Key)
	}
	if m.Unit == "" {
		return label
	}
	return label + " (" + m.Unit + ")"
}

// MeasureKeys lists the keys of the game's measures.
func (i *Info) MeasureKeys() (keys []string) {
	for _, measure := range i.Measures {
		keys = append(keys, measure.Key)
	}
	return keys
}

var wordStart = regexp.MustCompile(`_|\B([A-Z])`)

// KeyInWords turns a JSON key such as lots_won or lotsWon into "Lots won".
func KeyInWords(key string) string {
	words := strings.ReplaceAll(strings.ToLower(wordStart.ReplaceAllString(key, " $1")), "llm ", "model ")
	_, first := utf8.DecodeRuneInString(words)
	return strings.ToUpper(words[:first]) + words[first:]
}
