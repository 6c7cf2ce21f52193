package episode

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"cogarena/game"
)

// Tally counts the orders and plans that were asked of a seat's model or remote player.
type Tally struct {
	// Turns were asked; in Decided of them it gave a usable reply.
	Turns   int `json:"turns"`
	Decided int `json:"decided"`
	// Repeated counts the undecided turns in which no bot played, because the seat's last usable reply stood.
	Repeated int `json:"repeated,omitempty"`
	// Late counts the decided turns that would have missed the hosted deadlines.
	Late int `json:"late,omitempty"`
	// Untimed counts the turns that were asked on the flex tier. They are never late.
	Untimed int `json:"untimed,omitempty"`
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
	// Shortened counts the calls billed for so few input tokens that the server must have dropped part of the prompt.
	Shortened int `json:"shortened,omitempty"`
	// Cost is in dollars. Run leaves it to the caller, who knows the prices.
	Cost float64 `json:"cost,omitempty"`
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
	t.Repeated += other.Repeated
	t.Late += other.Late
	t.Untimed += other.Untimed
	t.Shortened += other.Shortened
	t.Cost += other.Cost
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

// Tally counts the entry's turn, which was asked of a model or a remote player.
func (e Entry) Tally() Tally {
	tally := Tally{Turns: 1, Decided: one(e.Source != game.FromFallback), Repeated: one(e.Repeated), Late: one(e.Late)}
	tally.Untimed = one(e.onFlex())
	for _, attempt := range e.Attempts {
		if attempt.Cause != "" {
			tally.blame(attempt.Cause, 1)
		}
		if attempt.Model != "" {
			tally.Add(Tally{Calls: 1, InputTokens: attempt.InputTokens, OutputTokens: attempt.OutputTokens})
			tally.LatencyMS += attempt.LatencyMS
		}
		if attempt.Cached {
			tally.Cached++
			tally.CachedInputTokens += attempt.InputTokens
			tally.CachedOutputTokens += attempt.OutputTokens
		}
		tally.Shortened += one(attempt.shortened())
	}
	return tally
}

func (e Entry) onFlex() bool {
	return slices.ContainsFunc(e.Attempts, func(attempt Attempt) bool { return attempt.Flex })
}

func one(counts bool) int {
	if counts {
		return 1
	}
	return 0
}

// account tallies and logs a settled query.
func (r *run) account(q *query) {
	entry := Entry{Source: q.Source, Repeated: q.repeated, Attempts: q.attempts}
	if r.spec.Log != nil {
		entry = r.entry(q)
	}
	entry.Late = q.Source != game.FromFallback && !entry.onFlex() && late(q.attempts, r.timing)
	r.tallies[q.Seat].Add(entry.Tally())
	if r.spec.Log != nil {
		r.spec.Log(entry)
	}
}

// late reports whether the last of the attempts would have been cut off by the hosted deadlines.
func late(attempts []Attempt, timing *game.Timing) (missed bool) {
	left := timing.Turn
	for index, attempt := range attempts {
		limit, took := min(timing.Attempts[index], left), time.Duration(attempt.LatencyMS)*time.Millisecond
		missed = took > limit || limit <= 0
		left -= min(took, limit)
	}
	return missed
}

// maxRunesPerToken is about twice what tokenizers reach on prose, and views in JSON pack worse than prose.
const maxRunesPerToken = 8

func (a *Attempt) shortened() bool {
	if a.Model == "" || a.Prompt == nil || a.InputTokens == 0 {
		return false
	}
	runes := utf8.RuneCountInString(a.Prompt.System) + utf8.RuneCountInString(a.Prompt.User)
	return runes > maxRunesPerToken*a.InputTokens
}
