// Package recording has the parts that games share to keep a recording, to walk through it again, and to check
// a replay against its re-simulation. The file formats are each game's own.
//
// A recording's lists only grow, and their entries never change. A copy that clips each list (slices.Clip) can
// therefore be read or added to on another goroutine, while the original goes on.
package recording

import (
	"iter"
	"time"

	"cogarena/game"
)

// MaxDetail is the most runes that a recording keeps of a failure's Detail.
const MaxDetail = 200

// Failure is a game.Failure with the keys that replays give it. Each converts to the other.
type Failure struct {
	Attempt int        `json:"attempt"`
	Cause   game.Cause `json:"cause"`
	Detail  string     `json:"detail"`
}

// BasicCause maps a cause onto five: a timeout, a parse error, no credentials, the budget guard, and a transport
// error for anything else.
func BasicCause(cause game.Cause) game.Cause {
	switch cause {
	case game.CauseTimeout, game.CauseParse, game.CauseNoCredentials, game.CauseBudgetGuard:
		return cause
	}
	return game.CauseTransport
}

// LatencyMS is the latency that a replay records for a decision. It is 0 when a bot gave the order.
func LatencyMS(decision *game.Decision) int64 {
	if decision.Source != game.FromModel && decision.Source != game.FromPlayer {
		return 0
	}
	return decision.Latency.Milliseconds()
}

// Decision rebuilds the answer to a request from what a replay records of it.
func Decision(request game.Request, order game.Order, source string, latencyMS int64, failed []Failure) game.Decision {
	decision := game.Decision{
		Request: request, Order: order, Source: game.Source(source),
		Latency: time.Duration(latencyMS) * time.Millisecond,
	}
	for _, failure := range failed {
		decision.Failures = append(decision.Failures, game.Failure(failure))
	}
	return decision
}

// TakeDue returns the run of entries, from list[*next] on, that are due, and moves *next past them.
// It keeps no slice of its own, so the list may grow between calls.
func TakeDue[T any](list []T, next *int, due func(*T) bool) []T {
	first := *next
	for *next < len(list) && due(&list[*next]) {
		*next++
	}
	return list[first:*next]
}

// Lines serialises events as JSON lines.
func Lines[T any](events iter.Seq[T]) (lines []byte) {
	for event := range events {
		lines = append(game.AppendJSON(lines, event), '\n')
	}
	return lines
}
