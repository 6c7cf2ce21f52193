package cogarena

import (
	"cogarena/game/protocol"
	"cogarena/web/wasm"
)

// Main is the static viewer's engine in WebAssembly, as which the package command builds it.
func Main(games ...protocol.Protocol) { wasm.Main(games...) }
