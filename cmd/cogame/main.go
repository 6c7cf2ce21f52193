// Cogame is the lean binary of hosted images: the game servers and their bundled players.
package main

import (
	"cogarena/games"
	"cogarena/hosted"
)

func main() { hosted.Main(games.All()...) }
