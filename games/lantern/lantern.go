// Package lantern is hide and seek in the dark: three against three, with the
// sides swapped at half time and one order a seat every five seconds.
package lantern

import (
	"cogarena/game"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/sim"
)

// The names of the bots.
const (
	Warden = "warden"
	Moth   = "moth"
	Shade  = "shade"
	Rival  = "rival"
)

// Game implements game.Game.
type Game struct{}

var info = game.Info{
	Name:    "lantern",
	Title:   "Lantern",
	Summary: "Three-a-side hide and seek in the dark, with crates to build with and sides swapped at half time.",
	Seats:   sim.Seats,
	Teams:   sim.Teams[:],
	Review:  game.ReviewTraits{Champion: Shade, Budget: 20_000},
	Parts:   []string{"hide", "seek"},
	Variants: []game.Variant{
		{
			ID: "default", Title: "Full match",
			Summary:  "Each half has 30 s to build and 75 s to hunt.",
			Settings: `{}`,
		},
		{
			ID: "sprint", Title: "Sprint", Summary: "Each half has 20 s to build and 45 s to hunt.",
			Settings: `{"prepTicks":480,"huntTicks":1080,"wallClockBudgetSeconds":400}`,
		},
		{
			ID: game.CertificationVariant, Title: "Certification",
			Summary: "The platform's smoke test: 10 s to build and 20 s to hunt.",
			Settings: `{"seed":42,"prepTicks":240,"huntTicks":480,` +
				`"wallClockBudgetSeconds":180,"playerConnectTimeoutSeconds":60}`,
		},
	},
	Bots: []game.Bot{
		{
			Name: Warden, Frozen: true,
			Summary: "Shuts itself in a nook and patrols a fixed lane. It stands in when a model fails.",
		},
		{Name: Moth, Frozen: true, Summary: "Crawls to the far corner and seeks at random."},
		{
			Name:    Shade,
			Summary: "The champion: hides in blind corners, and hunts as a team from the odds of where each hider is.",
		},
		{Name: Rival, Summary: "Draws its hiding places, routes and skill from the seed, from clumsy to nearly shade."},
	},
	Fallback: Warden,
	Company:  Rival,
	Drill: game.DrillTraits{
		Trust: game.Trust{Correlation: 0.86, Saving: 5.9},
		Parts: map[string]game.Trust{
			"hide": {Correlation: 0.89, Saving: 10.6}, "seek": {Correlation: 0.84, Saving: 3.6},
		},
	},
	Showcase:  []string{Shade, Warden},
	Starter:   starter,
	PromptCap: 4000,
	OrderKeys: []string{"intent", "target", "crate", "aim", "crawl"},
	Measures:  replay.Measures,
}

// Info describes the game.
func (Game) Info() *game.Info { return &info }

// NewConfig returns the default configuration.
func (Game) NewConfig() game.Config { return defaultConfig() }

// NewResults returns an empty results document.
func (Game) NewResults() any { return new(replay.Results) }
