package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/internal/cli/app"
	"cogarena/internal/usage"
	"cogarena/internal/version"
)

func gamesCommand(games protocol.Games) *cobra.Command {
	var starter bool
	command := &cobra.Command{
		Use:               "games [GAME]",
		Short:             "List the games, or one game's variants, bots and settings",
		Example:           "  cogarena games\n  cogarena games tandem\n  cogarena games lantern --starter > hider.md",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: app.CompleteGame(games),
		RunE: func(command *cobra.Command, args []string) error {
			out := command.OutOrStdout()
			if len(args) == 0 {
				if starter {
					return usage.Errorf("--starter needs a game: %s", strings.Join(games.Names(), ", "))
				}
				listGames(out, games)
				return nil
			}
			p, err := app.FindGame(games, args[0])
			if err != nil {
				return err
			}
			if starter {
				fmt.Fprintln(out, strings.TrimSpace(p.Game().Info().Starter))
			} else {
				describeGame(out, p.Game())
			}
			return nil
		},
	}
	command.Flags().BoolVar(&starter, "starter", false, "print a commented starter prompt")
	return command
}

func listGames(out io.Writer, games protocol.Games) {
	for _, p := range games {
		info := p.Game().Info()
		fmt.Fprintf(out, "%s: %s, %s\n  %s\n  Variants: %s\n  Bots: %s\n\n",
			info.Name, info.Title, seatsInWords(info),
			info.Summary, strings.Join(info.VariantIDs(), ", "), strings.Join(info.BotNames(), ", "))
	}
	fmt.Fprintf(out, "`%s games GAME` lists a game's settings, and `%[1]s play GAME` plays it.\n", version.Program())
}

func seatsInWords(info *game.Info) string {
	switch {
	case info.Seats == 1:
		return "solo"
	case info.FreeForAll:
		return fmt.Sprintf("%d seats, each for itself", info.Seats)
	case !info.Competitive():
		return fmt.Sprintf("%d seats, co-operative", info.Seats)
	}
	sizes := make([]int, len(info.Teams))
	for seat := range info.Seats {
		sizes[info.Side(seat)]++
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", " v ")
}

func describeGame(out io.Writer, g game.Game) {
	info := g.Info()
	fmt.Fprintf(out, "%s, %s\n%s\nA prompt may have %d characters; %s stands in when a model's reply cannot be used.\n",
		info.Title, seatsInWords(info), info.Summary, info.PromptCap, info.Fallback)

	var variants, bots, rules, hosted [][]string
	for _, variant := range info.Variants {
		variants = append(variants, []string{variant.ID, variant.Summary})
	}
	for _, bot := range info.Bots {
		bots = append(bots, []string{bot.Name, bot.Summary})
	}
	for _, setting := range settings.Describe(g.NewConfig()) {
		row := []string{setting.Key, defaultInWords(setting), setting.Range.String(), setting.Help}
		if setting.OneOf != nil {
			row[len(row)-1] += " It is " + setting.Expected() + "."
		}
		if setting.Hosted {
			hosted = append(hosted, row)
		} else {
			rules = append(rules, row)
		}
	}
	section := func(rows [][]string, header ...string) {
		fmt.Fprintln(out)
		printTable(out, header, rows)
	}
	section(variants, "Variant", "")
	section(bots, "Bot", "")
	section(rules, "Setting", "Default", "Allowed", "")
	section(hosted, "Hosted setting", "Default", "Allowed", "")
}

func defaultInWords(setting settings.Setting) string {
	switch kind := setting.Value.Kind(); {
	case setting.Key == "seed":
		return "random"
	case kind == reflect.Slice, kind == reflect.Pointer:
		return ""
	}
	value, _ := json.Marshal(setting.Value.Interface())
	return strings.Trim(string(value), `"`)
}
