package cooking

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/games/cooking/view"
)

// strictForm ends the system prompt when replies are read by the rules of protocol v2.
const strictForm = `Only station is required: the other keys default to the values shown. Write each value as a ` +
	`string, spelt exactly as here. The object may stand in a code fence, but any other text makes the reply unusable.`

const fence = "```"

var (
	fencedBlock     = regexp.MustCompile(`(?s)^` + fence + `(?i:json)?[ \t]*\r?\n(.*)\n` + fence + `$`)
	errNotOneObject = errors.New("the reply is not exactly one JSON object, bare or in one fenced block")
)

// StrictRules is the system prompt, with the form that ExtractStrictly demands.
func (q *Question) StrictRules() string { return q.Rules() + "\n" + strictForm }

// ExtractStrictly reads a reply as protocol v2 does, which repairs nothing.
func (q *Question) ExtractStrictly(reply string) (game.Object, error) {
	text := strings.TrimSpace(reply)
	if block := fencedBlock.FindStringSubmatch(text); block != nil {
		text = strings.TrimSpace(block[1])
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var object game.Object
	if decoder.Decode(&object) != nil || object == nil || decoder.InputOffset() != int64(len(text)) {
		return nil, errNotOneObject
	}
	return object, q.choices.checkStrictly(object)
}

func (c choices) checkStrictly(object game.Object) error {
	station, _ := object["station"].(string)
	if err := c.checkStation(game.CutLine(station, maxStation)); err != nil {
		return err
	}
	allies := c.allies()
	for _, field := range []struct {
		key     string
		runes   int
		allowed []string // nil for free text
	}{
		{"recipe", maxWord, recipes}, {"zone", maxWord, zones},
		{"handoff", maxAlias, allies}, {"yield_to", maxAlias, allies}, {key: "say"}, {key: "note"},
	} {
		switch text, isText := object[field.key].(string); {
		case object[field.key] == nil:
		case !isText:
			return fmt.Errorf("%s is %w: it must be a string", field.key, game.ErrInvalid)
		case field.allowed != nil && !slices.Contains(field.allowed, game.CutLine(text, field.runes)):
			return fmt.Errorf("%s %.20q is %w: it must be one of %s",
				field.key, text, game.ErrInvalid, strings.Join(field.allowed, ", "))
		}
	}
	return nil
}

// allies lists the other seats' aliases in slot order, and then the word for none of them.
func (c choices) allies() []string {
	others := slices.DeleteFunc(c.mates[:], func(alias string) bool { return alias == "" })
	return append(others, view.None)
}
