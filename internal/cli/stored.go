package cli

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/internal/store"
	"cogarena/internal/usage"
)

// storedName matches how a run or one of its episodes is named.
var storedName = regexp.MustCompile(`^(\d+|` + store.LastRun + `)(\.\d+)?$`)

// isStored reports whether an argument names something in the store. A file of that name wins.
func isStored(argument string) bool {
	_, err := os.Stat(argument)
	return err != nil && storedName.MatchString(argument)
}

// openStored opens an episode such as 7.12.
func (f *storeFlags) openStored(command *cobra.Command, name string) (arena.Opened, error) {
	s, err := f.openExisting(command, name)
	if err != nil {
		return arena.Opened{}, err
	}
	defer s.Close()
	return arena.OpenNamed(command.Context(), s, name)
}

// prepareStore finds out before any model is paid whether its episode could be kept.
func (f *playFlags) prepareStore(command *cobra.Command, seats []workbench.Policy) error {
	if err := checkModels(seats); err != nil || !slices.ContainsFunc(seats, workbench.Policy.IsPrompt) {
		return err
	}
	s, err := store.Open(command.Context(), f.dir)
	if err != nil {
		return usage.Wrap(err)
	}
	return s.Close()
}

// keep stores an episode from play if it called a model, so that nothing that was paid for is lost.
func (f *playFlags) keep(command *cobra.Command, s setup, played *workbench.Played) (name string, err error) {
	if played == nil || !slices.ContainsFunc(played.Tallies, func(t episode.Tally) bool { return t.Calls > 0 }) {
		return "", nil
	}
	ctx := context.WithoutCancel(command.Context())
	kept, err := store.Open(ctx, f.dir)
	if err != nil {
		return "", err
	}
	defer kept.Close()
	run, err := arena.KeepSingle(ctx, kept, s.info, s.episode, f.systemName(), played)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(run.ID, ".0"), nil
}
