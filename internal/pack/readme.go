package pack

import (
	"encoding/json"
	"fmt"
	"strings"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/settings"
)

// generateReadme describes a game from its own value: the rules as a model is told them, and its lists.
func generateReadme(g game.Game) (string, error) {
	info := g.Info()
	config, err := settings.ForVariant(g, "")
	if err != nil {
		return "", err
	}
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n%s\n", info.Title, info.Summary)
	if rules := openingRules(g, config); rules != "" {
		fmt.Fprintf(&page, "\n## Rules\n\nAs the first seat to act is told them:\n\n%s\n", fenced(rules))
	}
	fmt.Fprintf(&page, "\n## Entering\n\nA policy is a strategy prompt of at most %d characters in `PLAYER_PROMPT`, "+
		"a bot's name in `PLAYER_SCRIPTED`, or a player of your own. When a seat gives no usable order, `%s` plays "+
		"that turn.\n", info.PromptCap, info.Fallback)
	if info.Starter != "" {
		fmt.Fprintf(&page, "\nA prompt to begin from:\n\n%s\n", fenced(info.Starter))
	}
	page.WriteString("\n## Bots\n\n")
	for _, bot := range info.Bots {
		fmt.Fprintf(&page, "- `%s`: %s\n", bot.Name, bot.Summary)
	}
	page.WriteString("\n## Variants\n\n")
	for _, variant := range info.Variants {
		fmt.Fprintf(&page, "- `%s`: %s\n", variant.ID, variant.Summary)
	}
	page.WriteString("\n## Settings\n\n")
	for _, setting := range settings.Describe(config) {
		if setting.Key == "seed" {
			fmt.Fprintf(&page, "- `seed`, drawn afresh unless it is given: %s\n", setting.Help)
		} else if !setting.Hosted {
			value, _ := json.Marshal(setting.Value.Interface())
			fmt.Fprintf(&page, "- `%s`, by default `%s`: %s\n", setting.Key, value, setting.Help)
		}
	}
	return page.String(), nil
}

// openingRules is the system prompt of the first turn's first question. It is empty if that turn asks none.
func openingRules(g game.Game, config game.Config) string {
	e, err := episode.New(g, config, episode.Bots(config.Terms().Seats(), g.Info().Fallback))
	if err != nil {
		return ""
	}
	for _, request := range e.Pending() {
		if request.Kind != game.KindAction {
			return e.Match().Ask(request).Rules()
		}
	}
	return ""
}

// fenced quotes text, which may hold ordinary fences of its own.
func fenced(text string) string { return "`````text\n" + strings.TrimSpace(text) + "\n`````" }
