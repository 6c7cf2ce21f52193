// Package usage marks the errors that come from what the user asked for, on
// which a command exits with status 2.
package usage

import (
	"errors"
	"fmt"
)

type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// Wrap marks an error, unless it is nil.
func Wrap(err error) error {
	if err == nil {
		return nil
	}
	return mistake{err}
}

// Errorf formats a marked error.
func Errorf(format string, args ...any) error { return Wrap(fmt.Errorf(format, args...)) }

// Is reports whether err, or an error that it wraps, is marked.
func Is(err error) bool { return errors.As(err, new(mistake)) }
