// Package docs holds the pages that go into manifests, so that packaging reads no file of a clone.
package docs

import (
	"embed"

	"cogarena/examples"
	"cogarena/game/protocol"
)

// Server is the contract that every game's server keeps.
//
//go:embed protocol.md
var Server string

//go:embed lantern.md tandem.md cooking.md *-protocol.md
var pages embed.FS

// Manual gathers the pages of a game that is documented in this folder.
func Manual(game string) protocol.Manual {
	// A page that is not here comes out empty, and is then generated.
	readme, _ := pages.ReadFile(game + ".md")
	frames, _ := pages.ReadFile(game + "-protocol.md")
	name := game + "_player.py"
	example, _ := examples.Players.ReadFile(name)
	return protocol.Manual{
		Readme: string(readme), Protocol: string(frames), ExampleName: "examples/" + name, Example: string(example),
	}
}
