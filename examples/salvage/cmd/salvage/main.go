// Command salvage is the whole workbench and server for the game.
package main

import (
	"cogarena"
	"cogarena/examples/salvage"
)

func main() { cogarena.Main(salvage.Game) }
