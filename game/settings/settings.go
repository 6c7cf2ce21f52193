// Package settings reads the struct tags that describe a game's configuration
// and results, so that validation, help and schemas have one source.
//
//	json:"key"        the key; omitempty marks one that results may leave out
//	help:"Sentence."  what it means
//	range:"1..10"     inclusive bounds of a number, or of each number in a list; either end may be open
//	oneof:"a,b"       the values that a string, or each string in a list, may take
//	items:"6..6"      bounds on a list's length
//	hosted:"true"     it matters only to a server, so help lists it apart
//	display:"seat,higher,ticks"
//	                  how the platform shows a result: a list by "seat"; "higher" or "lower" is better; any unit
//
// The range and items tags may also stand on an embedded struct. They then bound its numbers and its lists.
package settings

import (
	"math"
	"reflect"
	"strconv"
	"strings"
)

// Setting describes one field of a tagged struct.
type Setting struct {
	Key     string
	Help    string
	Range   Bounds
	Items   Bounds
	OneOf   []string
	Hosted  bool
	Display string
	// Optional is set by the json options omitempty and omitzero.
	Optional bool
	// Value is the field itself.
	Value reflect.Value
}

// Bounds is an inclusive range whose open ends are infinite.
type Bounds struct{ Low, High float64 }

// Contains reports whether v lies within the bounds.
func (b Bounds) Contains(v float64) bool { return b.Low <= v && v <= b.High }

// String gives the bounds in words, or nothing if both ends are open.
func (b Bounds) String() string {
	low, high := strconv.FormatFloat(b.Low, 'f', -1, 64), strconv.FormatFloat(b.High, 'f', -1, 64)
	switch openLow, openHigh := math.IsInf(b.Low, 0), math.IsInf(b.High, 0); {
	case openLow && openHigh:
		return ""
	case openLow:
		return "at most " + high
	case openHigh:
		return "at least " + low
	case b.Low == b.High:
		return low
	}
	return low + " to " + high
}

// Describer is a document that is made of several structs, and so lists its own settings.
type Describer interface {
	Describe() []Setting
}

// Describe lists the JSON fields of the struct that document points to, those of embedded structs included.
func Describe(document any) []Setting {
	if describer, ok := document.(Describer); ok {
		return describer.Describe()
	}
	value := reflect.ValueOf(document).Elem()
	var all []Setting
	for _, field := range reflect.VisibleFields(value.Type()) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" || key == "-" {
			continue
		}
		setting := Setting{
			Key:      key,
			Help:     field.Tag.Get("help"),
			Range:    parseBounds(field.Tag.Get("range")),
			Items:    parseBounds(field.Tag.Get("items")),
			Hosted:   field.Tag.Get("hosted") != "",
			Display:  field.Tag.Get("display"),
			Optional: strings.Contains(options, "omit"),
			Value:    value.FieldByIndex(field.Index),
		}
		if depth := len(field.Index); depth > 1 {
			setting.inherit(value.Type().FieldByIndex(field.Index[:depth-1]).Tag)
		}
		if choices := field.Tag.Get("oneof"); choices != "" {
			setting.OneOf = strings.Split(choices, ",")
		}
		all = append(all, setting)
	}
	return all
}

// inherit takes the bounds that are given on the struct in which the setting is embedded.
func (s *Setting) inherit(tag reflect.StructTag) {
	if bounds := tag.Get("range"); bounds != "" && (s.Value.CanInt() || s.Value.CanFloat()) {
		s.Range = parseBounds(bounds)
	}
	if bounds := tag.Get("items"); bounds != "" && s.Value.Kind() == reflect.Slice {
		s.Items = parseBounds(bounds)
	}
}

func parseBounds(tag string) Bounds {
	low, high, _ := strings.Cut(tag, "..")
	return Bounds{parseBound(low, -1), parseBound(high, 1)}
}

func parseBound(text string, side int) float64 {
	if text == "" {
		return math.Inf(side)
	}
	bound, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic("settings: malformed bound in a struct tag: " + text)
	}
	return bound
}
