// Package env is the contract between a game and a learner that works in numbers.
package env

import (
	"fmt"
	"math"

	"cogarena/game"
)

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
	// Order makes an order for an open request, from one number for each of Spaces.Action, as Field.Fit gives it.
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

// Fit gives the value that the game takes for one that a learner gave. A fraction is clipped to the field's range, as
// a Gaussian policy needs. It reports false for NaN, and for anything but one of a Whole field's own values.
func (f *Field) Fit(value float64) (fitted float64, ok bool) {
	if f.Whole {
		return value, f.Low <= value && value <= f.High && value == float64(int(value))
	}
	return min(max(value, f.Low), f.High), !math.IsNaN(value)
}

// Refuse is the error for a value that Fit does not take. Action says whose it is.
func (f *Field) Refuse(action string, value float64) error {
	kind := "number"
	if f.Whole {
		kind = "whole number"
	}
	return fmt.Errorf("%s has %s %v, but that must be a %s from %v to %v", action, f.Name, value, kind, f.Low, f.High)
}
