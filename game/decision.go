package game

import (
	"errors"
	"time"
)

// Kind says what a request asks for, and so who may decide it.
type Kind uint8

// The kinds of request.
const (
	// KindOrder is a turn's order, from a bot, a model or a remote player. The game waits.
	KindOrder Kind = iota
	// KindAction is a single tick's move, too frequent for a model. The game
	// waits. A hosted server leaves it to the seat's player, whatever its kind.
	KindAction
	// KindPlan is a model's standing advice to a seat that has a prompt. The game does not wait, except on tick 0.
	KindPlan
)

// String names the kind in logs.
func (k Kind) String() string { return [...]string{"order", "action", "plan"}[k] }

// Request is one thing that a match asks of one seat.
type Request struct {
	Seat int
	Kind Kind
	Turn int // as the game numbers its turns
	Tick int
}

// Order is a game's own value for what a seat decided. It marshals to the JSON
// that the game's protocol uses, and prints as one short line.
type Order interface {
	String() string
}

// Object is a JSON object taken from a reply. Its numbers are json.Number and
// its strings are valid UTF-8.
type Object = map[string]any

// Question is a frozen request. It may be used from any goroutine, also after
// the match has moved on, and shows nothing that is hidden from its seat.
type Question interface {
	// View is what the seat knows, as JSON.
	View() []byte
	// Rules is the game's own system prompt, stating the configured numbers.
	Rules() string
	// Prompt composes a model's request from rules (Rules, or the user's
	// replacement) and the seat's strategy, which may be empty. On a retry,
	// rejected says why the last attempt failed; on a first attempt it is empty.
	Prompt(rules, strategy, rejected string) Prompt
	// Read repairs an object into an order, or says why it cannot be used.
	Read(Object) (Order, error)
}

// StrictQuestion is a Question of a game with Info.StrictReplies.
type StrictQuestion interface {
	// StrictRules is Rules for a model whose replies are read strictly.
	StrictRules() string
	// ExtractStrictly returns the object in a reply, if the reply holds nothing else and Read has nothing to repair.
	ExtractStrictly(reply string) (Object, error)
}

// FormQuestion is a Question that a person can answer on a form, in a game whose page has no controls for it.
type FormQuestion interface {
	// Form gives the JSON Schema of an order, and a JSON list of the legal ones, which is empty if they are not listed.
	Form() (schema, legal []byte)
}

// Prompt is the text of one model request.
type Prompt struct {
	System string `json:"system"`
	User   string `json:"user"`
	// Stable counts the bytes at the start of User that a seat's next request will repeat, as it will repeat
	// System: the strategy, say, or a map. A provider's cache can serve that prefix for a tenth of the price.
	Stable int `json:"-"`
}

// NewPrompt makes a prompt whose user message is stable followed by changing. Neither system nor stable should
// hold anything that changes from turn to turn, and the less that they differ between seats and seeds, the more
// requests share them.
func NewPrompt(system, stable, changing string) Prompt {
	return Prompt{System: system, User: stable + changing, Stable: len(stable)}
}

// ErrIllegal is wrapped by Question.Read for a well-formed order that the seat may not give.
var ErrIllegal = errors.New("not a legal choice")

// ErrInvalid is wrapped by StrictQuestion.ExtractStrictly for a field that Read would have repaired.
var ErrInvalid = errors.New("not a valid value")

// Source says who made a decision.
type Source string

// The sources.
const (
	FromBot      Source = "scripted"
	FromModel    Source = "llm"
	FromPlayer   Source = "external"
	FromFallback Source = "fallback"
)

// Decision answers a request.
type Decision struct {
	Request
	// Order is nil for a failed plan, and for an action that nobody gave.
	Order  Order
	Source Source
	// Latency is how long the attempt that succeeded took, by the hosted clock.
	// Elsewhere it is zero: a view may show it, and must not depend on the wall clock.
	Latency time.Duration
	// Failures lists the attempts that came to nothing, oldest first.
	Failures []Failure
	// Calls counts the attempts that were really sent to a model, or to the player that calls one.
	Calls int
	// Due is the tick on which a plan is to reach the match. Replay.Recorded gives the one on which it did.
	Due int
}

// Failure is the public account of a failed attempt.
type Failure struct {
	// Attempt counts from 1. It is 0 when the seat could not be asked at all.
	Attempt int
	Cause   Cause
	// Detail is the host's own short sentence. It never quotes a reply or a provider.
	Detail string
}

// Cause classifies a failed attempt. A game maps these onto the closed set in its own formats.
type Cause string

// The causes.
const (
	CauseTimeout       Cause = "timeout"
	CauseParse         Cause = "parse_error"
	CauseIllegal       Cause = "illegal_choice"
	CauseInvalid       Cause = "invalid_field"
	CauseTokenLimit    Cause = "token_limit"
	CauseRefusal       Cause = "refusal"
	CauseTransport     Cause = "transport_error"
	CauseRateBudget    Cause = "rate_budget"
	CauseNoCredentials Cause = "no_credentials"
	CauseKeyRefused    Cause = "credentials_refused" // on an earlier attempt, so this one was not made
	CauseBudgetGuard   Cause = "budget_guard"
)
