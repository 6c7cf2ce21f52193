// Package games lists the games that ship with Cogarena. Only programs and tests import it.
package games

import (
	"cogarena/game/protocol"
	cooking "cogarena/games/cooking/wire"
	lantern "cogarena/games/lantern/wire"
	tandem "cogarena/games/tandem/wire"
)

// All returns Lantern, Tandem and Collab Cooking.
func All() protocol.Games {
	return protocol.Games{lantern.Protocol{}, tandem.Protocol{}, cooking.Protocol{}}
}
