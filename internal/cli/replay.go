package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"cogarena/episode"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/terminal"
)

func replayCommand() *cobra.Command {
	var flags storeFlags
	command := &cobra.Command{
		Use:   "replay",
		Short: "Check or summarise replay files",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(&cobra.Command{
		Use:   "verify FILE...",
		Short: "Re-simulate replays and check everything that they record",
		Args:  cobra.MinimumNArgs(1),
		RunE:  flags.verifyReplays,
	}, &cobra.Command{
		Use:   "summary FILE",
		Short: "Print a replay's summary as one JSON object",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			recording, err := flags.findReplay(command, args[0])
			if err != nil {
				return err
			}
			return printDocument(command.OutOrStdout(), recording.Summary())
		},
	})
	for _, subcommand := range command.Commands() {
		flags.addTo(subcommand)
	}
	return command
}

func (f *storeFlags) verifyReplays(command *cobra.Command, paths []string) error {
	failed := 0
	for _, path := range paths {
		verdict, err := f.verifyReplay(command, path)
		if err != nil && len(paths) == 1 {
			return err
		}
		if err != nil {
			failed++
			verdict = err.Error()
		}
		fmt.Fprintln(command.OutOrStdout(), terminal.Line(verdict))
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d replays failed", failed, len(paths))
	}
	return nil
}

func (f *storeFlags) verifyReplay(command *cobra.Command, path string) (string, error) {
	recording, err := f.findReplay(command, path)
	if err != nil {
		return "", err
	}
	record, err := recording.Verify()
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return fmt.Sprintf("%s: ok (%s, seed %d, scores %v)", path, recording.Protocol.Game().Info().Title, recording.Config().Terms().Seed, record.Outcome().Scores), nil
}

// findReplay takes what readReplay does, or a stored episode's name.
func (f *storeFlags) findReplay(command *cobra.Command, name string) (*protocol.Recording, error) {
	if !isStored(name) {
		return readReplay(name)
	}
	opened, err := f.openStored(command, name)
	if err != nil {
		return nil, err
	}
	return games.All().ReadReplay(bytes.NewReader(opened.Replay))
}

// replayPath is the replay in an episode's folder, or else the path itself.
func replayPath(path string) string {
	if stat, err := os.Stat(path); err == nil && stat.IsDir() {
		return filepath.Join(path, episode.ReplayFile)
	}
	return path
}

// readReplay takes a replay file, or the folder of an episode.
func readReplay(path string) (*protocol.Recording, error) {
	path = replayPath(path)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	recording, err := games.All().ReadReplay(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}
