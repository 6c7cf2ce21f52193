package wire

import (
	"io/fs"

	"cogarena/game"
	"cogarena/game/frames"
	lanternframes "cogarena/games/lantern/frames"
	"cogarena/games/lantern/page"
	"cogarena/games/lantern/replay"
)

var _ frames.Viewable = Protocol{}

// Renderer starts at the beginning of a Lantern replay.
func (Protocol) Renderer(recorded game.Replay) frames.Renderer {
	return lanternframes.New(recorded.(*replay.Replay))
}

// PageFiles are the board and a person's controls.
func (Protocol) PageFiles() fs.FS { return page.Files }
