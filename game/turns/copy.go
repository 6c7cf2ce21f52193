package turns

import (
	"reflect"
	"strings"
	"sync"
)

// copyOf returns a copy of plain data that shares nothing with it.
func copyOf[T any](value T) T { return deepCopy(value, false) }

// filledCopyOf is copyOf with every nil slice and map made empty, so that players never meet a null list.
// An empty list that JSON leaves out becomes nil instead, as it would if it were read back.
func filledCopyOf[T any](value T) T { return deepCopy(value, true) }

func deepCopy[T any](value T, fill bool) T {
	l := layoutOf(reflect.TypeFor[T]())
	if l == nil {
		return value
	}
	fresh := new(value) // only here, so that a flat value stays off the heap
	l.detach(reflect.ValueOf(fresh).Elem(), fill)
	return *fresh
}

// detached is an addressable copy of v.
func detached(v reflect.Value, fill bool) reflect.Value { return layoutOf(v.Type()).detached(v, fill) }

// layout says where a type refers to other memory. It is nil for a flat type, which assignment alone copies.
type layout struct {
	// element is that of an array, a slice, a map or a pointer.
	element *layout
	// fields are those of a struct that are not flat.
	fields []fieldLayout
}

type fieldLayout struct {
	*layout
	index int
	// optional marks a slice that JSON leaves out when it is empty.
	optional bool
}

// layouts remembers layoutOf's answer for each type.
var layouts sync.Map

func layoutOf(t reflect.Type) *layout {
	known, ok := layouts.Load(t)
	if !ok {
		known, _ = layouts.LoadOrStore(t, newLayout(t, map[reflect.Type]*layout{}))
	}
	return known.(*layout)
}

// newLayout takes the pointers, slices and maps that it has met, since a type can contain itself through one.
func newLayout(t reflect.Type, met map[reflect.Type]*layout) *layout {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if met[t] == nil {
			met[t] = new(layout)
			met[t].element = newLayout(t.Elem(), met)
		}
		return met[t]
	case reflect.Array:
		if element := newLayout(t.Elem(), met); element != nil {
			return &layout{element: element}
		}
	case reflect.Struct:
		var fields []fieldLayout
		for field := range t.Fields() {
			if inner := newLayout(field.Type, met); inner != nil {
				optional := field.Type.Kind() == reflect.Slice && strings.Contains(field.Tag.Get("json"), ",omit")
				fields = append(fields, fieldLayout{inner, field.Index[0], optional})
			}
		}
		if fields != nil {
			return &layout{fields: fields}
		}
	}
	return nil
}

// detach replaces everything that v refers to with a copy.
func (l *layout) detach(v reflect.Value, fill bool) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		l.detachFields(v, fill)
	case kind == reflect.Array:
		l.detachElements(v, fill)
	case v.IsNil() && (!fill || kind == reflect.Pointer):
	case kind == reflect.Pointer:
		v.Set(l.element.detached(v.Elem(), fill).Addr())
	case kind == reflect.Map:
		fresh := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, element := range v.Seq2() {
			fresh.SetMapIndex(key, l.element.detached(element, fill))
		}
		v.Set(fresh)
	default:
		fresh := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(fresh, v)
		l.detachElements(fresh, fill)
		v.Set(fresh)
	}
}

func (l *layout) detachFields(v reflect.Value, fill bool) {
	for _, f := range l.fields {
		if field := v.Field(f.index); fill && f.optional && field.Len() == 0 {
			field.SetZero()
		} else {
			f.detach(field, fill)
		}
	}
}

func (l *layout) detachElements(list reflect.Value, fill bool) {
	for i := 0; l.element != nil && i < list.Len(); i++ {
		l.element.detach(list.Index(i), fill)
	}
}

func (l *layout) detached(v reflect.Value, fill bool) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	if l != nil {
		l.detach(fresh, fill)
	}
	return fresh
}
