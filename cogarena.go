//go:build !cogame && !js

// Package cogarena is the whole workbench, as one call, for any set of games.
//
//	func main() { cogarena.Main(mygame.Game) }
//
// Package turns makes a game out of its rules, and package arena plays runs from Go.
package cogarena

import (
	"os"

	"cogarena/game/protocol"
	"cogarena/internal/cli"
	"cogarena/internal/cli/app"
)

// Main runs the command line on these games, and exits.
func Main(games ...protocol.Protocol) { app.Main(cli.Root(games), os.Args[1:]) }
