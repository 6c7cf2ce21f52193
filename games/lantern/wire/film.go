package wire

import (
	"cogarena/game"
	"cogarena/game/film"
	"cogarena/games/lantern"
	lanternfilm "cogarena/games/lantern/film"
)

// Reel implements film.Studio.
func (Protocol) Reel(replay game.Replay) film.Reel { return lanternfilm.New(replay.(*lantern.Replay)) }
