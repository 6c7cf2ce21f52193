// Package wire is Lantern's player protocol: version 1, in which the server
// calls the model, and versions 2 and 3, in which a player decides for itself.
package wire

import (
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/lantern"
)

const (
	version1 = "lantern.player.v1"
	version2 = "lantern.player.v2"
	version3 = "lantern.player.v3"
)

// Protocol implements protocol.Protocol.
type Protocol struct{}

var traits = protocol.Traits{
	PlatformName: "lantern",
	Executable:   "lantern",
	Health:       `{"ok": true}`,
	ReplayType:   "application/json",
	DialFor:      6 * time.Second,
	Example: protocol.Example{
		Registration: `{"type":"register","kind":"external"}`,
		Answer:       `{"type":"action","protocol":"` + version3 + `","decision_id":ID,"order":{...}}`,
	},

	Tags:    []string{"hide-and-seek", "teams", "hidden-information", "llm"},
	Bundled: []protocol.Bundled{{ID: "baseline", Bot: lantern.Warden}},
	Log: protocol.LogHints{
		TeamKey:   "team",
		Objective: "Stay hidden for a greater share of the hunt than the other team does.",
		Panels: []protocol.Panel{
			{Title: "The hunt", Kinds: []string{"spot", "found"}},
			{Title: "Crates", Kinds: []string{"crate_push", "crate_lock", "crate_pry", "crate_break"}},
			{Title: "Sounds", Kinds: []string{"step", "push", "break"}},
			{Title: "Decisions", Kinds: []string{"order", "fallback", "budget_guard"}},
		},
	},
}

// Game returns the game.
func (Protocol) Game() game.Game { return lantern.Game{} }

// Traits describes the protocol.
func (Protocol) Traits() *protocol.Traits { return &traits }
