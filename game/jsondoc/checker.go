package jsondoc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"cogarena/game"
)

const (
	// maxUnknown is how many unknown things a Checker names.
	maxUnknown = 12
	// leastRoom is the size up to which a recorded part is read, however short ours is.
	leastRoom = 64 << 10
)

// Checker compares a replay's parts with ours as Match does, but sets aside the keys that ours lack: a later server
// may have added them. The zero value is ready for use.
type Checker struct {
	// Optional lists the keys that ours have only at times. One that should be absent is a difference.
	Optional []string

	unknown []string
}

// Match returns a *game.Mismatch if the named part differs from ours. If the recorded part is an object, adapt may
// first put it into our form. It may be nil.
func (c *Checker) Match(name string, tick int, ours, recorded []byte, adapt func(game.Object)) error {
	if bytes.Equal(ours, recorded) {
		return nil
	}
	want, got, ok := decodeBoth(ours, recorded, leastRoom)
	if !ok {
		return mismatch(name, tick, unreadable)
	}
	if object, isObject := got.(game.Object); isObject && adapt != nil {
		adapt(object)
	}
	if reflect.DeepEqual(want, got) {
		return nil
	}
	c.setAside(want, got)
	return mismatch(name, tick, describe(want, got, ours))
}

// Survey notes the keys of a recorded part that ours lacks, and compares nothing.
func (c *Checker) Survey(ours, recorded []byte) {
	if bytes.Equal(ours, recorded) {
		return
	}
	if want, got, ok := decodeBoth(ours, recorded, leastRoom); ok {
		c.setAside(want, got)
	}
}

// Note adds to what is unknown. The kind is a word such as "key" or "event", and the name is the file's own text.
func (c *Checker) Note(kind, name string) {
	entry := fmt.Sprintf("%s %.40q", kind, name)
	if len(c.unknown) < maxUnknown && !slices.Contains(c.unknown, entry) {
		c.unknown = append(c.unknown, entry)
	}
}

// Unknown lists the first few things that were set aside, as in `key "weather"`.
func (c *Checker) Unknown() []string { return c.unknown }

// setAside deletes from got, at any depth, the keys that want lacks.
func (c *Checker) setAside(want, got any) {
	switch got := got.(type) {
	case []any:
		if want, _ := want.([]any); len(want) == len(got) {
			for i := range got {
				c.setAside(want[i], got[i])
			}
		}
	case game.Object:
		want, isObject := want.(game.Object)
		if !isObject {
			return
		}
		for _, key := range slices.Sorted(maps.Keys(got)) {
			if value, known := want[key]; known {
				c.setAside(value, got[key])
			} else if !slices.Contains(c.Optional, key) {
				c.Note("key", key)
				delete(got, key)
			}
		}
	}
}

// decodeBoth refuses recorded text that is longer than room and out of all proportion to ours.
func decodeBoth(ours, recorded []byte, room int) (want, got any, ok bool) {
	// Indenting and escaping stay within this factor, and anything longer is not worth the memory.
	const maxGrowth = 32
	ok = len(recorded) <= max(room, maxGrowth*len(ours)) &&
		json.Unmarshal(recorded, &got) == nil && json.Unmarshal(ours, &want) == nil
	return want, got, ok
}
