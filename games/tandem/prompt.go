package tandem

import (
	_ "embed"
	"strconv"
	"strings"

	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// rulesTemplate is the system prompt, with a {placeholder} for each configured number.
//
//go:embed rules.txt
var rulesTemplate string

const guidanceHeading = "Guidance from your operator follows. " +
	"Use it where it does not conflict with the rules or the reply format.\n\n"

const retryHint = "\n\n" + `Your last reply could not be used. Reply with one short JSON object only, ` +
	`with numbers for "drive", "effort", "yield", "twist" and "brace".`

func systemPrompt(rules sim.Rules) string {
	number := func(v, unit int64) string {
		return strconv.FormatFloat(float64(view.Hundredths(float64(v)/float64(unit))), 'f', -1, 64)
	}
	seconds := func(ticks int) string { return number(int64(ticks), sim.TicksPerSecond) }
	return strings.NewReplacer(
		"{turn}", seconds(rules.TurnTicks), "{regrip}", seconds(rules.RegripTicks), "{limit}", seconds(rules.MaxTicks),
		"{force}", number(rules.MaxForce, view.Newton), "{grip}", number(rules.GripLimit, view.Newton),
		"{cap}", number(rules.DamageCap, 1),
	).Replace(strings.TrimSpace(rulesTemplate))
}

//go:embed starter.md
var starter string
