// Package protocol is the contract between a game's wire format and the server.
//
// The server owns sockets, tokens, the lobby, queues and the clock. A game's
// wire package owns the bytes: it is a state machine that the server calls, and
// it never blocks, starts a goroutine or reads the time.
package protocol

import (
	"encoding/json"
	"io"
	"time"

	"cogarena/game"
)

// Protocol is a game as the Coworld platform sees it.
type Protocol interface {
	Game() game.Game
	// Traits describes the protocol. Callers must not change it.
	Traits() *Traits
	// Host opens the lobby of a match that this game started from config, and
	// whose seats are still empty.
	Host(config game.Config, match game.Match, room Room) Session
	// Player returns the bundled player's side of one connection.
	Player(PlayerSettings) (Player, error)
}

// Frame is one websocket message. Its data must not change once it is handed over.
type Frame struct {
	Binary bool
	Data   []byte
}

// Text makes a frame of a message in JSON.
func Text(message any) Frame { return Frame{Data: game.AppendJSON(nil, message)} }

// Binary makes a binary frame.
func Binary(data []byte) Frame { return Frame{Binary: true, Data: data} }

// Decode reads a text frame's JSON into message, and reports whether it could.
func (f Frame) Decode(message any) bool { return !f.Binary && json.Unmarshal(f.Data, message) == nil }

// Traits are the ways in which the games' servers and players differ outside their frames.
type Traits struct {
	// PlatformName is the game's name on the platform: "collab_cooking".
	PlatformName string
	// Executable is the server's name under /bin; the player adds "-player".
	Executable string
	// Health is the body of /healthz.
	Health string
	// ReplayType is the replay's media type.
	ReplayType string

	// CloseOnBadToken accepts the socket and closes it with 1008, in place of a 403.
	CloseOnBadToken bool
	// SharedSeats lets one seat have several sockets, in place of a 409.
	SharedSeats bool
	// TokenNamesSeat lets a player leave out its slot.
	TokenNamesSeat bool
	// StrictSpectators refuses a spectator that offers a slot, a name or a seat's token.
	StrictSpectators bool
	// PlayersAct says that every seat decides for itself, whatever it registers as.
	PlayersAct bool
	// Example is shown to the author of a program that decides nothing.
	Example Example

	// VersionSetting is the config key that picks the version in which players are greeted, if there is a choice.
	VersionSetting string

	// PlayerQuery holds the parameters that the bundled player sets in its URL.
	PlayerQuery map[string]string
	// DialFor is how long the bundled player tries to connect.
	DialFor time.Duration
	// DialFailureIsFatal makes it exit 1, not 0, when it never gets through.
	DialFailureIsFatal bool

	// Tags classify the game on the platform, which wants at least three.
	Tags []string
	// Bundled are the policies that ship with the game. They fill the seats of
	// its certification episode in order, and repeat.
	Bundled []Bundled
	// Log says how the platform's page for an episode is to show its events.
	Log LogHints
}

// LogHints are the "log" of a manifest. All may be empty.
type LogHints struct {
	// LabelKey and TeamKey are the keys of an event that name its seat and that seat's team.
	LabelKey string `json:"agent_label_field,omitempty"`
	TeamKey  string `json:"team_field,omitempty"`
	// Objective says what winning means. Empty is the game's summary.
	Objective string  `json:"objective"`
	Panels    []Panel `json:"panels,omitempty"`
}

// Panel is a group of events, by their "kind".
type Panel struct {
	Title string   `json:"title"`
	Kinds []string `json:"kinds"`
}

// Example is what a player that decides for itself sends.
type Example struct {
	// Registration is a whole message, and Envelope the frame that carries it, in words, unless that is a text frame.
	Registration, Envelope string
	// Answer outlines its reply to an offer.
	Answer string
}

// Bundled is a policy for the bundled player: a bot, or else a public prompt.
type Bundled struct {
	ID          string
	Bot, Prompt string
}

// PlayerSettings configure the bundled player. All may be empty but Slot.
type PlayerSettings struct {
	Slot               int // -1 if its URL names none
	Prompt, Bot, Label string
	// Log takes what the player has to tell whoever runs it.
	Log io.Writer
}

// Player is the client's side of a protocol. BasePlayer supplies Connected.
type Player interface {
	// Connected returns the frames to send first.
	Connected() []Frame
	// Receive answers one frame, and says when the episode is over.
	Receive(Frame) (replies []Frame, done bool)
}

// PlaybackProvider is implemented by a Protocol whose /replay socket shows a playback.
// Without it, that socket gets the whole file as one message.
type PlaybackProvider interface {
	NewPlayback(game.Replay) Playback
}

// Playback plays one replay, and is shared by all who watch. Its methods are never called together.
type Playback interface {
	// Greet returns a new viewer's first frames.
	Greet() []Frame
	// Command takes a frame from any viewer.
	Command(Frame)
	// Next moves on by one Period, and returns the frames for every viewer.
	Next() []Frame
	Period() time.Duration
}
