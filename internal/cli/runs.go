package cli

import (
	"fmt"
	"strconv"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/game/protocol"
	"cogarena/internal/version"
)

// storeFlags say where runs live.
type storeFlags struct {
	dir   string
	games protocol.Games
}

func (f *storeFlags) addTo(command *cobra.Command, games protocol.Games) {
	f.games = games
	command.Flags().StringVar(&f.dir, "store", arena.DefaultDir, "the `DIR` in which runs are kept")
}

// withArena makes the body of a command that is a client of the arena.
func (f *storeFlags) withArena(
	run func(*cobra.Command, *arena.Service, []string) error,
) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		service := &arena.Service{Games: f.games, Dir: f.dir, Stderr: command.ErrOrStderr()}
		defer service.Close()
		return run(command, service, args)
	}
}

// commandLine is a command that the user can paste, on this store.
func (f *storeFlags) commandLine(words string) string {
	if f.dir != arena.DefaultDir {
		words += " --store " + shellescape.Quote(f.dir)
	}
	return version.Program() + " " + words
}

func runsCommand(games protocol.Games) *cobra.Command {
	var flags storeFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "runs",
		Short: "List the stored runs",
		Args:  cobra.NoArgs,
		RunE: flags.withArena(func(command *cobra.Command, service *arena.Service, _ []string) error {
			runs, err := service.Runs(command.Context())
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(command.OutOrStdout(), runs)
			case len(runs) == 0:
				command.PrintErrf("No runs are stored in %s. `%s` makes one.\n",
					flags.dir, flags.commandLine("eval "+games.Names()[0]))
				return nil
			}
			var rows [][]string
			for _, run := range runs {
				rows = append(rows, []string{
					strconv.Itoa(run.ID), run.Started.Format(time.DateTime), run.Headline, fmt.Sprint(run.Played),
					run.Progress(),
				})
			}
			printTable(command.OutOrStdout(), []string{"Run", "Started", "What", "Episodes", "Status"}, rows)
			return nil
		}),
	}
	flags.addTo(command, games)
	command.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return command
}
