package wire

import (
	"cogarena/docs"
	"cogarena/game/protocol"
)

// Manual is what the platform shows to entrants.
func (Protocol) Manual() protocol.Manual { return docs.Manual("lantern") }
