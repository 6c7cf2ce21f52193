package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"cogarena/game"
)

// shownRunes is how much of a rejected value an error repeats.
const shownRunes = 60

// zeroFraction matches a number such as 5.0, which JSON Schema, and so the platform, takes for an integer.
var zeroFraction = regexp.MustCompile(`^(-?\d+)\.0+$`)

// Apply lays a JSON object over config and checks each value that it sets. A
// null leaves its key as it was. Keys that config lacks are returned, sorted,
// for the caller to refuse or log.
func Apply(config any, object []byte) (unknown []string, err error) {
	var values map[string]json.RawMessage
	if err := json.Unmarshal(object, &values); err != nil || values == nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("not valid JSON at byte %d: %w", syntax.Offset, err)
		}
		return nil, errors.New("not a JSON object")
	}
	for _, setting := range Describe(config) {
		raw, given := values[setting.Key]
		delete(values, setting.Key)
		if !given || string(raw) == "null" {
			continue
		}
		if err := setting.set(raw); err != nil {
			return nil, err
		}
	}
	return slices.Sorted(maps.Keys(values)), nil
}

// ApplyAll is Apply, with an unknown key as an error.
func ApplyAll(config any, object []byte) error {
	unknown, err := Apply(config, object)
	if err != nil || len(unknown) == 0 {
		return err
	}
	var keys []string
	for _, setting := range Describe(config) {
		keys = append(keys, setting.Key)
	}
	return game.Unknown("setting", unknown[0], keys)
}

// ForVariant returns the configuration of one of a game's variants; the empty id is its default.
func ForVariant(g game.Game, id string) (game.Config, error) {
	info := g.Info()
	index := slices.IndexFunc(info.Variants, func(v game.Variant) bool { return id == "" || v.ID == id })
	if index < 0 {
		return nil, game.Unknown(info.Name+" variant", id, info.VariantIDs())
	}
	config := g.NewConfig()
	return config, ApplyAll(config, []byte(info.Variants[index].Settings))
}

// Validate checks every value that config holds against its tags, and then the config's own rules.
// An empty list passes, since it stands for a key that was not given.
func Validate(config game.Config) error {
	for _, setting := range Describe(config) {
		if setting.Value.Kind() == reflect.Slice && setting.Value.Len() == 0 {
			continue
		}
		if !setting.allows(setting.Value) {
			raw, _ := json.Marshal(setting.Value.Interface())
			return setting.refuse(raw)
		}
	}
	return config.Check()
}

func (s Setting) set(raw json.RawMessage) error {
	parsed := reflect.New(s.Value.Type())
	err := json.Unmarshal(zeroFraction.ReplaceAll(raw, []byte("$1")), parsed.Interface())
	if err != nil || !s.allows(parsed.Elem()) {
		return s.refuse(raw)
	}
	s.Value.Set(parsed.Elem())
	return nil
}

func (s Setting) allows(value reflect.Value) bool {
	switch {
	case value.Kind() == reflect.Pointer:
		return value.IsNil() || s.allows(value.Elem())
	case value.CanInt():
		return s.Range.Contains(float64(value.Int()))
	case value.CanFloat():
		return s.Range.Contains(value.Float())
	case value.Kind() == reflect.String:
		return s.OneOf == nil || slices.Contains(s.OneOf, value.String())
	case value.Kind() == reflect.Slice:
		for i := range value.Len() {
			if !s.allows(value.Index(i)) {
				return false
			}
		}
		return s.Items.Contains(float64(value.Len()))
	}
	return true
}

func (s Setting) refuse(raw json.RawMessage) error {
	// A list may hold tokens, and a server's errors are public.
	if s.Value.Kind() == reflect.Slice {
		return fmt.Errorf("%s must be %s", s.Key, s.Expected())
	}
	shown := game.Cut(strings.Join(strings.Fields(string(raw)), " "), shownRunes)
	return fmt.Errorf("%s is %s, but must be %s", s.Key, shown, s.Expected())
}

// Expected says in words which values the setting takes.
func (s Setting) Expected() string {
	if s.OneOf != nil {
		return "one of " + strings.Join(s.OneOf, ", ")
	}
	if s.Range.Low == s.Range.High {
		return s.Range.String()
	}
	expected := typeInWords(s.Value.Type())
	if bounds := s.Range.String() + s.Items.String(); bounds != "" {
		expected += " (" + bounds + ")"
	}
	return expected
}

func typeInWords(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return typeInWords(t.Elem())
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a string"
	case reflect.Float64:
		return "a number"
	case reflect.Struct:
		return "an object"
	case reflect.Slice:
		return "a list, with " + typeInWords(t.Elem()) + " for each seat"
	default:
		return "a whole number"
	}
}
