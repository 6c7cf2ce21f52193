package wire

import (
	"io/fs"

	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/games/tandem"
	tandemframes "cogarena/games/tandem/frames"
	"cogarena/games/tandem/page"
)

var _ frames.Viewable = Protocol{}

// Renderer starts at the beginning of a Tandem replay.
func (Protocol) Renderer(replay game.Replay) frames.Renderer {
	return tandemframes.New(replay.(*tandem.Replay))
}

// PageFiles are the board and a person's controls.
func (Protocol) PageFiles() fs.FS { return page.Files }
