// Cogarena is the workbench: play, watch, compare and rank policies.
package main

import (
	"os"

	"cogarena/internal/cli"
	"cogarena/internal/cli/app"
)

func main() { app.Main(cli.Root(), os.Args[1:]) }
