package env

import (
	"encoding/binary"
	"math"
	"strconv"
)

const floatBytes = 4

// Row writes an observation of floats. The code that fills one also describes it, so the two cannot drift apart.
type Row struct {
	rest []byte // nil while describing

	prefix   string
	features []Feature
}

// Feature is one number of a Row. Times Scale, it is in the view's own units.
type Feature struct {
	Name  string  `json:"name"`
	Scale float64 `json:"scale"`
}

// Describe gives the spaces of the observations that fill writes.
func Describe(fill func(*Row), action ...Field) Spaces {
	var row Row
	fill(&row)
	legend := map[string]any{"features": row.features}
	return Spaces{Shape: []int{len(row.features)}, Floats: true, Legend: legend, Action: action}
}

// RowIn returns a row that writes into an observation.
func RowIn(observation []byte) *Row { return &Row{rest: observation} }

// Put writes value over scale, cut off at -1 and 1.
func (r *Row) Put(name string, value, scale float64) {
	if r.rest == nil {
		r.features = append(r.features, Feature{r.prefix + name, scale})
		return
	}
	binary.LittleEndian.PutUint32(r.rest, math.Float32bits(float32(min(max(value/scale, -1), 1))))
	r.rest = r.rest[floatBytes:]
}

// Flag writes 1 or 0.
func (r *Row) Flag(name string, set bool) {
	value := 0.0
	if set {
		value = 1
	}
	r.Put(name, value, 1)
}

// Angle writes the cosine and the sine of a share of a full turn, or two zeros if it is not known.
func (r *Row) Angle(known bool, turns float64) {
	var sin, cos float64
	if known {
		sin, cos = math.Sincos(2 * math.Pi * turns)
	}
	r.Put("cos", cos, 1)
	r.Put("sin", sin, 1)
}

// Group names the thing that the numbers after it belong to.
func (r *Row) Group(name string) {
	if r.rest == nil {
		r.prefix = name + "."
	}
}

// List writes a fixed number of entries. Each starts with a flag that says whether entry gave one; if not,
// put gets the zero value.
func List[T any](r *Row, name string, length int, entry func(index int) (T, bool), put func(value T, present bool)) {
	for index := range length {
		if r.rest == nil {
			r.Group(name + strconv.Itoa(index))
		}
		value, present := entry(index)
		r.Flag("present", present)
		put(value, present)
	}
}

// InOrder gives List the entries of a slice, for as long as it lasts.
func InOrder[T any](values []T) func(int) (T, bool) {
	return func(index int) (value T, present bool) {
		if index < len(values) {
			return values[index], true
		}
		return value, false
	}
}
