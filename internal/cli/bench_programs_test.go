package cli

import (
	"os"
	"slices"

	"cogarena/games"
	"cogarena/internal/cli/app"
)

// bench starts the running program as its exec: policy, and here that is the test binary.
func init() {
	if slices.Contains(os.Args, "--"+asProgramFlag) {
		app.Main(Root(games.All()), os.Args[1:])
		os.Exit(0)
	}
}
