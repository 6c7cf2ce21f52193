// Package loose reads the fields of a reply or a player's frame, which often have the wrong type: a number in a
// string, "yes" for true, {"x": 1, "y": 2} for a pair. Its functions take the values of a game.Object. None fails:
// a value that cannot be read gives the zero value.
package loose

import (
	"encoding/json"
	"strconv"
	"strings"

	"cogarena/game"
)

// String takes a string.
func String(value any) string {
	text, _ := value.(string)
	return text
}

// Word takes a string, trimmed and in lower case.
func Word(value any) string { return game.Fold(String(value)) }

// Text takes a string, or a number as it was written.
func Text(value any) string {
	if number, ok := value.(json.Number); ok {
		return number.String()
	}
	return String(value)
}

// Bool is true for true, for a whole number other than 0, and for the words "true", "yes" and "1".
func Bool(value any) bool {
	if number, ok := value.(json.Number); ok {
		whole, err := number.Int64()
		return err == nil && whole != 0
	}
	word := Word(value)
	return value == true || word == "true" || word == "yes" || word == "1"
}

// Number takes a finite number, or a decimal in a string, where a percent sign at the end is ignored.
func Number(value any) (number float64, ok bool) {
	text := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(Text(value)), "%"))
	// ParseFloat would also take hexadecimal, "inf" and "nan".
	if strings.Trim(text, "0123456789+-.eE_") != "" || strings.HasPrefix(strings.TrimLeft(text, "+-."), "_") {
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil {
		return 0, false
	}
	return number, true
}

// Pair takes the first two entries of a list, or an object's "x" and "y".
func Pair(value any) (x, y any) {
	switch value := value.(type) {
	case []any:
		if len(value) >= 2 {
			return value[0], value[1]
		}
	case game.Object:
		return value["x"], value["y"]
	}
	return nil, nil
}

// StringField is a struct field that stays empty when its JSON is not a string, so that one odd value does not spoil
// the whole message.
type StringField string

// UnmarshalJSON never fails.
func (s *StringField) UnmarshalJSON(value []byte) error {
	*s = ""
	_ = json.Unmarshal(value, (*string)(s))
	return nil
}
