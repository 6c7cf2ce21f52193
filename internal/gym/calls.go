package gym

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"

	"cogarena/game"
	"cogarena/game/protocol"
)

// Call is a request from the other side of the C boundary. Its arrays travel beside it.
type Call struct {
	// Do is one of open, reset, step, view, prompt, replay, results and close.
	Do      string  `json:"do"`
	Options Options `json:"options"` // open
	// Seed is for a reset. Without one, the episodes that follow begin.
	Seed     *int64         `json:"seed"`
	Replies  map[int]string `json:"replies"`  // step
	Learner  int            `json:"learner"`  // view, prompt
	Strategy string         `json:"strategy"` // prompt
}

// Arrays maps the caller's memory, given the batch's Sizes.
type Arrays func(episodes, learners, observationBytes, actionFields int) (actions []float64, out Frame)

type answer struct {
	Value any    `json:"value,omitempty"`
	Error string `json:"error,omitempty"`
	// State marks an error in the timing of a call, and not in its arguments.
	State bool `json:"state,omitempty"`
}

// guarded is a batch that several of the caller's threads may use.
type guarded struct {
	sync.Mutex
	*Batch
}

// Server answers calls about batches of its games. It is safe for concurrent use.
type Server struct {
	Games protocol.Games
	// batches holds the open batches by handle. A handle is never used twice, so a stale one is only an error.
	batches    sync.Map
	lastHandle atomic.Int64
}

// Serve carries out a Call in JSON, or a plain step if there is none, and never panics.
// It returns a JSON object with a "value" or an "error", or nil for neither.
func (s *Server) Serve(handle int64, call []byte, arrays Arrays) []byte {
	value, err := s.serve(handle, call, arrays)
	if value == nil && err == nil {
		return nil
	}
	if err != nil {
		_, state := errors.AsType[stateError](err)
		return game.AppendJSON(nil, answer{Error: err.Error(), State: state})
	}
	return game.AppendJSON(nil, answer{Value: value})
}

func (s *Server) serve(handle int64, text []byte, arrays Arrays) (value any, err error) {
	defer contain(&err)
	call, err := readCall(text)
	if err != nil {
		return nil, err
	}
	switch call.Do {
	case "open":
		return s.open(call.Options)
	case "close":
		s.batches.Delete(handle)
		return nil, nil
	}
	found, ok := s.batches.Load(handle)
	if !ok {
		return nil, stateError("the environment is closed")
	}
	batch := found.(*guarded)
	batch.Lock()
	defer batch.Unlock()
	return batch.do(&call, arrays)
}

// readCall names an argument of the wrong type as the caller knows it.
func readCall(text []byte) (Call, error) {
	call := Call{Do: "step"}
	if len(text) == 0 {
		return call, nil
	}
	err := json.Unmarshal(text, &call)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		wanted := "a 64-bit whole number"
		if wrong.Type.Kind() == reflect.String {
			wanted = "text"
		}
		name := strings.TrimPrefix(wrong.Field, "options.")
		return call, fmt.Errorf("%s takes %s, not this %.60s", name, wanted, wrong.Value)
	}
	if err != nil {
		return call, fmt.Errorf("reading the arguments: %w", err)
	}
	return call, nil
}

func (s *Server) open(options Options) (any, error) {
	batch, err := New(s.Games, options)
	if err != nil {
		return nil, err
	}
	handle := s.lastHandle.Add(1)
	s.batches.Store(handle, &guarded{Batch: batch})
	return struct {
		Handle int64 `json:"handle"`
		Description
	}{handle, batch.Describe()}, nil
}

func (b *Batch) do(call *Call, arrays Arrays) (any, error) {
	switch call.Do {
	case "step":
		actions, out := arrays(b.Sizes())
		return nil, b.Step(actions, call.Replies, out)
	case "reset":
		_, out := arrays(b.Sizes())
		if call.Seed == nil {
			return nil, b.Next(out)
		}
		return nil, b.Reset(*call.Seed, out)
	case "view":
		return b.view(call.Learner)
	case "prompt":
		return b.prompt(call.Learner, call.Strategy)
	}
	match, err := b.Record()
	if err != nil {
		return nil, err
	}
	if call.Do == "replay" {
		return match.Replay(), nil
	}
	return json.RawMessage(match.Results()), nil
}
