package turns

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cogarena/game"
	"cogarena/game/settings"
)

const (
	// textRunes caps a string of an order's own, and maxItems a list with no items tag.
	textRunes = 200
	maxItems  = 64
	// maxDepth stops an order type that contains itself.
	maxDepth = 8
	// shownRunes is how much of a refused value an error repeats.
	shownRunes = 40
)

// shape is an order's type, or a part of it, with what its tags allow.
type shape struct {
	settings.Setting
	goType reflect.Type
	// index finds a field in its struct.
	index []int
	// fields are a struct's parts, and element a list's.
	fields  []*shape
	element *shape
}

func newOrderShape(t reflect.Type) (*shape, error) {
	if err := checkStruct(t, "Order", plainView); err != nil {
		return nil, err
	}
	order := &shape{goType: t}
	if err := order.learn("Order", 0); err != nil {
		return nil, err
	}
	if len(order.fields) == 0 {
		return nil, fmt.Errorf("%v has no fields: give an order at least one", t)
	}
	for _, key := range order.keys() {
		if slices.Contains(textKeys, game.Fold(key)) {
			return nil, fmt.Errorf("the kit adds %q to every order: remove or rename that field of Order", key)
		}
	}
	return order, nil
}

// learn fills in the parts of a shape.
func (s *shape) learn(place string, depth int) error {
	t := s.goType
	pointer := reflect.PointerTo(t)
	encodesItself := pointer.Implements(textMarshalerType) || pointer.Implements(jsonMarshalerType)
	switch kind := t.Kind(); {
	case t == seatType && s.Optional, t == optionalSeatType && !s.Optional:
		// An order written in Go that left out a plain Seat would name seat 0.
		return fmt.Errorf("%s must be a Seat that is required, or a *Seat tagged omitempty, which is nil if left out",
			place)
	case s.isSeat():
	case depth > maxDepth:
		return fmt.Errorf("%s is nested too deeply: make the order flatter", place)
	case encodesItself:
		return fmt.Errorf(`%s encodes itself, so its schema is unknown: use a string, tagged oneof:"a,b"`, place)
	case kind == reflect.Struct:
		return s.learnFields(place, depth)
	case kind == reflect.Array || kind == reflect.Slice:
		if kind == reflect.Array {
			s.Items = settings.Bounds{Low: float64(t.Len()), High: float64(t.Len())}
		} else if math.IsInf(s.Items.High, 1) {
			s.Items.High = maxItems
		}
		s.element = &shape{goType: t.Elem(), Setting: settings.Setting{
			Key: s.Key + "[]", Range: s.Range, OneOf: s.OneOf, Items: unbounded,
		}}
		return s.element.learn(place+"[]", depth+1)
	case kind != reflect.Bool && kind != reflect.String && !reflect.Zero(t).CanInt():
		return fmt.Errorf("%s is a %v: use an int, string, bool or Seat, or a struct or list of those", place, t)
	}
	return nil
}

func (s *shape) learnFields(place string, depth int) error {
	described, err := describeTagged(s.goType, place)
	if err != nil {
		return err
	}
	for _, field := range reflect.VisibleFields(s.goType) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" {
			continue
		}
		part := &shape{Setting: described[len(s.fields)], goType: field.Type, index: field.Index}
		if err := part.learn(place+"."+field.Name, depth+1); err != nil {
			return err
		}
		s.fields = append(s.fields, part)
	}
	return checkDistinct("fields of "+place+" have the key", s.keys())
}

func (s *shape) isSeat() bool { return s.goType == seatType || s.goType == optionalSeatType }

func (s *shape) keys() []string {
	keys := make([]string, len(s.fields))
	for i, field := range s.fields {
		keys[i] = field.Key
	}
	return keys
}

// member finds a key of an object. Failing an exact match, it takes one in another case.
func member(object game.Object, key string) any {
	if value, ok := object[key]; ok {
		return value
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if strings.EqualFold(strings.TrimSpace(name), key) {
			return object[name]
		}
	}
	return nil
}

