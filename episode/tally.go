package episode

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cogarena/game"
)

// Tally counts the orders and plans that were asked of a seat's model or remote player.
type Tally struct {
	// Turns were asked; in Decided of them no bot had to stand in.
	Turns   int `json:"turns"`
	Decided int `json:"decided"`
	// Causes counts failed attempts.
	Causes map[game.Cause]int `json:"causes,omitempty"`

	// Calls went to a model; Cached of them were answered from a cache.
	Calls        int `json:"calls"`
	Cached       int `json:"cached"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// Of those tokens, the ones in cached replies.
	CachedInputTokens  int   `json:"cached_input_tokens"`
	CachedOutputTokens int   `json:"cached_output_tokens"`
	LatencyMS          int64 `json:"latency_ms"` // summed over the calls
}

// Fallbacks is the number of turns that the seat's own decider lost.
func (t Tally) Fallbacks() int { return t.Turns - t.Decided }

// CausesInWords lists the failed attempts, as in "3 parse_error, 1 timeout".
func (t Tally) CausesInWords() string {
	var counts []string
	for _, cause := range slices.Sorted(maps.Keys(t.Causes)) {
		counts = append(counts, fmt.Sprintf("%d %s", t.Causes[cause], cause))
	}
	return strings.Join(counts, ", ")
}

// Add takes in another tally.
func (t *Tally) Add(other Tally) {
	t.Turns += other.Turns
	t.Decided += other.Decided
	t.Calls += other.Calls
	t.Cached += other.Cached
	t.InputTokens += other.InputTokens
	t.OutputTokens += other.OutputTokens
	t.CachedInputTokens += other.CachedInputTokens
	t.CachedOutputTokens += other.CachedOutputTokens
	t.LatencyMS += other.LatencyMS
	for cause, count := range other.Causes {
		t.blame(cause, count)
	}
}

func (t *Tally) blame(cause game.Cause, count int) {
	if t.Causes == nil {
		t.Causes = map[game.Cause]int{}
	}
	t.Causes[cause] += count
}

// account tallies and logs a settled inquiry.
func (r *run) account(q *inquiry) {
	tally := &r.tallies[q.Seat]
	tally.Turns++
	if q.Source != game.FromFallback {
		tally.Decided++
	}
	for _, attempt := range q.attempts {
		if attempt.Cause != "" {
			tally.blame(attempt.Cause, 1)
		}
		if attempt.Model != "" {
			tally.Add(Tally{Calls: 1, InputTokens: attempt.InputTokens, OutputTokens: attempt.OutputTokens, LatencyMS: attempt.LatencyMS})
		}
		if attempt.Cached {
			tally.Add(Tally{Cached: 1, CachedInputTokens: attempt.InputTokens, CachedOutputTokens: attempt.OutputTokens})
		}
	}
	if r.Log != nil {
		r.Log(r.entry(q))
	}
}
