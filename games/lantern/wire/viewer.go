package wire

import (
	"io/fs"

	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/games/lantern"
	lanternframes "cogarena/games/lantern/frames"
	"cogarena/games/lantern/page"
)

var _ frames.Viewable = Protocol{}

// Renderer starts at the beginning of a Lantern replay.
func (Protocol) Renderer(replay game.Replay) frames.Renderer {
	return lanternframes.New(replay.(*lantern.Replay))
}

// PageFiles are the board and a person's controls.
func (Protocol) PageFiles() fs.FS { return page.Files }
