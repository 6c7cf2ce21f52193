package game

import "time"

// Match is one game in progress. It is not safe for concurrent use.
//
// The host seats every policy and then repeats, until Over: Open, Answer if a
// turn opened, Advance. Package episode is that loop.
type Match interface {
	// Seat says who plays a seat. It is called once for each, in seat order,
	// before the first Open.
	Seat(seat int, policy Policy)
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
	// BotOrder has one of Info.Bots decide an open KindOrder or KindAction request.
	// A bot's memory belongs to the match and the seat, and a bot may take over a
	// seat at any request. BotOrder panics on a name that is not one of Info.Bots.
	BotOrder(request Request, bot string) Order
	// Answer installs the decisions for all the open requests that the game
	// waits on, in the order of the requests. The match does not keep the slice.
	Answer([]Decision)
	// Advance runs at least one tick and at most limit. It stops early when the
	// next tick opens a turn, or the match is over.
	Advance(limit int)

	// Stop ends the match early, between an Advance and the next Open, or for
	// EndFault or with a Relayed seat at any time. The match may need more
	// ticks before it is Over.
	Stop(Ending)
	Over() bool

	// Clone copies the world, the recording and the bots' memory. The copy plays on exactly as the original
	// would, and shares nothing that changes, so it may go to another goroutine. Clone may be called between
	// ticks, or between Open and Answer: the copy then has the same requests open. It only reads the match.
	Clone() Match
	// Rollout is a cheaper Clone that leaves the recording behind and records nothing. It can be played to
	// the end, by any bots, and gives an Outcome. Ask, Results, Story, Replay and Events are not valid on it.
	Rollout() Match

	Record
	// Replay serialises a match that is over.
	Replay() []byte
	// Events serialises the events of a match that is over, as JSON lines.
	Events() []byte
}

// PlanReceiver is a Match that makes KindPlan requests.
type PlanReceiver interface {
	// DeliverPlan takes the outcome of a request, on the tick it was asked or a later one. The outcome of a failed
	// request has no Order, unless the host repeats the seat's last plan.
	DeliverPlan(Decision)
}

// PartTeller is a Match of a game with Info.Parts. Its Outcome is valid at any turn, and its measures are
// running totals, so that a part has a share of each.
type PartTeller interface {
	// Part is the index of the part that a seat's side is playing in the open turn.
	Part(seat int) int
}

// GuardRecorder is a Match whose replay says when the budget guard stopped the model calls.
type GuardRecorder interface {
	// Guard comes at most once, between Open and Answer.
	Guard(remaining time.Duration)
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
	// Parts holds, for each of Info.Parts, a score by seat, in the same range as Scores.
	Parts [][]float64
	// Roles holds each seat's role, in a game whose seats keep different ones throughout.
	Roles []string
	// Complete is false when a deadline, a fault or an empty lobby ended play.
	Complete bool
}

// PolicyKind says who makes a seat's decisions.
type PolicyKind uint8

// The kinds of policy.
const (
	Scripted PolicyKind = iota // a bot
	Prompted                   // a model that the host calls
	External                   // a player that decides for itself
	Relayed                    // a model that the seat's player calls, with the host's prompts
)

// String names the kind in logs.
func (k PolicyKind) String() string {
	return [...]string{"scripted", "prompted", "external", "relayed"}[k]
}

// HasPrompt reports whether a model decides, whoever calls it.
func (k PolicyKind) HasPrompt() bool { return k == Prompted || k == Relayed }

// Policy is what a match and its replay are told of who plays a seat. It never holds the prompt.
type Policy struct {
	Kind PolicyKind
	// Bot is one of Info.Bots, for a Scripted policy. It is empty for a seat
	// that never registered, which the fallback bot plays.
	Bot   string
	Label string
	// Absent marks a seat whose player had not connected when play began.
	Absent bool
}
