//go:build cogame && !js

package cogarena

import (
	"cogarena/game/protocol"
	"cogarena/hosted"
)

// Main is only the servers and the bundled players under this tag, with which the package command builds an image.
func Main(games ...protocol.Protocol) { hosted.Main(games...) }
