package wire

import (
	"cogarena/game"
	"cogarena/game/film"
	"cogarena/games/tandem"
	tandemfilm "cogarena/games/tandem/film"
)

// Reel implements film.Studio.
func (Protocol) Reel(replay game.Replay) film.Reel { return tandemfilm.New(replay.(*tandem.Replay)) }
