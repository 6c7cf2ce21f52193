// Package wire is Collab Cooking's protocol, in which every seat acts for itself
// on each tick, and a model gives plans to the seats that have a prompt. In v1 the
// server calls the model, and in v2 the player does. Each seat speaks either.
package wire

import (
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
)

const (
	playerProtocol   = "collab-cooking.player.v1"
	playerProtocolV2 = "collab-cooking.player.v2"
	globalProtocol   = "collab-cooking.global.v1"
)

// versionParameter, in a player's URL, picks the version in which it is greeted.
const versionParameter = "protocol"

// Protocol implements protocol.Protocol.
type Protocol struct{}

var traits = protocol.Traits{
	PlatformName:    replay.PlatformName,
	Executable:      "collab-cooking",
	Health:          `{"ok":true}`,
	ReplayType:      "application/json",
	CloseOnBadToken: true,
	SharedSeats:     true,
	PlayersAct:      true,
	VersionSetting:  "player_protocol",
	PlayerQuery:     map[string]string{versionParameter: cooking.ProtocolV1},
	DialFor:         time.Minute,
	Example: protocol.Example{
		Registration: `{"type":"register","kind":"scripted"}`,
		Answer:       `{"type":"action","action_name":"move_north","request_id":"step-N"}`,
	},

	Log: protocol.LogHints{
		LabelKey:  "alias",
		Objective: "Serve as many dishes as the team can, each before its ticket expires.",
		Panels: []protocol.Panel{
			{Title: "Tickets", Kinds: []string{"order_arrive", "serve", "order_expire"}},
			{Title: "Carrying", Kinds: []string{"pickup", "deposit", "plate_up", "blocked"}},
			{Title: "Plans", Kinds: []string{"plan", "fallback"}},
		},
	},
	Tags: []string{"cooperative", "cooking", "gridworld", "llm"},
	Bundled: []protocol.Bundled{
		{
			ID:     "collab-prompt",
			Prompt: "Cook for the ticket that expires soonest. Take a station that nobody else has, and say which.",
		},
		{ID: "brigade", Bot: "brigade"},
		{ID: "passer", Bot: "passer"},
		{ID: "courier", Bot: "courier"},
	},
}

// Game returns the game.
func (Protocol) Game() game.Game { return cooking.Game{} }

// Traits describes the protocol.
func (Protocol) Traits() *protocol.Traits { return &traits }
