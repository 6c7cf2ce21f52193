package wire

import (
	"cogarena/game/env"
	cookingenv "cogarena/games/cooking/env"
)

var _ env.Provider = Protocol{}

// Env is the game in numbers, for Python.
func (Protocol) Env() env.Game { return cookingenv.Game{} }
