package reply

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"cogarena/game"
)

// maxTokens is far above any order. It bounds the parsers' memory and recursion.
const maxTokens = 10_000

var errTooLarge = fmt.Errorf("the reply's object has more than %d parts", maxTokens)

// readObject reads the object that text begins with, and says how many bytes it
// spans even when it is broken. Nothing is ever added to complete it.
func readObject(text string) (object game.Object, length int, err error) {
	var spelt []byte
	var previous token
	for depth, count := 0, 0; depth > 0 || count == 0; {
		rest := text[length:]
		if rest == "" {
			return nil, length, errCutOff
		}
		if strings.HasPrefix(rest, "```") || startsWithMark(rest) {
			return nil, length, errCutOff
		}
		next := nextToken(rest)
		length += next.size
		if next.kind == space {
			continue
		}
		switch next.text {
		case "{":
			depth++
		case "}":
			depth--
		}
		if count++; count > maxTokens {
			err = errTooLarge
			continue
		}
		if next.kind == quoted && previous.endsValue() {
			spelt = append(spelt, ',')
		}
		spelt = append(next.respell(spelt), ' ')
		if next.kind != comment {
			previous = next
		}
	}
	if err == nil {
		object, err = decode(spelt)
	}
	return object, length, err
}

// decode parses JSON that may have comments and trailing commas.
func decode(lenient []byte) (game.Object, error) {
	strict, err := hujson.Standardize(lenient)
	if err != nil {
		return nil, errMalformed
	}
	decoder := json.NewDecoder(bytes.NewReader(strict))
	decoder.UseNumber()
	var object game.Object
	if decoder.Decode(&object) != nil {
		return nil, errMalformed
	}
	return object, nil
}
