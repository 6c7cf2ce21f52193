package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/game/protocol"
	"cogarena/internal/usage"
)

// addFromFlag adds --from to a command that has --turn and the flags that set up an episode.
func addFromFlag(command *cobra.Command, from *string, help string) {
	command.Flags().StringVar(from, "from", "", help)
	for _, fixedByReplay := range []string{"seed", "variant", "set"} {
		command.MarkFlagsMutuallyExclusive("from", fixedByReplay)
	}
}

// fork reads the arguments [GAME] [POLICY...] into a request, and takes everything else from the episode of --from.
func (f *setupFlags) fork(
	command *cobra.Command, service *arena.Service, from string, request arena.ForkRequest, args []string,
) (*arena.Fork, error) {
	opened, err := service.Open(command.Context(), from)
	if err != nil {
		return nil, err
	}
	origin, err := opened.Origin()
	if err != nil {
		return nil, err
	}
	if args, err = withGame(service.Games, origin.Info().Name, from, args); err != nil {
		return nil, err
	}
	s, err := f.resolve(service.Games, args)
	if err != nil {
		return nil, err
	}
	request.Setup, request.Policies = s.episode, s.policies
	return origin.Fork(request)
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
