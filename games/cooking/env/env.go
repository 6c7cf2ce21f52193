// Package env puts Collab Cooking in numbers: the tokens, and an action's index.
package env

import (
	"cogarena/game"
	"cogarena/game/env"
	"cogarena/games/cooking"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Game implements env.Game.
type Game struct{ cooking.Game }

// Spaces describes the arrays. The legend is what a player is sent.
func (Game) Spaces(config game.Config) env.Spaces {
	return SpacesOf(view.NewLegend(config.(*cooking.Config).TicketSlots()))
}

// SpacesOf describes the arrays of a match that has this legend.
func SpacesOf(legend *view.Legend) env.Spaces {
	return env.Spaces{
		Shape:  []int{view.MaxTokens, len(view.Token{})},
		Legend: legend,
		Action: []env.Field{env.Choice("move", sim.ActionNames[:]...)},
	}
}

// Attach returns a match's codec.
func (Game) Attach(match game.Match) env.Codec {
	world := match.(*cooking.Match).World()
	return &codec{world, view.NewObserver(world)}
}

type codec struct {
	world    *sim.World
	observer *view.Observer
}

func (c *codec) Observe(seat int, into []byte) { c.observer.Observe(seat, view.Blank(into)) }

func (*codec) Order(_ int, action []float64) game.Order { return sim.Action(action[0]) }

func (c *codec) Earned(seat int) float64 { return c.world.Score(seat) }
