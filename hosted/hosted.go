// Package hosted is the program in a hosted image: game servers and their bundled players, with no workbench.
package hosted

import (
	"os"

	"cogarena/game/protocol"
	"cogarena/internal/cli/app"
	"cogarena/internal/cli/hosted"
)

// Main runs the serve and player commands on these games, and exits. Under one of a game's entry-point names, such
// as /bin/lantern or /bin/lantern-player, the program needs no arguments.
func Main(games ...protocol.Protocol) { app.Main(hosted.Root(games), hosted.Arguments(games, os.Args)) }
