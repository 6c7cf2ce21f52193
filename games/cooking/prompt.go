package cooking

import (
	"cmp"
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// rulesTemplate is the system prompt, with a {placeholder} for each configured number.
//
//go:embed rules.txt
var rulesTemplate string

const retryHint = `Your last reply could not be used. Reply with one short JSON object only, ` +
	`whose "station" is one of your legal stations.`

func systemPrompt(config *Public, alias string) string {
	kitchen, number := sim.FindKitchen(config.Layout), strconv.Itoa
	drawn := []string{"  " + "012345678901234"[:kitchen.Width]}
	for y, row := range kitchen.Rows {
		drawn = append(drawn, number(y)+" "+strings.ReplaceAll(row, "@", "."))
	}
	var legend []string
	for _, station := range sim.Stations {
		legend = append(legend,
			fmt.Sprintf("%c %s %s", station.Letter(), station, view.PointOf(kitchen.Place[station])))
	}
	return strings.NewReplacer(
		"{alias}", alias, "{ticks}", number(config.MaxSteps), "{interval}", number(config.PlanInterval),
		"{interarrival}", number(config.TicketInterarrival), "{deadline}", number(config.TicketDeadline),
		"{chop}", number(config.ChopTicks), "{wash}", number(config.WashTicks),
		"{soupCook}", number(config.SoupCookTicks), "{soupBurn}", number(config.SoupBurnTicks),
		"{friesCook}", number(config.FriesCookTicks), "{friesBurn}", number(config.FriesBurnTicks),
		"{kitchen}", kitchen.Title, "{obstacle}", kitchen.Obstacle,
		"{map}", strings.Join(drawn, "\n"), "{legend}", strings.Join(legend, ", "),
		"{sight}", number(view.Reach), "{say}", number(replay.MaxSay), "{note}", number(maxNote),
	).Replace(strings.TrimSpace(rulesTemplate))
}

// report puts a briefing into words.
func report(b *view.Briefing) string {
	var text strings.Builder
	line := func(format string, values ...any) { fmt.Fprintf(&text, format+"\n", values...) }
	line("Turn %d of %d, tick %d of %d, in %s. Dishes served: %d. Live tickets: %d.",
		b.Turn, b.Turns, b.Tick, b.Ticks, b.Kitchen, b.Dishes, b.LiveTickets)
	line("You are %s at %s, holding %s. So far you have served %d and been blocked %s.",
		b.You.Alias, b.You.At, cmp.Or(b.You.Holding, "nothing"), b.You.Delivered,
		view.Count(b.You.Blocked, "time", "times"))
	for _, mate := range b.Teammates {
		if seen := mate.Seen; seen != nil {
			line("%s, %s: at %s, holding %s.", mate.Alias, when(seen.Ago), seen.At, cmp.Or(seen.Holding, "nothing"))
		} else {
			line("%s: not seen yet.", mate.Alias)
		}
	}
	if len(b.Stations) == 0 || b.Stations[0].Name != sim.Board.String() {
		line("board: not seen yet.")
	}
	for _, station := range b.Stations {
		line("%s %s, %s: %s.", station.Name, station.At, when(station.Ago), station.State)
	}
	for _, counter := range b.Counters {
		line("counter %s, when last seen: %s.", counter.At, counter.Item)
	}
	if b.Jam != nil {
		line("The team has been blocked most at %s: %s so far.", b.Jam.At, view.Count(b.Jam.Moves, "time", "times"))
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

func when(ago int) string {
	if ago == 0 {
		return "now"
	}
	return view.Count(ago, "tick ago", "ticks ago")
}

//go:embed starter.md
var starter string
