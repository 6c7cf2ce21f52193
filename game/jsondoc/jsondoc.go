// Package jsondoc reads and checks the JSON in replays.
package jsondoc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"

	"cogarena/game"
	"cogarena/game/settings"
)

// leadingSpace may come before a replay: white space and a byte-order mark.
const leadingSpace = " \t\r\n\ufeff"

// NamesProtocol reports whether data is an object whose first "protocol" starts with family. It parses nothing.
func NamesProtocol(data []byte, family string) bool {
	_, value, _ := bytes.Cut(data, []byte(`"protocol"`))
	return bytes.HasPrefix(bytes.TrimLeft(data, leadingSpace), []byte("{")) &&
		bytes.HasPrefix(bytes.TrimLeft(value, ": \t\r\n"), []byte(`"`+family))
}

// UnknownKeys may be embedded in the struct that Read fills. It lists the file's first few keys that the struct lacks.
type UnknownKeys struct{ keys []string }

// Unknown returns the keys.
func (u *UnknownKeys) Unknown() []string { return u.keys }

func (u *UnknownKeys) note(key string) {
	if len(u.keys) < maxUnknown {
		u.keys = append(u.keys, key)
	}
}

// Read parses a whole file into a struct. Its keys must match in case too, or a file
// could show other programs one "results" and have a "RESULTS" verified in its place.
func Read(data []byte, into any) error {
	fields := map[any]any{}
	for _, field := range settings.Describe(into) {
		fields[field.Key] = field.Value.Addr().Interface()
	}
	noteUnknown := func(string) {}
	if keeper, keeps := into.(interface{ note(key string) }); keeps {
		noteUnknown = keeper.note
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimLeft(data, leadingSpace)))
	if err := readObject(decoder, fields, noteUnknown); err != nil {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return errors.New("the file is cut short")
		}
		return fmt.Errorf("reading its JSON: %w", err)
	}
	return nil
}

func readObject(decoder *json.Decoder, fields map[any]any, noteUnknown func(string)) error {
	if opening, err := decoder.Token(); opening != json.Delim('{') {
		return cmp.Or(err, errors.New("it is not an object"))
	}
	var unknown json.RawMessage
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		if name, _ := key.(string); fields[key] == nil {
			noteUnknown(name)
		}
		if err := decoder.Decode(cmp.Or[any](fields[key], &unknown)); err != nil {
			return fmt.Errorf("%.40q: %w", key, err)
		}
	}
	if _, err := decoder.Token(); err != nil {
		return err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("something follows the object")
	}
	return nil
}

// ReadList decodes a list, and refuses one of more than limit entries before it has cost memory.
func ReadList[T any](name string, text []byte, limit int) ([]T, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if opening, _ := decoder.Token(); opening != json.Delim('[') {
		return nil, fmt.Errorf("it has no list of %s", name)
	}
	var list []T
	for decoder.More() {
		if len(list) == limit {
			return nil, fmt.Errorf("it has more %s than the %d that its length allows", name, limit)
		}
		var entry T
		if err := decoder.Decode(&entry); err != nil {
			return nil, fmt.Errorf("%s[%d]: %w", name, len(list), err)
		}
		list = append(list, entry)
	}
	return list, nil
}

// Match returns a *game.Mismatch if the named part of a replay differs from ours.
func Match(name string, tick int, ours, recorded []byte) error {
	return mismatch(name, tick, Difference(ours, recorded))
}

func mismatch(name string, tick int, difference string) error {
	if difference == "" {
		return nil
	}
	return &game.Mismatch{Tick: tick, What: name + ": " + difference}
}

const unreadable = "it is missing or far too long"

// Difference says how recorded JSON differs from ours in value. It is empty if they agree.
func Difference(ours, recorded []byte) string {
	if bytes.Equal(ours, recorded) {
		return ""
	}
	want, got, ok := decodeBoth(ours, recorded, 0)
	if !ok {
		return unreadable
	}
	return describe(want, got, ours)
}

func describe(want, got any, ours []byte) string {
	const shownRunes = 120
	if reflect.DeepEqual(want, got) {
		return ""
	}
	wanted, _ := want.(game.Object)
	gotten, _ := got.(game.Object)
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		if value, present := gotten[key]; !present || !reflect.DeepEqual(wanted[key], value) {
			return fmt.Sprintf("%s should be %.*s", key, shownRunes, game.AppendJSON(nil, wanted[key]))
		}
	}
	return fmt.Sprintf("it should be %.*s", shownRunes, ours)
}

// Summary writes a value as one line of UTF-8, even if it holds a file's own raw text.
func Summary(value any) []byte {
	text, _ := json.Marshal(value)
	return append(bytes.ToValidUTF8(text, []byte("\ufffd")), '\n')
}

// Outline summarises a replay of any form: its own keys, with each list as its length and without any other long
// value. It is nil for anything but an object.
func Outline(data []byte) []byte {
	const maxKeys, maxValueBytes = 64, 8 << 10
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimLeft(data, leadingSpace)))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil
	}
	outline := game.Object{}
	for decoder.More() && len(outline) < maxKeys {
		var value json.RawMessage
		token, _ := decoder.Token()
		key, isKey := token.(string)
		if !isKey || decoder.Decode(&value) != nil {
			return nil
		}
		var compact bytes.Buffer
		if list, err := ReadList[skipped](key, value, len(value)); err == nil {
			outline[key] = len(list)
		} else if json.Compact(&compact, value) == nil && compact.Len() <= maxValueBytes {
			outline[key] = value
		}
	}
	return Summary(outline)
}

// skipped is a value that is counted and not kept.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }
