// Package envs lists the games in their numeric form. It is apart from package games so that servers need not carry it.
package envs

import (
	"cogarena/game"
	"cogarena/game/env"
	cooking "cogarena/games/cooking/env"
	lantern "cogarena/games/lantern/env"
	tandem "cogarena/games/tandem/env"
)

// All returns every game.
func All() []env.Game { return []env.Game{lantern.Game{}, tandem.Game{}, cooking.Game{}} }

// Find returns the game of that name.
func Find(name string) (env.Game, error) {
	var names []string
	for _, g := range All() {
		if g.Info().Name == name {
			return g, nil
		}
		names = append(names, g.Info().Name)
	}
	return nil, game.Unknown("game", name, names)
}
