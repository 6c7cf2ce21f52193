package wire

import (
	"cogarena/game/env"
	tandemenv "cogarena/games/tandem/env"
)

var _ env.Provider = Protocol{}

// Env is the game in numbers, for Python.
func (Protocol) Env() env.Game { return tandemenv.Game{} }
