package game

import (
	"cmp"
	"slices"
)

// This file has the settings that every game's configuration embeds. They are separate parts because each game's
// replay format fixes the order of its keys. The embedding field's own tag gives the game's bounds:
//
//	game.SeatTokens    `items:"4..4"`
//	game.ModelSettings `range:"64..128000"`

// SeatTokens is the "tokens" setting. Keep it out of any struct that a replay records.
type SeatTokens struct {
	Tokens []string `json:"tokens,omitempty" hosted:"true" help:"The secret with which each seat joins."`
}

// SeatNames is the "players" setting.
type SeatNames struct {
	Players []Player `json:"players,omitempty" hosted:"true" help:"Each seat's public name."`
}

// Player is an entry of a configuration's "players".
type Player struct {
	Name string `json:"name" help:"Public name of the seat's policy."`
}

// Players makes a configuration's "players" of the seats' names.
func Players(names []string) []Player {
	players := make([]Player, len(names))
	for seat, name := range names {
		players[seat].Name = name
	}
	return players
}

// NamesOr returns a name for each entry of defaults: the player's own, or the default if that is empty. If clean is
// not nil, the player's name goes through it first.
func (s SeatNames) NamesOr(defaults []string, clean func(string) string) []string {
	names := slices.Clone(defaults)
	for seat := range min(len(names), len(s.Players)) {
		name := s.Players[seat].Name
		if clean != nil {
			name = clean(name)
		}
		names[seat] = cmp.Or(name, names[seat])
	}
	return names
}

// ModelSettings say which model a server asks, and how long its replies may be.
type ModelSettings struct {
	Model           string `json:"model" hosted:"true" help:"The model that a server asks on the Anthropic route."`
	MaxOutputTokens int    `json:"maxOutputTokens" help:"The most tokens in a model's reply."`
}

// PromptSettings name a wording for the prompts that players write. A server at most passes them on.
// Keep them out of any struct that a replay records.
type PromptSettings struct {
	PromptVariant string `json:"promptVariant" oneof:"canonical,plain,numbered,questions,reordered,heldout-briefing,heldout-reference,mixed" hosted:"true" help:"A wording, for players that write their own prompts. The server's has only one."`
	PromptSeed    int64  `json:"promptSeed" range:"0.." hosted:"true" help:"Goes with promptVariant."`
}

// DefaultPrompts are the PromptSettings of a config that gives none.
var DefaultPrompts = PromptSettings{PromptVariant: "canonical"}

// NewTerms returns the terms that follow from the shared settings. The game adds its length, scores and timing.
func NewTerms(seed int64, names []string, tokens SeatTokens, model ModelSettings) Terms {
	return Terms{
		Seed: seed, Names: names, Tokens: slices.Clone(tokens.Tokens),
		Model: model.Model, MaxTokens: model.MaxOutputTokens,
	}
}
