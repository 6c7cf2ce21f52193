package cli

import (
	"cmp"
	"fmt"
	"slices"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"cogarena/game/protocol"
	"cogarena/internal/scaffold"
	"cogarena/internal/usage"
)

func newCommand(games protocol.Games) *cobra.Command {
	var dir, cloneDir string
	command := &cobra.Command{
		Use:   "new NAME",
		Short: "Start a game of your own, in a module of its own",
		Long: `Write a Go module with a small working game called NAME, its tests, and a main
that is this whole workbench for it.

The module builds on a clone of Cogarena: the one that the command runs in, or
the one that --clone names.`,
		Example: "  cogarena new my-game --dir ../my-game",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			name := args[0]
			if slices.Contains(games.Names(), name) {
				return usage.Errorf("there is a game called %s already: choose another name", name)
			}
			if err := scaffold.CheckName(name); err != nil {
				return usage.Wrap(err)
			}
			clone, err := scaffold.FindClone(cmp.Or(cloneDir, "."))
			if err != nil {
				return usage.Errorf("%w: a new game builds on a clone, so run this in one or pass --clone FOLDER", err)
			}
			target := cmp.Or(dir, name)
			if err := scaffold.Write(name, target, clone); err != nil {
				return err
			}
			command.PrintErrf("Wrote %s, which builds on %s. Its rules are in %s. Next:\n",
				target, clone.Dir, scaffold.RulesFile)
			fmt.Fprintf(command.OutOrStdout(), "cd %s\ngo test ./...\ngo run . play %s\n",
				shellescape.Quote(target), name)
			return nil
		},
	}
	command.Flags().StringVar(&dir, "dir", "",
		"write the module into `DIR`, which must be new or empty (default: NAME)")
	command.Flags().StringVar(&cloneDir, "clone", "", "the `FOLDER` of Cogarena's source (default: the one you are in)")
	return command
}
