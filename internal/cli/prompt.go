package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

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
	seed int64
	json bool
}

func promptCommand(games protocol.Games) *cobra.Command {
	var flags promptFlags
	command := &cobra.Command{
		Use:   "prompt GAME POLICY",
		Short: "Print the exact request that a model would get",
		Long: "Print the exact request that a model would get. It calls no model and needs no key:\n" +
			"the game's fallback bot plays the turns before.",
		Example: `  cogarena prompt lantern hider.md --turn 8
  cogarena prompt lantern hider.md --turn 30 --seat Moth-2 --json`,
		Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error { return flags.run(command, games, args) },
	}
	flags.addTo(command, games)
	_ = command.Flags().MarkHidden("hosted-timing")
	_ = command.Flags().MarkHidden("flex")
	command.Flags().Int64Var(&flags.seed, "seed", 0, "the episode's seed")
	command.Flags().IntVar(&flags.turn, "turn", 0, "the turn (default: the first in which the seat is asked)")
	command.Flags().StringVar(&flags.seat, "seat", "", "the seat's number or alias (default: the first that is asked)")
	command.Flags().BoolVar(&flags.json, "json", false, "print the request as JSON")
	return command
}

func (f *promptFlags) run(command *cobra.Command, games protocol.Games, args []string) error {
	s, err := f.resolve(games, args)
	if err != nil {
		return err
	}
	policy := s.policies[0]
	if !policy.IsPrompt() {
		return usage.Errorf("%s is not a prompt: name a prompt file, or just a model, as in @%s",
			policy.Name, model.Default)
	}
	_, config, err := s.episode.Resolve(games)
	if err != nil {
		return err
	}
	s.episode.Seed, s.episode.Seats = f.seed, slices.Repeat(s.policies, config.Terms().Seats())
	var first *episode.Entry
	terms, err := workbench.Rehearse(command.Context(), games, s.episode, func(entry episode.Entry) {
		if f.picks(command, entry) && first == nil {
			first = &entry
		}
	})
	if err == nil {
		err = f.checkPicked()
	}
	if err != nil {
		return err
	}
	return f.print(command, *first, policy.Model, terms)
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
