package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/usage"
	"cogarena/model"
)

type promptFlags struct {
	setupFlags
	entryFlags
	storeFlags
	from string
	seed int64
	json bool
}

func promptCommand(games protocol.Games) *cobra.Command {
	var flags promptFlags
	command := &cobra.Command{
		Use:   "prompt GAME POLICY",
		Short: "Print the exact request that a model would get",
		Long: "Print the exact request that a model would get. It calls no model and needs no key:\n" +
			"the game's fallback bot plays the turns before, or with --from they are the replay's.",
		Example: `  cogarena prompt lantern hider.md --turn 8
  cogarena prompt lantern hider.md --turn 30 --seat Moth-2 --json
  cogarena prompt --from league.replay --turn 12 hider.md`,
		Args: func(command *cobra.Command, args []string) error {
			if flags.from == "" {
				return cobra.ExactArgs(2)(command, args)
			}
			if !command.Flags().Changed("turn") {
				return errors.New("--from needs --turn")
			}
			return cobra.RangeArgs(1, 2)(command, args)
		},
		RunE: flags.withArena(flags.run),
	}
	flags.setupFlags.addTo(command, games)
	flags.storeFlags.addTo(command, games)
	_ = command.Flags().MarkHidden("hosted-timing")
	_ = command.Flags().MarkHidden("flex")
	command.Flags().Int64Var(&flags.seed, "seed", 0, "the episode's seed")
	command.Flags().IntVar(&flags.turn, "turn", 0, "the turn (default: the first in which the seat is asked)")
	command.Flags().StringVar(&flags.seat, "seat", "", "the seat's number or alias (default: the first that is asked)")
	command.Flags().BoolVar(&flags.json, "json", false, "print the request as JSON")
	addFromFlag(command, &flags.from, "take the game and the turns before --turn from this `REPLAY`")
	return command
}

func (f *promptFlags) run(command *cobra.Command, service *arena.Service, args []string) error {
	e, preferred, err := f.episode(command, service, args)
	if err != nil {
		return err
	}
	policy := e.Seats[0]
	if !policy.IsPrompt() {
		return usage.Errorf("%s is not a prompt: name a prompt file, or just a model, as in @%s",
			policy.Name, model.Default)
	}
	var first *episode.Entry
	terms, err := workbench.Rehearse(command.Context(), service.Games, e, func(entry episode.Entry) {
		better := first == nil || slices.Contains(preferred, entry.Seat) && !slices.Contains(preferred, first.Seat)
		if f.picks(command, entry) && better {
			first = &entry
		}
	})
	if err != nil {
		return err
	}
	if err := f.checkPicked(); err != nil {
		// A fork asks nothing in the turns that it takes from the replay, so those are not listed.
		if f.from != "" && len(f.turns) > 0 {
			return fmt.Errorf("%w, or an earlier turn", err)
		}
		return err
	}
	return f.print(command, *first, policy.Model, terms)
}

// episode has the policy in every seat. Preferred lists the seats that `play --from` would give it.
func (f *promptFlags) episode(
	command *cobra.Command, service *arena.Service, args []string,
) (e workbench.Episode, preferred []int, err error) {
	if f.from != "" {
		if namesGame := slices.Contains(service.Games.Names(), args[0]); namesGame != (len(args) == 2) {
			return e, nil, usage.Errorf("name one policy")
		}
		fork, err := f.fork(command, service, f.from, arena.ForkRequest{Turn: f.turn}, args)
		if err != nil {
			return e, nil, err
		}
		fork.Seats = slices.Repeat(fork.Seats[fork.Taken[0]:][:1], len(fork.Seats))
		return fork.Episode, fork.Taken, nil
	}
	s, err := f.resolve(service.Games, args)
	if err != nil {
		return e, nil, err
	}
	_, config, err := s.episode.Resolve(service.Games)
	if err != nil {
		return e, nil, err
	}
	s.episode.Seed, s.episode.Seats = f.seed, slices.Repeat(s.policies, config.Terms().Seats())
	return s.episode, nil, nil
}

func (f *promptFlags) print(command *cobra.Command, entry episode.Entry, modelName string, terms game.Terms) error {
	prompt := entry.Attempts[0].Prompt
	if f.json {
		return printJSON(command.OutOrStdout(), struct {
			Seat        int      `json:"seat"`
			Turn        int      `json:"turn"`
			Model       string   `json:"model"`
			MaxTokens   int      `json:"max_tokens"`
			Temperature *float64 `json:"temperature,omitempty"`
			System      string   `json:"system"`
			User        string   `json:"user"`
		}{entry.Seat, entry.Turn, modelName, terms.MaxTokens, terms.Temperature, prompt.System, prompt.User})
	}
	_, err := fmt.Fprint(command.OutOrStdout(), game.Printable(fmt.Sprintf(
		"%s (seat %d), turn %d, to %s, for at most %d tokens\n\n--- system ---\n%s\n\n--- user ---\n%s\n",
		entry.Alias, entry.Seat, entry.Turn, modelName, terms.MaxTokens, prompt.System, prompt.User)))
	return err
}
