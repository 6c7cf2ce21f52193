package cli

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/game/protocol"
	"cogarena/internal/store"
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
func (f *storeFlags) commandLine(words string) string { return arena.CommandLine(f.dir, words) }

func runsCommand(games protocol.Games) *cobra.Command {
	var flags storeFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "runs",
		Short: "List the stored runs, with their outcomes and costs",
		Args:  cobra.NoArgs,
		RunE: flags.withArena(func(command *cobra.Command, service *arena.Service, _ []string) error {
			runs, err := service.Summaries(command.Context())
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
			flags.printRuns(command.OutOrStdout(), runs)
			return nil
		}),
	}
	flags.addTo(command, games)
	command.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return command
}

// mostExplained is how many of the newest runs that did not finish well are explained under the list.
const mostExplained = 5

// listWidth is that of a wide terminal.
const listWidth = 120

func (f *storeFlags) printRuns(out io.Writer, runs []arena.Summary) {
	var rows [][]string
	var unsettled []arena.Summary
	for _, run := range runs {
		rows = append(rows, []string{
			strconv.Itoa(run.ID), run.Started.Format("2006-01-02 15:04"), run.Headline, run.Extent(),
			run.StateName(), run.Outcome, run.ModelsInWords(), run.CostInWords(),
		})
		if run.State != store.Finished && run.Next != nil {
			unsettled = append(unsettled, run)
		}
	}
	header := []string{"Run", "Started", "What", "Episodes", "Status", "Outcome", "Model", "Cost"}
	printTableWithin(out, listWidth, header, rows)
	for _, run := range unsettled[:min(len(unsettled), mostExplained)] {
		fmt.Fprintln(out)
		printHanging(out, fmt.Sprintf("Run %d, ", run.ID),
			strings.TrimSuffix(run.StateName()+": "+cmp.Or(run.Waiting, run.Reason), ": "))
		f.printNext(out, "  ", run.Next)
	}
	if older := len(unsettled) - mostExplained; older > 0 {
		fmt.Fprintf(out, "\n`%s` says the same of any of the other %d.\n", f.commandLine("report RUN"), older)
	}
}
