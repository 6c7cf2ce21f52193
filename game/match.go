package game

import "time"

// Match is one game in progress. It is not safe for concurrent use.
//
// The host seats every entrant and then repeats, until Over: Open, Answer if a
// turn opened, Advance.
type Match interface {
	// Seat says who plays a seat. It is called once for each, in seat order,
	// before the first Open.
	Seat(seat int, entrant Entrant)
	// Alias is what the game calls a seat.
	Alias(seat int) string
	// Tick is the number of ticks that have run.
	Tick() int

	// Open begins the coming tick and lists what it asks for, by kind and then
	// by seat. A turn may open with nobody to ask. The slice is valid until the
	// next Open.
	Open() (requests []Request, turn bool)
	// Ask freezes an open KindOrder or KindPlan request for a decider that works
	// in text. A plan request that is never asked lapses, and counts as no turn.
	Ask(Request) Question
	// Script has one of Info.Bots decide an open KindOrder or KindAction request.
	// A bot's memory belongs to the match and the seat.
	Script(request Request, bot string) Order
	// Guard records that model calls stop from this turn on. It comes at most
	// once, between Open and Answer.
	Guard(remaining time.Duration)
	// Answer installs the decisions for all the open requests that the game
	// waits on, in the order of the requests. The match does not keep the slice.
	Answer([]Decision)
	// Land delivers the outcome of a KindPlan request, on the tick it was asked
	// or a later one. A failed plan has no Order.
	Land(Decision)
	// Advance runs at least one tick and at most limit. It stops early when the
	// next tick opens a turn, or the match is over.
	Advance(limit int)

	// Stop ends the match early, between an Advance and the next Open, or for
	// EndFault at any time. The match may need more ticks before it is Over.
	Stop(Ending)
	Over() bool

	Record
	// Replay serialises a match that is over.
	Replay() []byte
	// Events serialises the events of a match that is over, as JSON lines.
	Events() []byte
}

// Record is what can be said of a finished episode, played or replayed.
type Record interface {
	Outcome() Outcome
	// Results is the game's results document.
	Results() []byte
	// Story tells the episode in a few lines of plain text.
	Story() []string
}

// Ending is a host's reason to stop a match.
type Ending uint8

// The endings.
const (
	EndDeadline Ending = iota + 1 // out of wall-clock time, or told to shut down
	EndFault                      // the host failed
)

// Outcome is the part of the results that every game shares.
type Outcome struct {
	Scores []float64 // by seat
	// Measures holds, for each of Info.Measures, a value by seat.
	Measures [][]float64
	// Roles holds each seat's role, in a game whose seats keep different ones throughout.
	Roles []string
	// Complete is false when a deadline, a fault or an empty lobby ended play.
	Complete bool
}

// EntrantKind says who makes a seat's decisions.
type EntrantKind uint8

// The kinds of entrant.
const (
	Scripted EntrantKind = iota // a bot
	Prompted                    // a model that the host calls
	External                    // a player that decides for itself
)

// String names the kind in logs.
func (k EntrantKind) String() string { return [...]string{"scripted", "prompted", "external"}[k] }

// Entrant is the public face of a seat's policy. It never holds the prompt.
type Entrant struct {
	Kind EntrantKind
	// Bot is one of Info.Bots, for a Scripted entrant. It is empty for a seat
	// that never registered, which the fallback bot plays.
	Bot   string
	Label string
	// Absent marks a seat whose player had not connected when play began.
	Absent bool
}
