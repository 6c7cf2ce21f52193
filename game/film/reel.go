// Package film turns a replay into what the viewer draws.
//
// A game supplies a Reel, which walks its own simulation. Everything that
// depends on a rule is worked out there, so the browser only paints. The JSON
// forms of these types are mirrored in web/static/shell/types.js.
package film

import "cogarena/game"

// Spectator is the eye that sees everything, and the seat of a cue about nobody.
const Spectator = -1

// Studio is implemented by a protocol whose game can be watched.
type Studio interface {
	// Reel starts a new walk through one of the game's own replays.
	Reel(game.Replay) Reel
}

// Live is implemented by a match that can be watched while it is played.
type Live interface {
	// SoFar returns the recording up to the present tick. It stays valid, on any
	// goroutine, as the match goes on.
	SoFar() game.Replay
}

// Reel walks forward through an episode. No method shows anything of a tick
// that has not been stepped, which is what lets a host hold a live film back.
type Reel interface {
	Programme() Programme
	// Step runs one tick, and reports false when there is none left.
	Step() bool
	// Cues lists what happened in the last step.
	Cues() []Cue
	// Plot appends the present value of each of the programme's series, from 0 to 1.
	Plot(values []float64) []float64
	// Frame pictures the present for a Spectator, or with only what one seat knows.
	Frame(eye int) Frame
	// Told reports whether the protocol sends players their view of this tick.
	Told() bool
	// Verdict sums up a reel that has been stepped to its end.
	Verdict() Verdict
}

// Programme is what stays the same throughout an episode. Every seat may know all of it.
type Programme struct {
	Subtitle       string   `json:"subtitle"`
	TicksPerSecond float64  `json:"ticksPerSecond"`
	Seats          []Seat   `json:"seats"`
	Series         []Series `json:"series"`
	// Stage is the scenery, in the form that the game's renderer expects.
	Stage any `json:"stage"`
}

// Seat introduces a player.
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

// Frame is one tick as one eye sees it.
type Frame struct {
	// Tick is filled in by the Film.
	Tick  int    `json:"tick"`
	Clock string `json:"clock"`
	Phase string `json:"phase"`
	// Hurry is how many times faster than usual a dull stretch plays, if it does.
	Hurry int `json:"hurry,omitempty"`
	// Banner announces a turning point across the board.
	Banner *Verdict `json:"banner,omitempty"`
	// Scores stand to the left and the right of the clock.
	Scores [2]Score `json:"scores"`
	Cards  []Card   `json:"cards"` // by seat
	// Board is the moving part of the picture, in the form that the renderer expects.
	Board any `json:"board"`
}

// Score is one side of the scorebug.
type Score struct {
	Label  string  `json:"label"`
	Value  string  `json:"value"`
	Detail string  `json:"detail"`
	Colour string  `json:"colour"`
	Fill   float64 `json:"fill"` // from 0 to 1
}

// Card is a seat's present state. It is empty where the eye knows nothing of it.
type Card struct {
	Status string `json:"status,omitempty"`
	Meter  *Meter `json:"meter,omitempty"`
	// Out dims a seat that has no part in play just now.
	Out bool `json:"out,omitempty"`
	// Order is the standing order in one line, and Note the seat's reason for it.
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

// Verdict is a headline with one line below it.
type Verdict struct {
	Title  string `json:"title"`
	Detail string `json:"detail"`
}

// Cue is a line of the feed.
type Cue struct {
	// Tick is the first frame that shows it, and is filled in by the Film.
	Tick int    `json:"tick"`
	Tone Tone   `json:"tone"`
	Seat int    `json:"seat"`
	Text string `json:"text"`
	// Mark puts it on the timeline too.
	Mark bool `json:"mark,omitempty"`
	// Known has a bit for each seat that learns of it.
	Known uint `json:"known"`
}

// Everyone is the Known of a cue that is no secret.
const Everyone uint = 1<<16 - 1

// Only is the Known of a cue that one seat alone learns of.
func Only(seat int) uint { return 1 << seat }

// Tone picks a cue's symbol and colour.
type Tone string

// The tones.
const (
	Chapter  Tone = "chapter" // a new act
	Good     Tone = "good"
	Bad      Tone = "bad"
	Plain    Tone = "plain"
	Speech   Tone = "speech"
	Fallback Tone = "fallback" // a bot stood in for a model
)
