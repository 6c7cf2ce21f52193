package wire

import (
	"io/fs"

	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/games/cooking"
	cookingframes "cogarena/games/cooking/frames"
	"cogarena/games/cooking/page"
)

var _ frames.Viewable = Protocol{}

// Renderer starts at the beginning of a Cooking replay.
func (Protocol) Renderer(replay game.Replay) frames.Renderer {
	return cookingframes.New(replay.(*cooking.Replay))
}

// PageFiles are the board and a person's controls.
func (Protocol) PageFiles() fs.FS { return page.Files }
