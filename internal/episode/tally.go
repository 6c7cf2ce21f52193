package episode

import "cogarena/game"

// Tally counts the orders and plans that were asked of a seat's model or remote player.
type Tally struct {
	// Turns were asked; in Decided of them no bot had to stand in.
	Turns   int `json:"turns"`
	Decided int `json:"decided"`
	// Causes counts failed attempts.
	Causes map[game.Cause]int `json:"causes,omitempty"`

	// Calls went to a model; Cached of them were answered from a cache.
	Calls        int   `json:"calls"`
	Cached       int   `json:"cached"`
	InputTokens  int   `json:"input_tokens"`
	OutputTokens int   `json:"output_tokens"`
	LatencyMS    int64 `json:"latency_ms"` // summed over the calls
}

// Fallbacks is the number of turns that the seat's own decider lost.
func (t Tally) Fallbacks() int { return t.Turns - t.Decided }

// Add takes in another tally.
func (t *Tally) Add(other Tally) {
	t.Turns += other.Turns
	t.Decided += other.Decided
	t.Calls += other.Calls
	t.Cached += other.Cached
	t.InputTokens += other.InputTokens
	t.OutputTokens += other.OutputTokens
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
			tally.Cached++
		}
	}
	if r.Log != nil {
		r.Log(r.entry(q))
	}
}
