// Cogame is the lean binary of hosted images: the game servers and their bundled players.
package main

import (
	"os"

	"cogarena/games"
	"cogarena/internal/cli/app"
	"cogarena/internal/cli/hosted"
)

func main() { app.Main(hosted.Root(games.All()), hosted.Arguments(games.All(), os.Args)) }
