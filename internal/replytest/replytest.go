// Package replytest writes model replies for tests that play the built-in games.
package replytest

import "encoding/json"

// Order returns a reply that Lantern, Tandem and Cooking can all read, with text in each free-text field.
func Order(text string) string {
	reply, _ := json.Marshal(map[string]any{
		"intent": "wait", "drive": []int{1, 0}, "station": "board", "say": text, "note": text,
	})
	return string(reply)
}
