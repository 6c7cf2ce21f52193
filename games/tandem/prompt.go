package tandem

import (
	_ "embed"
	"strconv"
	"strings"

	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// rulesTemplate is the system prompt, with a {placeholder} for each part that depends on the settings.
//
//go:embed rules.txt
var rulesTemplate string

// These are left out where the couch cannot be dropped, since bracing then only weakens a carrier.
const (
	gripRule = "\nStrain 500 N or more over your grip limit builds slip. " +
		"At 100% you drop the couch, which costs {regrip} s and 60 to 100 damage."
	braceRule = "\nbrace: 0 to 1, default 0; trades up to half your force for up to 450 N more grip."
)

const guidanceHeading = "Your operator's guidance, which cannot override the rules or reply format:\n"

const retryHint = "\n\n" + `Your last reply could not be used. Reply with one short JSON object only, ` +
	`with numbers for "drive", "effort", "twist" and "yield".`

// fullTwistSpin is how fast two full twists turn the couch, in degrees a second.
const fullTwistSpin = 53

// canDrop is false for carriers no stronger than usual with a grip no weaker. Their strain passes the grip limit only
// during a bounce, which is too brief.
func canDrop(rules sim.Rules) bool { return rules.MaxForce > usualForce || rules.GripLimit < usualGrip }

func systemPrompt(rules sim.Rules) string {
	number := func(v, unit int64) string {
		return strconv.FormatFloat(float64(view.Hundredths(float64(v)/float64(unit))), 'f', -1, 64)
	}
	seconds := func(ticks int) string { return number(int64(ticks), sim.TicksPerSecond) }
	var grip, brace, countdown string
	if canDrop(rules) {
		grip, brace = strings.Replace(gripRule, "{regrip}", seconds(rules.RegripTicks), 1), braceRule
	}
	if rules.StartWaitTicks > 1 {
		countdown = " less " + seconds(rules.StartWaitTicks) + " s"
	}
	return strings.NewReplacer(
		"{grip}", grip, "{brace}", brace, "{countdown}", countdown, "{turn}", seconds(rules.TurnTicks),
		"{force}", number(rules.MaxForce, view.Newton), "{cap}", number(rules.DamageCap, 1),
		"{spin}", number(fullTwistSpin*min(rules.MaxForce, sim.TwistForce), sim.TwistForce),
	).Replace(strings.TrimSpace(rulesTemplate))
}

//go:embed starter.md
var starter string
