// Package wire is Tandem's protocol: the board in Sprite v1 for players and
// spectators, registration by chat, and turns as text for players that decide
// for themselves.
package wire

import (
	"sync"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/tandem"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/wire/board"
	"cogarena/games/tandem/wire/sprite"
)

// period is the time of one tick at normal speed.
const period = time.Second / sim.TicksPerSecond

// Protocol implements protocol.Protocol and protocol.PlaybackProvider.
type Protocol struct{}

var traits = protocol.Traits{
	PlatformName:       "tandem",
	Executable:         "tandem",
	Health:             "healthy",
	ReplayType:         "application/octet-stream",
	TokenNamesSeat:     true,
	StrictSpectators:   true,
	DialFor:            90 * time.Second,
	DialFailureIsFatal: true,
	Example: protocol.Example{
		Registration: `{"type":"register","scripted":null}`,
		Envelope:     "a binary frame, after the byte 0x81 and a little-endian 16-bit length",
		Answer:       `{"type":"decision","turn":N,"action":{...}}`,
	},

	Log: protocol.LogHints{
		Objective: "Carry the couch to the goal together, quickly and unharmed.",
		Panels: []protocol.Panel{
			{Title: "Progress", Kinds: []string{"doorway", "delivered", "wrecked"}},
			{Title: "Damage", Kinds: []string{"impact", "scrape"}},
			{Title: "Grip", Kinds: []string{"strain_warn", "drop", "regrip"}},
			{Title: "Decisions", Kinds: []string{"order"}},
		},
	},
	Tags:    []string{"cooperative", "physics", "no-communication", "llm"},
	Bundled: []protocol.Bundled{{ID: "baseline", Bot: tandem.Porter}},
}

// Game returns the game.
func (Protocol) Game() game.Game { return tandem.Game{} }

// Traits describes the protocol.
func (Protocol) Traits() *protocol.Traits { return &traits }

// greeter returns a socket's first frame, which ends with the given placements.
type greeter func(viewer int, placements sprite.Batch) []protocol.Frame

// newGreeter draws nothing until it is first called. All sockets then share the bulk of the bytes.
func newGreeter(course *sim.Course) greeter {
	opening := sync.OnceValue(func() []sprite.Batch { return board.Opening(course) })
	return func(viewer int, placements sprite.Batch) (frames []protocol.Frame) {
		for _, message := range opening() {
			frames = append(frames, protocol.Binary(message))
		}
		return append(frames, protocol.Binary(append(board.Sprites(viewer), placements...)))
	}
}
