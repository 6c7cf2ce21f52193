package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/cli/app"
	"cogarena/internal/files"
	"cogarena/internal/usage"
	"cogarena/model"
)

func policyHelp(games protocol.Games) string {
	return fmt.Sprintf(`A POLICY is one of:
  %-24s  a built-in bot; the games command lists them
  prompt.md                 a prompt file, on the model of --model
  prompt.md@openai/MODEL    a prompt on a named model; leave out the file for no prompt
  "exec:python player.py"   a program that speaks the game's player protocol
  human                     you, in the browser, in one seat (play only)
  recorded                  the seat's own orders in the replay (play --from only)`, games[0].Game().Info().Fallback)
}

// setupFlags are the flags of every command that sets up episodes.
type setupFlags struct {
	variant, model, effort, system    string
	settings                          []string
	hostedTiming, flex, strictReplies bool
}

// setup is a command's game and policies, and an episode that lacks only its seed and seats.
type setup struct {
	info     *game.Info
	policies []workbench.Policy
	episode  workbench.Episode
}

func (f *setupFlags) addTo(command *cobra.Command, games protocol.Games) {
	flags := command.Flags()
	flags.StringVar(&f.variant, "variant", "", "play this variant, not the game's first")
	flags.StringArrayVar(&f.settings, "set", nil, "change a setting, as `KEY=VALUE`; may be repeated")
	flags.StringVar(&f.model, "model", model.Default, "the model of prompt files that name none")
	flags.StringVar(&f.effort, "effort", "", "how much a reasoning model thinks, as a `LEVEL` from "+
		strings.Join(model.Efforts, ", ")+" (default: the least that it allows)")
	flags.BoolVar(&f.flex, "flex", false, "call OpenAI's models on the flex tier: half the price, and much slower")
	flags.StringVar(&f.system, "system", "", "replace the game's system prompt with this `FILE`")
	flags.BoolVar(&f.hostedTiming, "hosted-timing", false, "play by the hosted clock, with its deadlines and fallbacks")
	flags.BoolVar(&f.strictReplies, "strict-replies", false,
		"repair no reply that the strictest form of the game's protocol would refuse")
	command.ValidArgsFunction = completeGameAndPolicies(games)
	_ = command.RegisterFlagCompletionFunc("variant", completeVariant(games))
}

// resolve reads the arguments GAME [POLICY...] and the flags.
func (f *setupFlags) resolve(games protocol.Games, args []string) (setup, error) {
	p, err := app.FindGame(games, args[0])
	if err != nil {
		return setup{}, err
	}
	s := setup{info: p.Game().Info()}
	s.episode = workbench.Episode{
		Game: s.info.Name, Variant: f.variant, Effort: f.effort, Flex: f.flex, HostedTiming: f.hostedTiming,
		StrictReplies: f.strictReplies,
	}
	if s.episode.Settings, err = workbench.ParseSettings(f.settings); err != nil {
		return s, err
	}
	if f.system != "" {
		text, err := files.ReadText(f.system)
		if err != nil {
			return s, usage.Errorf("reading --system: %w", err)
		}
		s.episode.Rules = strings.TrimSpace(text)
		if s.episode.Rules == "" {
			return s, usage.Errorf("--system %s is empty", f.system)
		}
	}
	s.policies, err = f.parsePolicies(s.info, args[1:])
	return s, err
}

// systemName is how a report names --system: without its folder, since reports are shared.
func (f *setupFlags) systemName() string {
	_, name := filepath.Split(f.system)
	return name
}

func (f *setupFlags) parsePolicies(info *game.Info, args []string) ([]workbench.Policy, error) {
	var policies []workbench.Policy
	for _, argument := range args {
		policy, err := workbench.ParsePolicy(info, argument, f.model)
		if err != nil {
			return nil, err
		}
		policies = append(policies, policy)
	}
	return policies, nil
}

func completeGameAndPolicies(games protocol.Games) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, partial string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return app.CompleteGame(games)(command, args, partial)
		}
		var bots []string
		if p, err := games.Find(args[0]); err == nil {
			for _, bot := range p.Game().Info().Bots {
				if strings.HasPrefix(bot.Name, partial) {
					bots = append(bots, cobra.CompletionWithDesc(bot.Name, bot.Summary))
				}
			}
		}
		return bots, cobra.ShellCompDirectiveDefault
	}
}

func completeVariant(games protocol.Games) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) (variants []string, _ cobra.ShellCompDirective) {
		if len(args) > 0 {
			if p, err := games.Find(args[0]); err == nil {
				variants = p.Game().Info().VariantIDs()
			}
		}
		return variants, cobra.ShellCompDirectiveNoFileComp
	}
}

func addPriceFlag(command *cobra.Command, prices *[]string) {
	command.Flags().StringArrayVar(prices, "price", nil,
		"a model's price as `MODEL=INPUT,OUTPUT`, in dollars a million tokens")
}
