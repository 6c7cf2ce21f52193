// Package cli is the workbench's commands and terminal output. Results go to stdout, and progress to stderr.
package cli

import (
	"github.com/spf13/cobra"

	"cogarena/game/protocol"
	"cogarena/internal/cli/hosted"
	"cogarena/internal/version"
)

// Root is the command tree of cogarena.
func Root(games protocol.Games) *cobra.Command {
	root := &cobra.Command{
		Use:   version.Program(),
		Short: "Play, watch, compare and rank policies in multi-agent games",
		Example: `  cogarena play lantern
  cogarena games lantern --starter > hider.md
  cogarena play lantern hider.md --out episode
  cogarena turns episode --seat 0`,
	}
	addGroup(root, "Play and inspect:",
		gamesCommand(games),
		playCommand(games),
		viewCommand(games),
		promptCommand(games),
		turnsCommand(games),
		reviewCommand(games),
		replayCommand(games),
	)
	addGroup(root, "Compare and rank:",
		drillCommand(games),
		evalCommand(games),
		compareCommand(games),
		improveCommand(games),
		tournamentCommand(games),
		runsCommand(games),
		resumeCommand(games),
		reportCommand(games),
		exportCommand(games),
		workerCommand(games),
	)
	addGroup(root, "Host and measure:",
		hosted.Serve(games),
		hosted.Player(games),
		newCommand(games),
		packageCommand(games),
		benchCommand(games),
	)
	fitExamples(root, games)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}
