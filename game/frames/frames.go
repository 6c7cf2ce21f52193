// Package frames turns a replay into what the viewer draws.
//
// A game supplies a Renderer, which steps its own simulation. Everything that
// depends on a rule is worked out there, so the browser only paints. The JSON
// forms of these types are mirrored in web/static/shell/types.js.
package frames

import (
	"io/fs"

	"cogarena/game"
)

// Spectator is the observer who sees everything, and the seat of an event about nobody.
const Spectator = -1

// Viewable is implemented by a protocol whose game can be watched.
type Viewable interface {
	// Renderer starts at the beginning of one of the game's own replays.
	Renderer(game.Replay) Renderer
	// PageFiles are the game's part of the page, which docs/viewer.md describes. They may be nil.
	PageFiles() fs.FS
}

// Live is implemented by a match that can be watched while it is played.
type Live interface {
	// SoFar returns the recording up to the present tick. It stays valid, on any
	// goroutine, as the match goes on.
	SoFar() game.Replay
}

// Renderer steps forward through an episode and describes it. No method shows anything
// of a tick that has not been stepped, so a host can delay a live episode by not stepping.
type Renderer interface {
	// Setup is for a Spectator, or for a seat with only what that seat may know.
	Setup(observer int) Setup
	// Step runs one tick, and reports false when there is none left.
	Step() bool
	// Events lists what happened in the last step, or before the first.
	Events() []Event
	// Plot appends the present value of each series. The page scales the graph to hold them all, and 0 to 1.
	Plot(values []float64) []float64
	// Frame describes the present to a Spectator, or to a seat with only what its view holds.
	Frame(observer int) Frame
	// SendsView reports whether the protocol sends players their view of this tick.
	SendsView() bool
	// Result sums up an episode that has been stepped to its end.
	Result() Headline
}

// Setup is what stays the same throughout an episode.
type Setup struct {
	Subtitle string `json:"subtitle"`
	// Scoring says in a sentence or two how the figures on the scoreboard make the score.
	Scoring string `json:"scoring,omitempty"`
	// TicksPerSecond is the speed of playback.
	TicksPerSecond float64 `json:"ticksPerSecond"`
	// Turns says that a tick is a turn, so the page counts them and shows no times.
	Turns bool `json:"turns,omitempty"`
	// ListsBoard has the page list each frame's Board as a table, beside the picture.
	ListsBoard bool `json:"listsBoard,omitempty"`
	// BySeat names the keys of a listed Board whose lists have an entry for each seat.
	BySeat []string `json:"bySeat,omitempty"`
	// SecretStart says that tick 0 already holds secrets, such as dealt cards.
	// Spectators of a live episode are then shown none of it until they may see tick 1.
	SecretStart bool `json:"-"`

	Seats  []Seat   `json:"seats"`
	Series []Series `json:"series"`
	// Layout is the fixed part of the board, in the form that the game's board.js expects.
	Layout any `json:"layout"`
}

// Seat is how the page shows a seat. Team-mates share a colour.
type Seat struct {
	Alias  string `json:"alias"`
	Colour string `json:"colour"`
	// Badge is one or two characters that tell the seat apart without its colour.
	Badge string `json:"badge"`
}

// Series is one line of the timeline's graph.
type Series struct {
	Label  string `json:"label"`
	Colour string `json:"colour"`
}

// Frame is one tick as one observer sees it.
type Frame struct {
	// Tick is filled in by the Playback.
	Tick  int    `json:"tick"`
	Clock string `json:"clock"`
	Phase string `json:"phase"`
	// SpeedUp is how many times faster than usual a dull stretch plays, if it does.
	SpeedUp int `json:"speedUp,omitempty"`
	// Banner announces a turning point across the board.
	Banner *Headline `json:"banner,omitempty"`
	// Scores are the few figures that stand beside the clock. A game of many rivals puts theirs on the cards.
	Scores []Score `json:"scores,omitempty"`
	Cards  []Card  `json:"cards"` // by seat
	// Board is the moving part of the picture, in the form that the game's board.js expects.
	Board any `json:"board"`
}

// Score is one figure of the scoreboard.
type Score struct {
	Label  string  `json:"label"`
	Value  string  `json:"value"`
	Detail string  `json:"detail"`
	Colour string  `json:"colour"`
	Fill   float64 `json:"fill"` // from 0 to 1
}

// Card is a seat's present state. It is empty where the observer knows nothing of it.
type Card struct {
	Status string `json:"status,omitempty"`
	Meter  *Meter `json:"meter,omitempty"`
	// Score is the seat's own, if it has one.
	Score string `json:"score,omitempty"`
	// Acting marks a seat whose decision the game is waiting for.
	Acting bool `json:"acting,omitempty"`
	// Out dims a seat that has no part in play just now.
	Out bool `json:"out,omitempty"`
	// Order is the latest order in one line, and Note the seat's reason for it.
	Order string `json:"order,omitempty"`
	Note  string `json:"note,omitempty"`
	// Say is shown in a speech bubble for as long as it is set.
	Say string `json:"say,omitempty"`
}

// Meter is a labelled bar.
type Meter struct {
	Label string  `json:"label"`
	Fill  float64 `json:"fill"` // from 0 to 1
}

// Headline is a title with one line below it.
type Headline struct {
	Title  string `json:"title"`
	Detail string `json:"detail"`
	// NoScore marks the result of an episode that a fault cut short.
	NoScore bool `json:"noScore,omitempty"`
}

// Event is a line of the feed.
type Event struct {
	// Tick is the first frame that shows it, and is filled in by the Playback.
	Tick int    `json:"tick"`
	Tone Tone   `json:"tone"`
	Seat int    `json:"seat"`
	Text string `json:"text"`
	// SeatText replaces Text for the seats, if they learn less than spectators do.
	// An event with no Text is for its seats alone.
	SeatText string `json:"seatText,omitempty"`
	// Mark puts it on the timeline too.
	Mark bool `json:"mark,omitempty"`
	// Known is the seats that learn of it. It is sent as text, since JavaScript's numbers have only 53 bits.
	Known Audience `json:"known,string"`
}

// Audience is a set of up to 64 seats, with a bit for each. Spectators are always in it.
type Audience uint64

// Everyone is the audience of an event that is no secret.
const Everyone = ^Audience(0)

// Only is the audience of one seat.
func Only(seat int) Audience { return 1 << seat }

// Has reports whether a seat, or the Spectator, is in the audience.
func (a Audience) Has(observer int) bool { return observer == Spectator || a&Only(observer) != 0 }

// Tone picks an event's symbol and colour.
type Tone string

// The tones.
const (
	Heading  Tone = "heading" // a new phase of play
	Good     Tone = "good"
	Bad      Tone = "bad"
	Plain    Tone = "plain"
	Speech   Tone = "speech"
	Fallback Tone = "fallback" // a bot stood in for a model
)
