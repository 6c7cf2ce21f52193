package tandem

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sort"
	"time"

	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// Replay implements game.Replay.
type Replay struct {
	tape
	// results is nil in a file that has none.
	results         json.RawMessage
	repairs, inputs int
}

// Walk returns a walker that stands before the first tick.
func (r *Replay) Walk() *Walker { return newWalker(&r.tape) }

// Verify checks the course against the seed, every hash, each order's rounded
// figures against its exact ones, and the results.
func (r *Replay) Verify() (game.Record, error) {
	if !reflect.DeepEqual(r.course, sim.Generate(r.config.Seed)) {
		return nil, &game.Mismatch{What: fmt.Sprintf("the course is not that of seed %d", r.config.Seed)}
	}
	w := r.Walk()
	for !w.World.Done && w.Step() {
		if w.Mismatch != sim.None {
			return nil, &game.Mismatch{Tick: w.Mismatch, What: "the hash of the state"}
		}
		for _, entry := range w.Entries {
			if order, ok := entry.Fact.(*view.Record); ok && order.Shares != view.SharesOf(sim.OrderOf(order.Q)) {
				return nil, &game.Mismatch{Tick: entry.Tick, What: view.Aliases[order.Seat] + `'s order does not match its "q"`}
			}
		}
	}
	if what := r.checkEnding(w); what != "" {
		return nil, &game.Mismatch{Tick: w.World.Tick, What: what}
	}
	return &w.episode, nil
}

// checkEnding says what is wrong with the end of a walk, if anything.
func (r *Replay) checkEnding(w *Walker) string {
	switch {
	case w.World.Tick < r.LastTick():
		return "the recording goes on after the episode's end"
	case !w.Over():
		return "the recording stops before the episode's end"
	case r.results == nil:
		return "the recording has no results"
	}
	record := appendChat(nil, w.Standing())
	if bytes.Equal(record, slices.Concat([]byte(`{"k":"result","results":`), r.results, []byte("}"))) {
		return ""
	}
	var ours struct{ Results map[string]any }
	var theirs map[string]any
	if json.Unmarshal(record, &ours) != nil || json.Unmarshal(r.results, &theirs) != nil {
		return "the results are not an object"
	}
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(ours.Results)), slices.Sorted(maps.Keys(theirs))) {
		if !reflect.DeepEqual(ours.Results[key], theirs[key]) {
			return fmt.Sprintf("the results give %.40q as %.80s, but the play gives %.80s", key, game.AppendJSON(nil, theirs[key]), game.AppendJSON(nil, ours.Results[key]))
		}
	}
	return ""
}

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
