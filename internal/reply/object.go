package reply

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/tailscale/hujson"

	"cogarena/game"
)

// maxTokens is far above any order. It bounds the parsers' memory and recursion.
const maxTokens = 10_000

// shortReply is the most that is first tried as plain JSON, which is quicker and is what programs send. With no limit,
// those tries would make a search take quadratic time.
const shortReply = 1000

var errTooLarge = fmt.Errorf("the reply's object has more than %d parts", maxTokens)

// readObject reads the object that text begins with, and says how many bytes it
// spans even when it is broken. Nothing is ever added to complete it.
func readObject(text string) (object game.Object, length int, err error) {
	if len(text) <= shortReply {
		if object, length, err := decodeStrictly(strings.NewReader(text)); err == nil {
			return object, length, nil
		}
	}
	return readLooseObject(text)
}

func readLooseObject(text string) (object game.Object, length int, err error) {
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
	object, _, err := decodeStrictly(bytes.NewReader(strict))
	return object, err
}

// decodeStrictly parses the JSON object with which text begins.
func decodeStrictly(text io.Reader) (object game.Object, length int, err error) {
	decoder := json.NewDecoder(text)
	decoder.UseNumber()
	if decoder.Decode(&object) != nil {
		return nil, 0, errMalformed
	}
	return object, int(decoder.InputOffset()), nil
}
