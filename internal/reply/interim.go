// Package reply finds the order in a model's text.
package reply

import (
	"encoding/json"
	"strings"

	"cogarena/game"
)

// Extract reads the first strict JSON object of the text.
func Extract(text string, _ []string) (object game.Object, err error) {
	decoder := json.NewDecoder(strings.NewReader(text[max(strings.IndexByte(text, '{'), 0):]))
	decoder.UseNumber()
	return object, decoder.Decode(&object)
}
