package wire

import (
	"cogarena/game"
	"cogarena/game/film"
	"cogarena/games/cooking"
	cookingfilm "cogarena/games/cooking/film"
)

// Reel implements film.Studio.
func (Protocol) Reel(replay game.Replay) film.Reel { return cookingfilm.New(replay.(*cooking.Replay)) }
