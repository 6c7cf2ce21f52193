package turns

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"cogarena/game"
)

var (
	seatType          = reflect.TypeFor[Seat]()
	optionalSeatType  = reflect.TypeFor[*Seat]()
	textMarshalerType = reflect.TypeFor[encoding.TextMarshaler]()
	jsonMarshalerType = reflect.TypeFor[json.Marshaler]()
)

// forbiddenKinds says which kinds one of the author's types may not hold, and what to use instead.
type forbiddenKinds map[reflect.Kind]string

var (
	plainView  = forbiddenKinds{}
	plainState = forbiddenKinds{
		reflect.Pointer: "a copy of the state could not keep what it points to: use a value, or an index into a slice",
		reflect.Float32: "it may round differently on another processor, and break replays: use whole numbers",
		reflect.Float64: "it may round differently on another processor, and break replays: use whole numbers",
	}
)

// check refuses a type that the kit could not copy and encode whole. place names it in the error.
func (p forbiddenKinds) check(t reflect.Type, place string, seen map[reflect.Type]bool) error {
	// A state may hold orders, and so their optional seats.
	if seen[t] || t == optionalSeatType {
		return nil
	}
	seen[t] = true
	if why, refused := p[t.Kind()]; refused {
		return fmt.Errorf("%s is a %v, but %s", place, t, why)
	}
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.Interface, reflect.UnsafePointer, reflect.Complex64, reflect.Complex128:
		return fmt.Errorf("%s is a %v, which cannot be copied and encoded: use plain data", place, t)
	case reflect.Map:
		if key := reflect.Zero(t.Key()); key.Kind() != reflect.String && !key.CanInt() && !key.CanUint() {
			return fmt.Errorf("%s has keys of type %v, which JSON cannot hold: use strings or numbers", place, t.Key())
		}
		return p.check(t.Elem(), place+"[]", seen)
	case reflect.Slice, reflect.Array:
		return p.check(t.Elem(), place+"[]", seen)
	case reflect.Pointer:
		return p.check(t.Elem(), place, seen)
	case reflect.Struct:
		for field := range t.Fields() {
			place, embedded := place+"."+field.Name, field.Anonymous && field.Type.Kind() == reflect.Struct
			if !field.IsExported() && !embedded || field.Tag.Get("json") == "-" {
				return fmt.Errorf(`%s is hidden from JSON: export it, and do not tag it "-"`, place)
			}
			if err := cmp.Or(checkTagKeys(field.Tag, place), p.check(field.Type, place, seen)); err != nil {
				return err
			}
		}
	}
	return nil
}

var (
	tagKeys = []string{"json", "help", "range", "oneof", "items", "secret", "measure", "hosted"}
	tagPair = regexp.MustCompile(`([^\s:"]+):"(?:[^"\\]|\\.)*"`)
)

// checkTagKeys refuses a tag that nothing would read, since a misspelt one drops a bound or a secret without a sign.
func checkTagKeys(tag reflect.StructTag, place string) error {
	if rest := strings.Trim(tagPair.ReplaceAllString(string(tag), ""), " "); rest != "" {
		return fmt.Errorf(`%s has %#q among its tags: write each as key:"value", with spaces between`, place, rest)
	}
	for _, pair := range tagPair.FindAllStringSubmatch(string(tag), -1) {
		if !slices.Contains(tagKeys, pair[1]) {
			return fmt.Errorf("%s: %w", place, game.Unknown("tag", pair[1], tagKeys))
		}
	}
	return nil
}

// encode returns a value as compact JSON. Unlike game.AppendJSON it sorts a map's keys, so that hashes repeat.
func encode(value any) json.RawMessage {
	var text bytes.Buffer
	return encodeInto(&text, value)
}

// encodeInto is encode into a buffer, whose contents it replaces.
func encodeInto(text *bytes.Buffer, value any) json.RawMessage {
	text.Reset()
	encoder := json.NewEncoder(text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(faultf("the game's %T cannot be written as JSON: %v", value, err))
	}
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"))
}

// encodeFilled is encode with no null for a list or a map.
func encodeFilled(value any) json.RawMessage {
	return encode(detached(reflect.ValueOf(value), true).Interface())
}

// joinObjects merges compact JSON objects whose keys differ.
func joinObjects(objects ...json.RawMessage) json.RawMessage {
	var members [][]byte
	for _, object := range objects {
		if inside := object[1 : len(object)-1]; len(inside) > 0 {
			members = append(members, inside)
		}
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(",")))
}
