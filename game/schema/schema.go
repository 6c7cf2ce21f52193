// Package schema derives JSON Schemas from a game's tagged Go types.
package schema

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"cogarena/game"
	"cogarena/game/settings"
)

// Config describes a game's configuration, with its defaults. Only the tokens are required.
func Config(g game.Game) (*jsonschema.Schema, error) {
	config := g.NewConfig()
	schema, err := Of(config)
	if err != nil {
		return nil, err
	}
	schema.Required = []string{"tokens"}
	for _, setting := range settings.Describe(config) {
		notNull(schema.Properties[setting.Key])
		// An absent seed is drawn afresh, so it has no default to state.
		if kind := setting.Value.Kind(); kind != reflect.Slice && kind != reflect.Pointer && setting.Key != "seed" {
			schema.Properties[setting.Key].Default, _ = json.Marshal(setting.Value.Interface())
		}
	}
	return schema, nil
}

// Results describes a game's results document.
func Results(g game.Game) (*jsonschema.Schema, error) { return Of(g.NewResults()) }

// Validate checks a JSON document against a schema.
func Validate(schema *jsonschema.Schema, document []byte) error {
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return err
	}
	var value any
	if err := json.Unmarshal(document, &value); err != nil {
		return err
	}
	return resolved.Validate(value)
}

// Of describes the tagged struct, or the settings.Describer, that document points to.
func Of(document any) (*jsonschema.Schema, error) {
	if _, composite := document.(settings.Describer); !composite {
		return ofType(reflect.TypeOf(document).Elem())
	}
	schema := &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, setting := range settings.Describe(document) {
		property, err := ofType(setting.Value.Type())
		if err != nil {
			return nil, err
		}
		constrain(property, setting)
		schema.Properties[setting.Key], schema.PropertyOrder = property, append(schema.PropertyOrder, setting.Key)
		if !setting.Optional {
			schema.Required = append(schema.Required, setting.Key)
		}
	}
	return schema, nil
}

func ofType(t reflect.Type) (*jsonschema.Schema, error) {
	schema, err := jsonschema.ForType(t, nil)
	if err != nil {
		return nil, fmt.Errorf("deriving the schema of %v: %w", t, err)
	}
	annotate(schema, t)
	return schema, nil
}

// annotate copies what the struct tags say into the schema of type t.
func annotate(schema *jsonschema.Schema, t reflect.Type) {
	if t.Kind() != reflect.Pointer && t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		*schema = jsonschema.Schema{Type: "string"}
		return
	}
	switch t.Kind() {
	case reflect.Map:
		annotate(schema.AdditionalProperties, t.Elem())
	case reflect.Pointer:
		annotate(schema, t.Elem())
	case reflect.Slice, reflect.Array:
		notNull(schema)
		annotate(schema.Items, t.Elem())
	case reflect.Struct:
		for _, setting := range settings.Describe(reflect.New(t).Interface()) {
			property := schema.Properties[setting.Key]
			annotate(property, setting.Value.Type())
			constrain(property, setting)
		}
	}
}

func constrain(schema *jsonschema.Schema, setting settings.Setting) {
	schema.Description = setting.Help
	setBound(&schema.MinItems, setting.Items.Low)
	setBound(&schema.MaxItems, setting.Items.High)
	for schema.Items != nil {
		schema = schema.Items
	}
	setBound(&schema.Minimum, setting.Range.Low)
	setBound(&schema.Maximum, setting.Range.High)
	for _, choice := range setting.OneOf {
		schema.Enum = append(schema.Enum, choice)
	}
}

func setBound[T int | float64](field **T, bound float64) {
	if !math.IsInf(bound, 0) {
		*field = new(T(bound))
	}
}

// notNull drops the null that Go's slices and pointers allow, since the platform wants a plain type.
func notNull(schema *jsonschema.Schema) {
	if types := slices.DeleteFunc(schema.Types, func(t string) bool { return t == "null" }); len(types) == 1 {
		schema.Type, schema.Types = types[0], nil
	}
}
