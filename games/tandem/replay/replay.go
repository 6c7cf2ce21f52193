package replay

import (
	"encoding/json"
	"slices"
	"sort"

	"cogarena/game"
	"cogarena/game/recording"
	"cogarena/games/tandem/view"
)

// Replay implements game.Replay.
type Replay struct {
	Recording
	// written is the file's own header, and nil in a recording's SoFar.
	written *header
	// results is nil in a file that has none.
	results         json.RawMessage
	repairs, inputs int
}

// Config is the recorded configuration.
func (r *Replay) Config() game.Config { return r.setup.NewConfig() }

// Recorded finds the order that a seat gave for a turn, with its failed attempts.
func (r *Replay) Recorded(request game.Request) (game.Decision, bool) {
	// A recording's lobby may have been longer than a new match's, so turns are counted from its first.
	first := slices.IndexFunc(r.entries, func(e Entry) bool {
		_, isOrder := e.Fact.(*view.Record)
		return isOrder
	})
	if first < 0 {
		return game.Decision{}, false
	}
	earliest := r.entries[first].Tick + (request.Turn-1)*r.setup.Rules.TurnTicks - 1
	from := sort.Search(len(r.entries), func(i int) bool { return r.entries[i].Tick >= earliest })
	var failures []recording.Failure
	for _, entry := range r.entries[from:] {
		switch fact := entry.Fact.(type) {
		case *Fallback:
			if fact.Turn == request.Turn && fact.Seat == request.Seat {
				failures = append(failures, fact.Failure)
			}
		case *view.Record:
			if fact.Turn == request.Turn && fact.Seat == request.Seat {
				return recording.Decision(request, fact.Order(), fact.Source, fact.LatencyMS, failures), true
			}
		}
	}
	return game.Decision{}, false
}
