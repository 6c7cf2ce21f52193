package episode

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unique"

	"cogarena/game"
	"cogarena/model"
)

// logFormat versions the entries of a decision log.
const logFormat = 1

// Entry is one decision in the private log. It holds prompts and raw replies,
// so it belongs in no public artifact.
type Entry struct {
	Format int         `json:"format"`
	Seat   int         `json:"seat"`
	Alias  string      `json:"alias"`
	Policy string      `json:"policy"`
	Kind   string      `json:"kind"`
	Turn   int         `json:"turn"`
	Tick   int         `json:"tick"`
	Source game.Source `json:"source"`
	// Repeated marks a fallback that is the seat's last usable reply, not a bot's order.
	Repeated bool `json:"repeated,omitempty"`
	// Late marks a decision that would have missed the hosted deadlines.
	Late bool `json:"late,omitempty"`
	// Order is the order after repair, and null for a failed plan. Summary is the same in words.
	Order    json.RawMessage `json:"order"`
	Summary  string          `json:"summary"`
	View     json.RawMessage `json:"view"`
	Attempts []Attempt       `json:"attempts,omitempty"`
}

// Attempt is one try at a decision, by a model or a remote player.
type Attempt struct {
	// Number counts from 1. It is 0 when the seat could not be asked at all.
	Number int `json:"attempt"`
	// Model is set if the host called one, and Prompt also if it had the seat's player do so.
	Model  string       `json:"model,omitempty"`
	Prompt *game.Prompt `json:"prompt,omitempty"`
	Reply  string       `json:"reply"`
	Stop   model.Stop   `json:"stop,omitempty"`
	// Cause and Detail are empty for the attempt that gave the order.
	Cause  game.Cause `json:"cause,omitempty"`
	Detail string     `json:"detail,omitempty"`

	LatencyMS    int64  `json:"latency_ms"`
	InputTokens  int    `json:"input_tokens"`
	OutputTokens int    `json:"output_tokens"`
	CallID       string `json:"call_id,omitempty"`
	Cached       bool   `json:"cached,omitempty"`
	// Of the input tokens, those that the provider read from and wrote to its own cache.
	CacheReadTokens  int `json:"cache_read_tokens,omitempty"`
	CacheWriteTokens int `json:"cache_write_tokens,omitempty"`
	// Flex marks a call on the flex tier, whose latency says nothing of the model's speed.
	Flex bool `json:"flex,omitempty"`
	// Call is the exchange with the model's provider, or a player's own account of one.
	Call *model.Call `json:"call,omitempty"`

	unsent bool   // time ran out before the player could be asked
	public string // what a replay may say of the failure
	final  bool   // a retry cannot help
	outage bool   // the call failed for a reason that may pass
	timed  bool   // LatencyMS is the provider's own
}

func (r *run) entry(q *query) Entry {
	entry := Entry{
		Format: logFormat,
		Seat:   q.Seat, Alias: r.match.Alias(q.Seat), Policy: r.seats[q.Seat].Label,
		Kind: q.Kind.String(), Turn: q.Turn, Tick: q.Tick, Source: q.Source, Repeated: q.repeated,
		View: q.question.View(), Attempts: q.attempts,
	}
	if r.follows(q.Request) && r.seats[q.Seat].followsUntil != WholeReplay {
		entry.Policy = RecordedPolicy
	}
	entry.Order, _ = json.Marshal(q.Order)
	if q.Order != nil {
		entry.Summary = q.Order.String()
	}
	for _, attempt := range q.attempts {
		if attempt.Prompt != nil {
			// Hundreds of entries repeat one system prompt.
			attempt.Prompt.System = unique.Make(attempt.Prompt.System).Value()
		}
	}
	return entry
}

// EncodeLog writes a decision log as JSON lines.
func EncodeLog(log []Entry) []byte { return jsonLines(log) }

// LogTo returns a Spec.Log that writes each entry as EncodeLog does. The writer must keep its own errors.
func LogTo(w io.Writer) func(Entry) {
	return func(entry Entry) { _, _ = w.Write(EncodeLog([]Entry{entry})) }
}

// DecodeLog reads what EncodeLog wrote.
func DecodeLog(r io.Reader) (log []Entry, err error) {
	err = ScanLog(r, func(entry Entry) { log = append(log, entry) })
	return log, err
}

// ScanLog reads a decision log an entry at a time.
func ScanLog(r io.Reader, visit func(Entry)) error {
	decoder := json.NewDecoder(r)
	for number := 1; ; number++ {
		var entry Entry
		err := decoder.Decode(&entry)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("decision %d of the log is damaged: %w", number, err)
		case entry.Format != logFormat:
			return fmt.Errorf("decision %d of the log has format %d, and this version reads format %d",
				number, entry.Format, logFormat)
		}
		visit(entry)
	}
}

func jsonLines[T any](records []T) []byte {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, record := range records {
		if err := encoder.Encode(record); err != nil {
			panic(fmt.Sprintf("a game produced JSON that is not valid: %v", err))
		}
	}
	return lines.Bytes()
}
