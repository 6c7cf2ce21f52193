package wire

import (
	"cogarena/game/env"
	lanternenv "cogarena/games/lantern/env"
)

var _ env.Provider = Protocol{}

// Env is the game in numbers, for Python.
func (Protocol) Env() env.Game { return lanternenv.Game{} }
