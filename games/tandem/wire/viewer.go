package wire

import (
	"io/fs"

	"cogarena/game"
	"cogarena/game/frames"
	tandemframes "cogarena/games/tandem/frames"
	"cogarena/games/tandem/page"
	"cogarena/games/tandem/replay"
)

var _ frames.Viewable = Protocol{}

// Renderer starts at the beginning of a Tandem replay.
func (Protocol) Renderer(recorded game.Replay) frames.Renderer {
	return tandemframes.New(recorded.(*replay.Replay))
}

// PageFiles are the board and a person's controls.
func (Protocol) PageFiles() fs.FS { return page.Files }
