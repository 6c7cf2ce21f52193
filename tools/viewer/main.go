// Viewer is the static viewer of the three games, for build_replay_viewer.sh: see package wasm.
package main

import (
	"cogarena/games"
	"cogarena/web/wasm"
)

func main() { wasm.Main(games.All()...) }
