// Package env puts Lantern in numbers. Hiders and seekers share one layout, in which what a role cannot know is 0.
package env

import (
	"cogarena/game"
	"cogarena/game/env"
	"cogarena/games/lantern"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// Game implements env.Game.
type Game struct{ lantern.Game }

// Spaces describes the arrays.
func (Game) Spaces(game.Config) env.Spaces {
	return env.Describe(new(observation).write,
		env.Choice("intent", sim.IntentNames[:]...),
		env.Count("target_x", sim.Width), env.Count("target_y", sim.Height),
		env.Choice("crate", append([]string{"nearest"}, sim.CrateNames[:]...)...),
		env.Choice("aim", sim.AimNames[:]...), env.Choice("pace", "walk", "crawl"))
}

// Attach returns a match's codec.
func (Game) Attach(match game.Match) env.Codec { return &codec{match: match.(*lantern.Match)} }

type codec struct {
	match *lantern.Match
	views view.Builder
}

// Observe gives zeros to a seat that is not asked, since a player in it would be shown nothing.
func (c *codec) Observe(seat int, into []byte) {
	var o observation
	switch w := c.match.World(); {
	case c.match.Over() || !w.Asks(seat):
		clear(into)
		return
	case w.Cogs[seat].Hider:
		o.fromHider(c.views.Hider(w, seat))
	default:
		o.fromSeeker(c.views.Seeker(w, seat))
	}
	o.write(env.RowIn(into))
}

// Order repairs an action as a reply is repaired.
func (c *codec) Order(seat int, action []float64) game.Order {
	w := c.match.World()
	return Unrepaired(action).Repaired(w.Cogs[seat].Hider, w.Cogs[seat].Pos, w.Crates())
}

// Unrepaired is an action as a player sends it to a server, which repairs it.
func Unrepaired(action []float64) sim.Order {
	return sim.Order{
		Intent: sim.Intent(action[0]), Target: sim.Point{X: int(action[1]), Y: int(action[2])},
		Crate: sim.CrateID(action[3]) - 1, Aim: sim.AimMode(action[4]), Crawl: action[5] == 1,
	}
}

// Observe is the codec's Observe, for a view that a server sent.
func Observe(text []byte, hider bool, into []byte) (err error) {
	var o observation
	if hider {
		err = readView(text, o.fromHider)
	} else {
		err = readView(text, o.fromSeeker)
	}
	o.write(env.RowIn(into))
	return err
}

func readView[View any](text []byte, use func(*View)) error {
	var v View
	err := game.DecodeJSON(text, &v)
	if err == nil {
		use(&v)
	}
	return err
}

// Earned is nothing: the score compares two halves, so all of it comes at the end.
func (*codec) Earned(int) float64 { return 0 }
