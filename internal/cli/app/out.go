package app

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/episode"
	"cogarena/internal/files"
	"cogarena/internal/usage"
)

// AddForceFlag gives --force to a command that writes files.
func AddForceFlag(command *cobra.Command) {
	command.Flags().Bool("force", false, "overwrite output files that exist already")
}

// AddOutFlags gives a command --out, for an episode's files, and --force.
func AddOutFlags(command *cobra.Command, dir *string) {
	command.Flags().StringVar(dir, "out", "", "write replay, results.json and decisions.jsonl into `DIR`")
	AddForceFlag(command)
}

// PrepareOut is PrepareFolder for an episode's files.
func PrepareOut(command *cobra.Command, dir string) error {
	return PrepareFolder(command, dir, episode.ReplayFile, episode.ResultsFile, episode.DecisionsFile)
}

// PrepareFile is PrepareFolder for one file. An empty path is a flag that was not given.
func PrepareFile(command *cobra.Command, path string) error {
	dir, name := filepath.Split(path)
	switch {
	case path == "":
		return nil
	case name == "":
		return usage.Errorf("%s is a folder: name a file", path)
	}
	return PrepareFolder(command, dir, name)
}

// PrepareFolder applies the rule for every output path, and comes before any work, so that none is done and then lost.
// Nothing is overwritten without --force, and the folder is made and must take files.
// A name that ends in a slash is a folder.
func PrepareFolder(command *cobra.Command, dir string, names ...string) error {
	force, _ := command.Flags().GetBool("force")
	for _, name := range names {
		path := filepath.Join(dir, name)
		existing, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return usage.Errorf("cannot write the output: %w", err)
		case existing.IsDir() && !strings.HasSuffix(name, "/"):
			return usage.Errorf("%s is a folder, and a file must go there: choose another path", path)
		case !existing.IsDir() && !existing.Mode().IsRegular():
			return usage.Errorf("%s is a link or a device, which the output would replace: choose another path", path)
		case !force:
			return usage.Errorf("%s exists already: choose another path, or pass --force to overwrite it", path)
		}
	}
	probe, err := files.Create(filepath.Join(dir, names[0]), files.Private)
	if err != nil {
		return usage.Errorf("cannot write the output: %w", err)
	}
	probe.Discard()
	return nil
}
