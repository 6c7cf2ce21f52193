package wire

import (
	"io/fs"

	"cogarena/game"
	"cogarena/game/frames"
	cookingframes "cogarena/games/cooking/frames"
	"cogarena/games/cooking/page"
	"cogarena/games/cooking/replay"
)

var _ frames.Viewable = Protocol{}

// Renderer starts at the beginning of a Cooking replay.
func (Protocol) Renderer(recorded game.Replay) frames.Renderer {
	return cookingframes.New(recorded.(*replay.Replay))
}

// PageFiles are the board and a person's controls.
func (Protocol) PageFiles() fs.FS { return page.Files }
