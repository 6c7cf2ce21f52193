// Command firebreak is the whole workbench and server for the game.
package main

import (
	"cogarena"
	"cogarena/examples/firebreak"
)

func main() { cogarena.Main(firebreak.Game) }