// read sets into from a part of a reply. It forgives case, and quotes round a number or a boolean.
func (s *shape) read(value any, into reflect.Value, seats int) error {
	ok := false
	switch word := game.Fold(scalarText(value)); {
	case s.fields != nil:
		if object, isObject := value.(game.Object); isObject {
			return s.readFields(object, into, seats)
		}
	case s.element != nil:
		if list, isList := value.([]any); isList && s.Items.Contains(float64(len(list))) {
			return s.readList(list, into, seats)
		}
	case s.goType == optionalSeatType:
		seat, known := seatCalled(word)
		into.Set(reflect.ValueOf(&seat))
		ok = known
	case s.goType == seatType:
		seat, known := seatCalled(word)
		into.SetInt(int64(seat))
		ok = known
	case into.CanInt():
		number, err := strconv.ParseFloat(word, 64)
		ok = err == nil && number == math.Trunc(number) && math.Abs(number) <= math.MaxInt32 &&
			!into.OverflowInt(int64(number))
		into.SetInt(int64(number))
	case into.Kind() == reflect.Bool:
		into.SetBool(word == "true" || word == "yes" || word == "1")
		ok = into.Bool() || word == "false" || word == "no" || word == "0"
	default:
		text := scalarText(value)
		if i := slices.IndexFunc(s.OneOf, func(choice string) bool { return game.Fold(choice) == word }); i >= 0 {
			text = s.OneOf[i]
		}
		into.SetString(text)
		ok = text != "" || value == ""
	}
	if !ok {
		return s.refuse(value, seats)
	}
	return nil
}

// scalarText is a string, number or boolean as text. Anything else is empty.
func scalarText(value any) string {
	switch value.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(value)
	}
	return ""
}

// seatCalled reads a folded alias or a seat's number.
func seatCalled(word string) (Seat, bool) {
	if word == "" || word == "nobody" || word == "none" {
		return Nobody, true
	}
	seat := slices.IndexFunc(aliases[:], func(alias string) bool { return strings.EqualFold(alias, word) })
	if seat >= 0 {
		return Seat(seat), true
	}
	number, err := strconv.Atoi(word)
	return Seat(number), err == nil
}

func (s *shape) readFields(object game.Object, into reflect.Value, seats int) error {
	for _, field := range s.fields {
		value, target := member(object, field.Key), into.FieldByIndex(field.index)
		switch {
		case field.Optional && isBlank(value):
		case value != nil:
			if err := field.read(value, target, seats); err != nil {
				return err
			}
		default:
			return fmt.Errorf("%q is missing: it must be %s", field.Key, field.expected(seats))
		}
	}
	return nil
}

// isBlank reports whether a value is one of those that models write for a key that they have no use for.
func isBlank(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case game.Object:
		return len(value) == 0
	}
	return value == nil || value == ""
}

func (s *shape) readList(list []any, into reflect.Value, seats int) error {
	if into.Kind() == reflect.Slice {
		into.Set(reflect.MakeSlice(s.goType, len(list), len(list)))
	}
	for i, value := range list {
		if err := s.element.read(value, into.Index(i), seats); err != nil {
			return err
		}
	}
	return nil
}

// conform checks a value against the tags, and cleans its text.
func (s *shape) conform(value reflect.Value, seats int) error {
	ok := true
	switch {
	case s.Optional && (value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0):
	case s.goType == optionalSeatType && Seat(value.Elem().Int()) == Nobody:
		value.SetZero()
	case s.isSeat():
		seat := reflect.Indirect(value).Int()
		ok = 0 <= seat && seat < int64(seats)
	case s.fields != nil:
		for _, field := range s.fields {
			if err := field.conform(value.FieldByIndex(field.index), seats); err != nil {
				return err
			}
		}
	case s.element != nil:
		ok = s.Items.Contains(float64(value.Len()))
		for i := range value.Len() {
			if err := s.element.conform(value.Index(i), seats); err != nil {
				return err
			}
		}
	case value.CanInt():
		ok = s.Range.Contains(float64(value.Int()))
	case s.OneOf != nil:
		ok = slices.Contains(s.OneOf, value.String())
	case value.Kind() == reflect.String:
		value.SetString(clean(value.String(), textRunes))
	}
	if !ok {
		return s.refuse(value.Interface(), seats)
	}
	return nil
}

func (s *shape) refuse(value any, seats int) error {
	return fmt.Errorf("%q is %s, but must be %s", s.Key, game.Cut(string(encode(value)), shownRunes), s.expected(seats))
}

// expected says in words which values fit.
func (s *shape) expected(seats int) string {
	switch {
	case s.isSeat():
		return "one of " + strings.Join(aliases[:seats], ", ")
	case s.fields != nil:
		return "an object with " + strings.Join(s.keys(), ", ")
	case s.element != nil:
		return fmt.Sprintf("a list (of length %v), with each entry %s", s.Items, s.element.expected(seats))
	}
	scalar := settings.Setting{Range: s.Range, OneOf: s.OneOf, Items: unbounded, Value: reflect.Zero(s.goType)}
	return scalar.Expected()
}

var unbounded = settings.Bounds{Low: math.Inf(-1), High: math.Inf(1)}
