package cooking

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// rulesTemplate is the system prompt, with a {placeholder} for whatever the config decides.
//
//go:embed rules.txt
var rulesTemplate string

const retryHint = `Your last reply could not be used. Reply with one short JSON object only, ` +
	`whose "station" is one of your legal stations.`

// systemPrompt depends on neither the seat nor the seed, so that a provider can cache one for them all.
func systemPrompt(config *Public) string {
	kitchen, number := sim.FindKitchen(config.Layout), strconv.Itoa
	drawn := []string{"  " + "012345678901234"[:kitchen.Width]}
	for y, row := range kitchen.Rows {
		drawn = append(drawn, number(y)+" "+strings.ReplaceAll(row, "@", "."))
	}
	var legend []string
	for _, station := range sim.Stations {
		legend = append(legend, fmt.Sprintf("%c %s", station.Letter(), station))
	}
	return strings.TrimSpace(strings.NewReplacer(append(phrasesThatApply(config, kitchen),
		"{ticks}", number(config.MaxSteps), "{delay}", number(planDelay), "{chop}", number(config.ChopTicks),
		"{interarrival}", number(config.TicketInterarrival), "{deadline}", number(config.TicketDeadline),
		"{soupCook}", number(config.SoupCookTicks), "{soupBurn}", number(config.SoupBurnTicks),
		"{friesCook}", number(config.FriesCookTicks), "{friesBurn}", number(config.FriesBurnTicks),
		"{obstacle}", kitchen.Obstacle, "{map}", strings.Join(drawn, "\n"), "{legend}", strings.Join(legend, ", "),
		"{sight}", number(view.Reach), "{say}", number(replay.MaxSay),
	)...).Replace(rulesTemplate))
}

// phrasesThatApply pairs placeholders with the words for rules that hold only in some kitchens or under some settings.
func phrasesThatApply(config *Public, kitchen *sim.Kitchen) []string {
	var unlessFull, innerZone, noteKey, noteLine string
	howOften, duty := "You give one plan.", "work up to three tickets ahead, its errands first"
	if config.TicketDeadline/config.TicketInterarrival >= config.OrderQueueMax {
		unlessFull = fmt.Sprintf(", unless the board has %d,", config.OrderQueueMax)
	}
	if slices.Contains(kitchen.Inner[:], true) {
		innerZone = " (or pass, the inner counters)"
	}
	if bots.TurnsDownErrands(kitchen) {
		duty = "do its work, up to three tickets ahead, and help elsewhere only when urgent"
	}
	if config.turns(0) > 1 {
		howOften = fmt.Sprintf("Every %d ticks you give a plan.", config.PlanInterval)
		noteKey, noteLine = `,"note":""`, fmt.Sprintf("- note: up to %d characters, your only memory.", maxNote)
	}
	return []string{
		"{unlessFull}", unlessFull, "{innerZone}", innerZone, "{duty}", duty,
		"{howOften}", howOften, "{noteKey}", noteKey, "{noteLine}", noteLine,
	}
}

// report puts a briefing into words.
func report(b *view.Briefing) string {
	var text strings.Builder
	line := func(format string, values ...any) { fmt.Fprintf(&text, format+"\n", values...) }
	line("Turn %d of %d, tick %d of %d. Dishes served: %d. Live tickets: %d.",
		b.Turn, b.Turns, b.Tick, b.Ticks, b.Dishes, b.LiveTickets)
	line("You are %s at %s, holding %s. You have served %d and been blocked %s.",
		b.You.Alias, b.You.At, cmp.Or(b.You.Holding, "nothing"), b.You.Delivered,
		view.Count(b.You.Blocked, "time", "times"))
	for _, mate := range b.Teammates {
		if seen := mate.Seen; seen != nil {
			line("%s%s: at %s, holding %s.", mate.Alias, seenAgo(seen.Ago), seen.At, cmp.Or(seen.Holding, "nothing"))
		} else {
			line("%s: not seen yet.", mate.Alias)
		}
	}
	if len(b.Stations) == 0 || b.Stations[0].Name != sim.Board.String() {
		line("board: not seen yet.")
	}
	for _, station := range b.Stations {
		// No plan turns on the sink, since clean plates never run out.
		if station.Name != sim.Sink.String() {
			line("%s %s%s: %s.", station.Name, station.At, seenAgo(station.Ago), station.State)
		}
	}
	var counters []string
	for _, counter := range b.Counters {
		counters = append(counters, fmt.Sprintf("%s %s", counter.Item, counter.At))
	}
	if len(counters) > 0 {
		line("On counters, when last seen: %s.", strings.Join(counters, ", "))
	}
	if b.Jam != nil {
		line("The team is blocked most at %s: %s.", b.Jam.At, view.Count(b.Jam.Moves, "time", "times"))
	}
	for _, mate := range b.Teammates {
		if mate.Say != "" {
			line("%s said: %q", mate.Alias, mate.Say)
		}
	}
	if b.LastPlan != nil {
		line("Your last plan: %s.", b.LastPlan)
		if b.LastPlan.Note != "" {
			line("Your note: %q", b.LastPlan.Note)
		}
	}
	line("Legal stations: %s.", strings.Join(b.LegalStations, ", "))
	return text.String()
}

// seenAgo is empty for what is in sight.
func seenAgo(ticks int) string {
	if ticks == 0 {
		return ""
	}
	return ", seen " + view.Count(ticks, "tick ago", "ticks ago")
}

//go:embed starter.md
var starter string
