package cli

import (
	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/cli/app"
	"cogarena/internal/files"
)

func exportCommand(games protocol.Games) *cobra.Command {
	var flags storeFlags
	var path string
	command := &cobra.Command{
		Use:   "export RUN",
		Short: "Write a run's decisions in the platform's trajectory format",
		Long: "Write a run's decisions in the platform's trajectory format, as JSON lines.\n" +
			"They hold the prompts and the raw replies.",
		Example: "  cogarena export last --out trajectories.jsonl",
		Args:    cobra.ExactArgs(1),
		RunE: flags.withArena(func(command *cobra.Command, service *arena.Service, args []string) error {
			if path == "" {
				return service.Export(command.Context(), game.PrintableJSON(command.OutOrStdout()), args[0])
			}
			if err := app.PrepareFile(command, path); err != nil {
				return err
			}
			file, err := files.Create(path, files.Private)
			if err != nil {
				return err
			}
			defer file.Discard()
			if err := service.Export(command.Context(), game.PrintableJSON(file), args[0]); err != nil {
				return err
			}
			return file.Commit()
		}),
	}
	flags.addTo(command, games)
	command.Flags().StringVar(&path, "out", "", "write to this `FILE`, which only you can read")
	app.AddForceFlag(command)
	return command
}
