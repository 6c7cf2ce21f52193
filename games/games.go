// Package games lists the games. A new one is a folder here and a line in All.
package games

import (
	"cogarena/game"
	"cogarena/game/protocol"
	cooking "cogarena/games/cooking/wire"
	lantern "cogarena/games/lantern/wire"
	tandem "cogarena/games/tandem/wire"
)

// All returns every game, with its protocol.
func All() []protocol.Protocol {
	return []protocol.Protocol{lantern.Protocol{}, tandem.Protocol{}, cooking.Protocol{}}
}

// Names lists the games as the command line knows them.
func Names() []string {
	var names []string
	for _, p := range All() {
		names = append(names, p.Game().Info().Name)
	}
	return names
}

// Find returns the game of that name.
func Find(name string) (protocol.Protocol, error) {
	for _, p := range All() {
		if p.Game().Info().Name == name {
			return p, nil
		}
	}
	return nil, game.Unknown("game", name, Names())
}
