// Package env is the contract between a game and a learner that works in numbers.
package env

import "cogarena/game"

// Provider is implemented by the protocol.Protocol of a game that Python can play.
type Provider interface {
	Env() Game
}

// Game is a game whose views and orders can be put as arrays.
type Game interface {
	game.Game
	// Spaces describes the arrays. They are the same for every seat and seed of a configuration.
	Spaces(game.Config) Spaces
	// Attach returns the codec of a match that this game started.
	Attach(game.Match) Codec
}

// Codec translates for one match. Like the match, it is not safe for concurrent use.
type Codec interface {
	// Observe fills into from the seat's view and nothing else, at an open turn or after the end.
	Observe(seat int, into []byte)
	// Order makes an order for an open request, from one number for each of Spaces.Action that the field allows.
	Order(seat int, action []float64) game.Order
	// Earned is how much of its score a seat has been given so far, while the match is not over.
	Earned(seat int) float64
}

// Spaces describes a seat's observation and action.
type Spaces struct {
	Shape []int `json:"shape"`
	// Floats says that an observation is little-endian float32 from -1 to 1, and not bytes.
	Floats bool `json:"floats"`
	// Legend is a JSON object that says what an observation's numbers mean.
	Legend any     `json:"legend"`
	Action []Field `json:"action"`
}

// ObservationBytes is the size of one observation.
func (s *Spaces) ObservationBytes() int {
	size := 1
	if s.Floats {
		size = floatBytes
	}
	for _, length := range s.Shape {
		size *= length
	}
	return size
}

// Field is one number of an action. An action's fields are all Whole, or none is.
type Field struct {
	Name  string  `json:"name"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Whole bool    `json:"whole"`
	// Labels names the values of a choice.
	Labels []string `json:"labels,omitempty"`
}

// Count is a whole number from 0 to n-1.
func Count(name string, n int) Field { return Field{Name: name, High: float64(n - 1), Whole: true} }

// Choice is the index of one of labels.
func Choice(name string, labels ...string) Field {
	field := Count(name, len(labels))
	field.Labels = labels
	return field
}

// Allows reports whether the field can take a value.
func (f *Field) Allows(value float64) bool {
	return f.Low <= value && value <= f.High && (!f.Whole || value == float64(int(value)))
}
