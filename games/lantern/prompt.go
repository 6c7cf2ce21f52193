package lantern

import (
	_ "embed"
	"regexp"
	"strconv"
	"strings"

	"cogarena/games/lantern/sim"
)

// The system prompt, with a {placeholder} for each configured number, and each role's part of it.
var (
	//go:embed rules.txt
	rulesTemplate string
	//go:embed rules_hider.txt
	hiderRules string
	//go:embed rules_seeker.txt
	seekerRules string
)

// systemPrompt gives the rules of one role.
func systemPrompt(rules sim.Rules, hider bool) string {
	role, part, goal := "seeker", seekerRules, "You score by finding all three hiders early in a hunt of {hunt} s."
	if hider {
		role, part = "hider", hiderRules
		goal = "After {prep} s to build, each hider scores for every second unfound in a hunt of {hunt} s."
	}
	text := strings.NewReplacer("{role}", role, "{goal}", goal, "{part}", strings.TrimSpace(part)).Replace(
		rulesTemplate)
	seconds := func(ticks int) string {
		return strconv.FormatFloat(float64(ticks*100/sim.TicksPerSecond)/100, 'f', -1, 64)
	}
	return strings.NewReplacer(
		"{prep}", seconds(rules.PrepTicks), "{hunt}", seconds(rules.HuntTicks), "{turn}", seconds(rules.TurnTicks),
		"{lockOn}", seconds(rules.LockOnTicks), "{lock}", seconds(rules.LockTicks), "{pry}", seconds(rules.PryTicks),
		"{range}", strconv.Itoa(rules.LanternRange), "{bubble}", strconv.Itoa(rules.Bubble),
		"{cone}", strconv.Itoa((rules.ConeBrads*360+sim.FullTurn/2)/sim.FullTurn),
	).Replace(strings.TrimSpace(text))
}

func retryHint(hider bool) string {
	return `Your last reply could not be used. Reply with one short JSON object only, ` +
		`with nothing nested, whose "intent" is one of ` +
		intentsOf(hider) + "."
}

func intentsOf(hider bool) string {
	var names []string
	for intent, name := range sim.IntentNames {
		if sim.Intent(intent).Suits(hider) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// DefaultStrategy is the prompt of a bundled player that is given none: the starter without its comments.
func DefaultStrategy() string {
	return strings.TrimSpace(regexp.MustCompile(`(?s)<!--.*?-->\n`).ReplaceAllString(starter, ""))
}

//go:embed starter.md
var starter string
