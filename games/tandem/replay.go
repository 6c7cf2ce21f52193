package tandem

import (
	"encoding/json"
	"slices"
	"sort"
	"time"

	"cogarena/game"
	"cogarena/games/tandem/view"
)

// Replay implements game.Replay.
type Replay struct {
	tape
	// written is the file's own header, and nil in a match's SoFar.
	written *header
	// results is nil in a file that has none.
	results         json.RawMessage
	repairs, inputs int
}

// Walk returns a walker that stands before the first tick.
func (r *Replay) Walk() *Walker { return newWalker(&r.tape) }

// Recorded finds the order that a seat gave for a turn, with its failed attempts.
func (r *Replay) Recorded(request game.Request) (game.Decision, bool) {
	// A recording's lobby may have been longer than a new match's, so turns are counted from its first.
	first := slices.IndexFunc(r.entries, func(e Entry) bool { _, isOrder := e.Fact.(*view.Record); return isOrder })
	if first < 0 {
		return game.Decision{}, false
	}
	earliest := r.entries[first].Tick + (request.Turn-1)*r.config.TurnTicks - 1
	decision := game.Decision{Request: request}
	for _, entry := range r.entries[sort.Search(len(r.entries), func(i int) bool { return r.entries[i].Tick >= earliest }):] {
		switch fact := entry.Fact.(type) {
		case *Fallback:
			if fact.Turn == request.Turn && fact.Seat == request.Seat {
				decision.Failures = append(decision.Failures, game.Failure{Attempt: fact.Attempt, Cause: game.Cause(fact.Cause), Detail: fact.Detail})
			}
		case *view.Record:
			if fact.Turn == request.Turn && fact.Seat == request.Seat {
				decision.Order, decision.Source = fact.Order(), game.Source(fact.Source)
				decision.Latency = time.Duration(fact.LatencyMS) * time.Millisecond
				return decision, true
			}
		}
	}
	return game.Decision{}, false
}
