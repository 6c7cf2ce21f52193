package gym

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/sketch"
)

// Call is a request from the other side of the C boundary. Its arrays travel beside it.
type Call struct {
	// Do is open, close, or one of the cases of Batch.do.
	Do      string  `json:"do"`
	Options Options `json:"options"` // open
	// Episodes and Seeds are for a reset.
	Episodes []int   `json:"envs"`
	Seeds    []int64 `json:"seeds"`
	Replies  []Reply `json:"replies"`  // step
	Rows     []int   `json:"rows"`     // views, prompts
	Strategy string  `json:"strategy"` // prompts
	Episode  int     `json:"env"`      // text, picture, replay, results
}

// Memory maps the caller's memory.
type Memory struct {
	// Arrays takes the batch's Sizes. The frame's observations are in the caller's Output.
	Arrays func(episodes, learners, observationBytes, actionFields int) (actions []float64, out Frame)
	// Output is where the caller wants a call's observations, states or picture.
	Output func(bytes int) []byte
}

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
func (s *Server) Serve(handle int64, call []byte, memory Memory) []byte {
	value, err := s.serve(handle, call, memory)
	if value == nil && err == nil {
		return nil
	}
	if err != nil {
		_, state := errors.AsType[stateError](err)
		return game.AppendJSON(nil, answer{Error: err.Error(), State: state})
	}
	return game.AppendJSON(nil, answer{Value: value})
}

func (s *Server) serve(handle int64, text []byte, memory Memory) (value any, err error) {
	defer contain(&err)
	if len(text) == 0 {
		return s.use(handle, &plainStep, memory)
	}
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
	return s.use(handle, &call, memory)
}

var plainStep = Call{Do: "step"}

func (s *Server) use(handle int64, call *Call, memory Memory) (any, error) {
	found, ok := s.batches.Load(handle)
	if !ok {
		return nil, stateError("the environment is closed")
	}
	batch := found.(*guarded)
	batch.Lock()
	defer batch.Unlock()
	return batch.do(call, memory)
}

// readCall names an argument of the wrong type as the caller knows it.
func readCall(text []byte) (Call, error) {
	var call Call
	err := json.Unmarshal(text, &call)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		wanted := "a 64-bit whole number"
		if wrong.Type.Kind() == reflect.String {
			wanted = "text"
		} else if wrong.Type.Kind() == reflect.Bool {
			wanted = "True or False"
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

func (b *Batch) do(call *Call, memory Memory) (any, error) {
	switch call.Do {
	case "step":
		actions, out := memory.Arrays(b.Sizes())
		err := b.Step(actions, call.Replies, out)
		if err != nil || !slices.Contains(out.Unreadable, true) {
			return nil, err
		}
		return b.rejections(), nil
	case "reset":
		_, out := memory.Arrays(b.Sizes())
		return nil, b.Reset(call.Episodes, call.Seeds, out)
	case "observe":
		_, out := memory.Arrays(b.Sizes())
		return nil, b.Observe(out)
	case "views":
		return b.views(call.Rows)
	case "prompts":
		return b.prompts(call.Rows, call.Strategy)
	case "states":
		return nil, b.States(memory.Output(len(b.slots) * b.state.ObservationBytes()))
	case "text", "picture":
		scene, err := b.scene(call.Episode)
		if err != nil {
			return nil, err
		}
		if call.Do == "text" {
			return scene.Text(), nil
		}
		scene.Pixels(memory.Output(sketch.Width * sketch.Height * sketch.Channels))
		return nil, nil
	}
	match, err := b.Record(call.Episode)
	if err != nil {
		return nil, err
	}
	if call.Do == "replay" {
		return match.Replay(), nil
	}
	return json.RawMessage(match.Results()), nil
}
