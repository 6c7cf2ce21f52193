// Command viewer is the static viewer of the three games: see package wasm.
package main

import (
	"cogarena/games"
	"cogarena/web/wasm"
)

func main() { wasm.Main(games.All()...) }
