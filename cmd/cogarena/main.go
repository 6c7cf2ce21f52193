// Cogarena is the workbench: play, watch, compare and rank policies.
package main

import (
	"cogarena"
	"cogarena/games"
)

func main() { cogarena.Main(games.All()...) }
