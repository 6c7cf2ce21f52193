//go:build !js

package wasm

import (
	"fmt"
	"os"

	"cogarena/game/protocol"
	"cogarena/web"
)

// Main writes the page files for the games into the folder that the program's argument names.
func Main(games ...protocol.Protocol) {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "give one argument: the folder for the viewer's page files")
		os.Exit(2)
	}
	if err := web.WriteBundle(os.Args[1], games); err != nil {
		fmt.Fprintln(os.Stderr, "writing the viewer's page files:", err)
		os.Exit(1)
	}
}
