package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/game/protocol"
	"cogarena/internal/usage"
)

// forkFlags make play go on from the middle of a replay.
type forkFlags struct {
	from string
	turn int
}

func (f *forkFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.from, "from", "",
		"rebuild the episode of this `REPLAY` up to --turn, and go on from there")
	command.Flags().IntVar(&f.turn, "turn", 0, "with --from, the first turn that the policies decide")
	command.MarkFlagsRequiredTogether("from", "turn")
	for _, fixedByReplay := range []string{"seed", "variant", "set"} {
		command.MarkFlagsMutuallyExclusive("from", fixedByReplay)
	}
}

// fork reads the arguments [GAME] [POLICY...], and takes everything else from the replay.
func (f *playFlags) fork(command *cobra.Command, service *arena.Service, args []string) (setup, error) {
	recording, _, err := openReplay(command, service, f.from)
	if err != nil {
		return setup{}, err
	}
	if _, err := recording.Verify(); err != nil {
		return setup{}, fmt.Errorf("%s cannot be rebuilt, because it %w", f.from, err)
	}
	if args, err = withGame(service.Games, recording.Protocol.Game().Info().Name, f.from, args); err != nil {
		return setup{}, err
	}
	s, err := f.resolve(service.Games, args)
	if err == nil {
		s.episode, err = s.episode.ForkAt(recording, f.turn)
	}
	return s, err
}

// withGame makes the arguments [GAME] [POLICY...] begin with the game of --from.
func withGame(games protocol.Games, name, from string, args []string) ([]string, error) {
	switch {
	case len(args) > 0 && args[0] == name:
		return args, nil
	case len(args) > 0 && slices.Contains(games.Names(), args[0]):
		return nil, usage.Errorf("%s is a replay of %s, not of %s", from, name, args[0])
	}
	return append([]string{name}, args...), nil
}
