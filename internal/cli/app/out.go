package app

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"cogarena/episode"
	"cogarena/internal/usage"
)

// AddOutFlags gives a command --out, for an episode's files, and --force.
func AddOutFlags(command *cobra.Command, dir *string) {
	command.Flags().StringVar(dir, "out", "", "write replay, results.json and decisions.jsonl into `DIR`")
	command.Flags().Bool("force", false, "let --out overwrite an earlier episode")
}

// PrepareOut makes the folder of --out before play, so that no episode is paid for and then lost.
func PrepareOut(command *cobra.Command, dir string) error {
	return PrepareFolder(command, dir, episode.ReplayFile, episode.ResultsFile, episode.DecisionsFile)
}

// PrepareFolder makes the folder of --out, unless that would overwrite one of names without --force.
func PrepareFolder(command *cobra.Command, dir string, names ...string) error {
	force, _ := command.Flags().GetBool("force")
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil && !force {
			return usage.Errorf("%s exists already: choose another --out, or pass --force to overwrite it", filepath.Join(dir, name))
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return usage.Errorf("cannot use --out: %w", err)
	}
	return nil
}
