package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/game/protocol"
	"cogarena/internal/version"
)

// exampleGame finds the game in a line of an example.
var exampleGame = regexp.MustCompile(
	`^\s*cogarena (?:games|play|prompt|drill|eval|compare|improve|tournament|serve|player|package|bench) ([a-z]\S*)`)

// fitExamples rewrites the help for a program that has other games, or another name. An example of a game that it
// lacks gives way to one that needs nothing of a game but its name and bots.
func fitExamples(command *cobra.Command, games protocol.Games) {
	all := strings.Split(command.Example, "\n")
	lines := slices.DeleteFunc(slices.Clone(all), func(line string) bool {
		match := exampleGame.FindStringSubmatch(line)
		return match != nil && !slices.Contains(games.Names(), match[1])
	})
	if len(lines) < len(all) {
		lines = slices.Insert(lines, 0, plainExample(command, games))
	}
	command.Example = strings.ReplaceAll(strings.Join(lines, "\n"), "  cogarena ", "  "+version.Program()+" ")
	for _, subcommand := range command.Commands() {
		fitExamples(subcommand, games)
	}
}

func plainExample(command *cobra.Command, games protocol.Games) string {
	info := games[0].Game().Info()
	if !command.HasParent() {
		return "  cogarena play " + info.Name
	}
	bots := info.BotNames()
	return "  cogarena " + strings.NewReplacer(
		"[GAME]", info.Name, "GAME", info.Name, "A B", "old.md new.md", "POLICY POLICY...", strings.Join(bots, " "),
		"[POLICY...]", "prompt.md "+info.Fallback, "POLICY...", "prompt.md", "POLICY", "prompt.md",
		"DIR", "dist",
		"START.md", "prompt.md --max-cost 20 --out best.md",
	).Replace(command.Use)
}
