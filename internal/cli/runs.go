package cli

import (
	"fmt"
	"strconv"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"cogarena/internal/store"
	"cogarena/internal/usage"
)

// storeFlags say where runs live.
type storeFlags struct {
	dir string
}

func (f *storeFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.dir, "store", store.DefaultDir, "the `DIR` in which runs are kept")
}

// withRun opens the store for as long as use runs. It never makes a store.
func (f *storeFlags) withRun(command *cobra.Command, name string, use func(*store.Store, *store.Run) error) error {
	s, err := f.openExisting(command, name)
	if err != nil {
		return err
	}
	defer s.Close()
	run, err := s.Run(command.Context(), name)
	if err != nil {
		return err
	}
	return use(s, run)
}

func (f *storeFlags) openExisting(command *cobra.Command, wanted string) (*store.Store, error) {
	if !store.Exists(f.dir) {
		return nil, usage.Errorf("cannot find %s: no runs are stored in %s", wanted, f.dir)
	}
	return store.Open(command.Context(), f.dir)
}

// commandLine is a command that the user can paste, on this store.
func (f *storeFlags) commandLine(words string) string {
	if f.dir != store.DefaultDir {
		words += " --store " + shellescape.Quote(f.dir)
	}
	return "cogarena " + words
}

func runsCommand() *cobra.Command {
	var flags storeFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "runs",
		Short: "List the stored runs",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			runs, err := flags.listRuns(command)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(command.OutOrStdout(), runs)
			case len(runs) == 0:
				fmt.Fprintf(command.ErrOrStderr(), "No runs are stored in %s. `cogarena eval lantern` makes one.\n", flags.dir)
				return nil
			}
			var rows [][]string
			for _, run := range runs {
				rows = append(rows, []string{strconv.Itoa(run.ID), run.Started.Format(time.DateTime), run.Headline, strconv.Itoa(run.Played), run.Status()})
			}
			printTable(command.OutOrStdout(), []string{"Run", "Started", "What", "Episodes", "Status"}, rows)
			return nil
		},
	}
	flags.addTo(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return command
}

func (f *storeFlags) listRuns(command *cobra.Command) ([]store.Heading, error) {
	if !store.Exists(f.dir) {
		return []store.Heading{}, nil
	}
	s, err := store.Open(command.Context(), f.dir)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return s.Runs(command.Context())
}
