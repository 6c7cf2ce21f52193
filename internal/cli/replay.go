package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/game"
	"cogarena/game/protocol"
)

func replayCommand(games protocol.Games) *cobra.Command {
	var flags storeFlags
	command := &cobra.Command{
		Use:   "replay",
		Short: "Check or summarise replay files",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(&cobra.Command{
		Use:   "verify FILE...",
		Short: "Re-simulate replays and say what was checked",
		Args:  cobra.MinimumNArgs(1),
		RunE:  flags.withArena(verifyReplays),
	}, &cobra.Command{
		Use:   "summary FILE",
		Short: "Print a replay's summary as one JSON object",
		Args:  cobra.ExactArgs(1),
		RunE: flags.withArena(func(command *cobra.Command, service *arena.Service, args []string) error {
			recording, _, err := openReplay(command, service, args[0])
			if unsupported, ok := errors.AsType[*game.Unsupported](err); ok && unsupported.Summary != nil {
				command.PrintErrf("This replay cannot be checked, because %s.\n", game.PrintableLine(unsupported.Why))
				return printDocument(command.OutOrStdout(), unsupported.Summary)
			}
			if err != nil {
				return err
			}
			return printDocument(command.OutOrStdout(), recording.Summary())
		}),
	})
	for _, subcommand := range command.Commands() {
		flags.addTo(subcommand, games)
	}
	return command
}

func verifyReplays(command *cobra.Command, service *arena.Service, paths []string) error {
	failed := 0
	for _, path := range paths {
		verdict, err := verifyReplay(command, service, path)
		if err != nil && len(paths) == 1 {
			return err
		}
		if err != nil {
			failed++
			verdict = err.Error()
		}
		fmt.Fprintln(command.OutOrStdout(), game.PrintableLine(verdict))
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d replays failed", failed, len(paths))
	}
	return nil
}

func verifyReplay(command *cobra.Command, service *arena.Service, path string) (string, error) {
	recording, opened, err := openReplay(command, service, path)
	if err != nil {
		return "", err
	}
	record, err := recording.Verify()
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	scores := fmt.Sprint("scores ", record.Outcome().Scores)
	if opened.Failed {
		scores = "cut short, so no score"
	} else if !record.Outcome().Complete {
		scores = "ended early, " + scores
	}
	title, seed := recording.Protocol.Game().Info().Title, recording.Config().Terms().Seed
	verdict := fmt.Sprintf("%s: ok (%s, seed %d, %s)", path, title, seed, scores)
	if teller, tells := record.(game.CoverageTeller); tells {
		verdict += "; " + teller.Coverage().String()
	}
	return verdict, nil
}

func openReplay(
	command *cobra.Command, service *arena.Service, name string,
) (*protocol.ReplayFile, *arena.Episode, error) {
	opened, err := service.Open(command.Context(), name)
	if err != nil {
		return nil, nil, err
	}
	recording, err := opened.Replay()
	return recording, opened, err
}
