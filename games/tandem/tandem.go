// Package tandem is a co-operative game in which two carriers move one couch
// through a warehouse. They cannot talk: all that passes between them is the
// couch's motion and the strain that each feels at its own handle.
package tandem

import (
	"cogarena/game"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/sim"
)

// The names of the bots.
const (
	Porter = "porter"
	Mule   = "mule"
	Mover  = "mover"
)

// Game implements game.Game.
type Game struct{}

var info = game.Info{
	Name:    "tandem",
	Title:   "Tandem",
	Summary: "Two carriers take one couch through a warehouse, with no way to talk but the strain in their hands.",
	Seats:   sim.Seats,
	Variants: []game.Variant{
		{ID: "default", Title: "Full carry", Summary: "100 s to deliver the couch.", Settings: `{}`},
		{
			ID: "sprint", Title: "Sprint",
			Summary:  "60 s to deliver the couch.",
			Settings: `{"maxTicks":1440,"wallClockBudgetSeconds":420}`,
		},
		{
			ID: game.CertificationVariant, Title: "Certification",
			Summary: "The platform's smoke test: 37.5 s on a fixed course.",
			Settings: `{"seed":4417231,"maxTicks":900,"minBatchSpacingMs":0,` +
				`"wallClockBudgetSeconds":180,"lobbyJoinTimeoutTicks":1440}`,
		},
	},
	Bots: []game.Bot{
		{
			Name: Porter, Frozen: true,
			Summary: "Lines up on each doorway and gives way to a partner that agrees. " +
				"It stands in when a model fails.",
		},
		{Name: Mule, Frozen: true, Summary: "Pushes straight at the goal, walls or no walls."},
		{
			Name: Mover,
			Summary: "The champion. It tries orders out on its own copy of the physics, " +
				"and learns its partner's habits.",
		},
	},
	Fallback:         Porter,
	Review:           game.ReviewTraits{Champion: Mover, Budget: 1800, NoLuck: true},
	Drill:            game.DrillTraits{Trust: game.Trust{Correlation: 0.85, Saving: 1.3}},
	Showcase:         []string{Mover},
	Starter:          starter,
	PromptCap:        4000,
	OrderKeys:        []string{"drive", "effort", "yield", "twist", "brace", "note", "say"},
	Measures:         replay.Measures,
	PlaceholderSeeds: []int64{7998944},
}

// Info describes the game.
func (Game) Info() *game.Info { return &info }

// NewConfig returns the default configuration.
func (Game) NewConfig() game.Config { return defaultConfig() }

// NewResults returns an empty results document.
func (Game) NewResults() any { return new(replay.Results) }
