package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"cogarena/arena/workbench"
	"cogarena/games"
	"cogarena/internal/usage"
)

// forkFlags make play go on from the middle of a replay.
type forkFlags struct {
	from string
	turn int
}

func (f *forkFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.from, "from", "", "rebuild the episode of this `REPLAY` up to --turn, and go on from there")
	command.Flags().IntVar(&f.turn, "turn", 0, "with --from, the first turn that the policies decide")
	command.MarkFlagsRequiredTogether("from", "turn")
	for _, fixedByReplay := range []string{"seed", "variant", "set"} {
		command.MarkFlagsMutuallyExclusive("from", fixedByReplay)
	}
}

// fork reads the arguments [GAME] [POLICY...], and takes everything else from the replay.
func (f *playFlags) fork(command *cobra.Command, args []string, options *workbench.Options) (setup, error) {
	recording, err := f.findReplay(command, f.from)
	if err != nil {
		return setup{}, err
	}
	if _, err := recording.Verify(); err != nil {
		return setup{}, fmt.Errorf("%s cannot be rebuilt, because it %w", f.from, err)
	}
	recorded, err := workbench.Fork(recording)
	if err != nil {
		return setup{}, err
	}
	if len(args) == 0 || args[0] != recorded.Game {
		if len(args) > 0 && slices.Contains(games.All().Names(), args[0]) {
			return setup{}, usage.Errorf("%s is a replay of %s, not of %s", f.from, recorded.Game, args[0])
		}
		args = append([]string{recorded.Game}, args...)
	}
	if f.turn < 0 {
		return setup{}, usage.Errorf("--turn is %d, but turns count from 0", f.turn)
	}
	s, err := f.resolve(args)
	s.episode.Variant, s.episode.Settings, s.episode.Seed = recorded.Variant, recorded.Settings, recorded.Seed
	options.Past, options.Resume = recording, f.turn
	return s, err
}
