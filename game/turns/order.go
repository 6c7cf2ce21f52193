package turns

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"cogarena/game"
	"cogarena/game/schema"
)

// The keys of the texts that the kit adds to an order.
const (
	keySay   = "say"
	keyNotes = "notes"
	keyAside = "aside"
)

var textKeys = []string{keySay, keyNotes, keyAside}

// order implements game.Order. It never changes once it is made.
type order struct {
	// move is the game's own O.
	move  any
	shape *shape
	texts
	// unchecked marks an order from a replay, which the rules have yet to see.
	unchecked bool
}

type texts struct {
	Say   string `json:"say,omitempty"`
	Notes string `json:"notes,omitempty"`
	Aside string `json:"aside,omitempty"`
}

func (o *order) MarshalJSON() ([]byte, error) {
	return joinObjects(encode(o.move), encode(&o.texts)), nil
}

func (o *order) String() string {
	if o.Say == "" {
		return o.moveText()
	}
	return fmt.Sprintf("%s, says %q", o.moveText(), o.Say)
}

func (o *order) moveText() string { return cmp.Or(inOneLine(o.move, textRunes), "nothing") }

// inOneLine is a move's or a view's own String, or else its fields that are set.
func inOneLine(value any, limit int) string {
	if _, describesItself := value.(fmt.Stringer); describesItself {
		return clean(fmt.Sprint(value), limit)
	}
	var parts []string
	fields := json.NewDecoder(bytes.NewReader(encode(value)))
	for opening, _ := fields.Token(); opening == json.Delim('{') && fields.More(); {
		var field json.RawMessage
		key, _ := fields.Token()
		_ = fields.Decode(&field)
		parts = append(parts, fmt.Sprint(key, " ", valueText(field)))
	}
	return strings.Join(parts, ", ")
}

// valueText is JSON without the quotes round a string, or round those of a list.
func valueText(value json.RawMessage) string {
	var words []string
	if json.Unmarshal(value, &words) == nil {
		return "[" + strings.Join(words, ", ") + "]"
	}
	return strings.Trim(string(value), `"`)
}

// clean makes one line of at most limit runes.
func clean(text string, limit int) string {
	return strings.TrimSpace(game.Cut(game.PrintableLine(text), limit))
}

func (k *kit) cleanTexts(say, notes, aside string) texts {
	return texts{clean(say, k.talkRunes), clean(notes, k.noteRunes), clean(aside, k.asideRunes)}
}

// parseOrder reads an object by the order's type and tags alone.
func (k *kit) parseOrder(object game.Object, seats int) (*order, error) {
	move := reflect.New(k.order.goType).Elem()
	if err := k.order.readFields(object, move, seats); err != nil {
		return nil, err
	}
	// If every field is optional, any stray object would otherwise pass for an order.
	given := func(key string) bool { return member(object, key) != nil }
	if len(object) > 0 && !slices.ContainsFunc(slices.Concat(k.info.OrderKeys, textKeys), given) {
		return nil, errors.New("the object has none of the keys " + strings.Join(k.info.OrderKeys, ", "))
	}
	if err := k.order.conform(move, seats); err != nil {
		return nil, err
	}
	text := func(key string) string { return scalarText(member(object, key)) }
	return &order{
		move: move.Interface(), shape: k.order, unchecked: true,
		texts: k.cleanTexts(text(keySay), text(keyNotes), text(keyAside)),
	}, nil
}

// checkOrder has the rules repair or refuse a move that fits its tags.
func (k *kit) checkOrder(view, move any, words texts, seats int) (*order, error) {
	repaired, err := k.check(view, move)
	if err != nil {
		return nil, err
	}
	// A replay is read by the tags, so what it records must fit them.
	repaired, err = k.conformed(repaired, seats)
	if err != nil {
		panic(faultf("the game's Check repaired an order into one that breaks its tags: %v", err))
	}
	return &order{move: repaired, shape: k.order, texts: words}, nil
}

// conformed returns a copy of a move with its text cleaned, or how it breaks its tags.
func (k *kit) conformed(move any, seats int) (any, error) {
	value := detached(reflect.ValueOf(move), true)
	err := k.order.conform(value, seats)
	return value.Interface(), err
}

// orderSchema returns the JSON Schema of an order, with the kit's texts.
func (k *kit) orderSchema(seats int) json.RawMessage {
	if known, ok := k.schemas.Load(seats); ok {
		return known.(json.RawMessage)
	}
	root, err := schema.Of(reflect.New(k.order.goType).Interface())
	if err != nil {
		panic(faultf("the game's Order has no schema: %v", err))
	}
	k.order.listSeats(root, seats)
	addText := func(key string, runes int, help string) {
		if runes > 0 {
			root.Properties[key] = &jsonschema.Schema{Type: "string", MaxLength: &runes, Description: help}
			root.PropertyOrder = append(root.PropertyOrder, key)
		}
	}
	addText(keySay, k.talkRunes, "A message to other seats.")
	addText(keyNotes, k.noteRunes, "Private notes, handed back on your next turn.")
	addText(keyAside, k.asideRunes, "A line for spectators. No seat reads it.")
	text := encode(root)
	k.schemas.Store(seats, text)
	return text
}

// listSeats gives each Seat in a schema the aliases that it may be.
func (s *shape) listSeats(in *jsonschema.Schema, seats int) {
	switch {
	case s.isSeat():
		for _, alias := range aliases[:seats] {
			in.Enum = append(in.Enum, alias)
		}
	case s.element != nil:
		s.element.listSeats(in.Items, seats)
	}
	for _, field := range s.fields {
		field.listSeats(in.Properties[field.Key], seats)
	}
}
