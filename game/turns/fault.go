package turns

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// fault is a panic's value once it is known to be the fault of a game's rules.
type fault string

func (f fault) Error() string { return string(f) }

func faultf(format string, args ...any) fault { return fault(fmt.Sprintf(format, args...)) }

// blame, when deferred around one of the author's functions, gives a panic that function's name and line.
func blame(function string) {
	switch cause := recover().(type) {
	case nil:
	case fault:
		panic(cause)
	default:
		panic(faultf("the game's %s panicked%s: %v", function, panicSite(), cause))
	}
}

// panicSite finds the innermost line of a panicking stack that is neither in the standard library nor in a Context.
func panicSite() string {
	const ownFrames, depth = 3, 32
	callers := make([]uintptr, depth)
	stack := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = stack.Next()
		root, _, _ := strings.Cut(frame.Function, ".")
		switch root {
		case "runtime", "slices", "strings", "sort", "maps", "math/rand/v2", "cogarena/game/turns":
		default:
			return fmt.Sprintf(" at %s:%d", path.Base(frame.File), frame.Line)
		}
	}
	return ""
}

// attempt runs work, and returns as an error any fault of the rules that it meets.
func attempt(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case fault:
			err = cause
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}
