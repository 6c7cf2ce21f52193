// Package cooking is Collab Cooking: four cogs share a kitchen, each acting once
// a tick, while a model's plans arrive in the background.
package cooking

import (
	"fmt"

	"cogarena/game"
	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
)

const (
	// Brigade is the bot that carries out a prompt seat's plans.
	Brigade = "brigade"
	// MaxPrompt is the most runes in a strategy prompt.
	MaxPrompt = 1200

	// firstSeed is the first kitchen's; the others' count up from it.
	firstSeed = 20260825
)

// Game implements game.Game.
type Game struct{}

var info = game.Info{
	Name:             "cooking",
	Title:            "Collab Cooking",
	Summary:          "Four cogs share a kitchen and serve as many dishes as they can before the tickets expire.",
	Seats:            sim.Seats,
	Variants:         variants(),
	VariantsArePeers: true,
	Bots:             bots.Roster,
	Fallback:         Brigade,
	Review:           game.ReviewTraits{Champion: champion, Budget: reviewBudget, NoLuck: true},
	Drill:            game.DrillTraits{Trust: game.Trust{Correlation: 0.82, Saving: 0.1}},
	Showcase:         []string{"chef"},
	Starter:          starter,
	PromptCap:        MaxPrompt,
	OrderKeys:        []string{"station"},
	StrictReplies:    true,
	Measures:         replay.Measures,
}

func variants() (all []game.Variant) {
	const players = `"players":[{"name":"Cog One"},{"name":"Cog Two"},{"name":"Cog Three"},{"name":"Cog Four"}]`
	for i, kitchen := range sim.Kitchens {
		all = append(all, game.Variant{
			ID: kitchen.Name, Title: kitchen.Title, Summary: kitchen.Obstacle,
			Settings: fmt.Sprintf(`{"layout":%q,"seed":%d,%s}`, kitchen.Name, firstSeed+i, players),
		})
	}
	return append(all, game.Variant{
		ID: game.CertificationVariant, Title: "Certification",
		Summary: "The platform's smoke test: 480 quick ticks in the cramped room.",
		Settings: `{"layout":"cramped","seed":20260826,"max_steps":480,"step_seconds":0.02,` +
			`"plan_interval_steps":240,"player_connect_timeout_seconds":90,` + players + `}`,
	})
}

// Info describes the game.
func (Game) Info() *game.Info { return &info }

// NewConfig returns the default configuration.
func (Game) NewConfig() game.Config { return defaultConfig() }

// NewResults returns an empty results document.
func (Game) NewResults() any { return new(replay.Results) }
