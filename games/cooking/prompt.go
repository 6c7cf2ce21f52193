package cooking

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

const rulesTemplate = `You are {alias}, one of four cogs who run a kitchen together for {ticks} ticks. Every cog scores the number of dishes that the team serves, whoever serves them.

TICKETS
A ticket goes up every {interarrival} ticks and can be served for {deadline} ticks. They ask in turn for soup, salad, soup, fries, salad, and then again. A dish counts when it is carried to the pass while a ticket for it is live.

RECIPES
Veg and meat come from their stations and take {chop} uses of the chopping station, which works on one at a time.
- Salad: leave chopped veg on the chopping station, then bring a clean plate to it.
- Soup: put chopped veg and chopped meat in the pot. It cooks for {soupCook} ticks, and burns unless a clean plate comes within {soupBurn} more.
- Fries: put chopped veg in the fryer. They cook for {friesCook} ticks, and burn unless a clean plate comes within {friesBurn} more.
Serving leaves a dirty plate in the cog's hands, and washing it takes {wash} uses of the sink. The plate station never runs out.
A cog moves one tile a tick, cannot pass through another, and carries one item. Any counter holds one item, so handing something across a counter can beat walking round. A cog sees about {sight} tiles in each direction.

THE KITCHEN: {kitchen}
{obstacle}
{map}
Positions are (x,y): x is the column and y the row, both from 0 at the top left. # is a counter and . is floor.
{legend}.

YOUR PLAN
You do not steer step by step. About every {interval} ticks you give a standing plan, which takes some ticks to arrive. A controller then walks, fetches and cooks by it until the next one. Reply with one JSON object and nothing else:
{"station": "chop", "recipe": "any", "zone": "any", "handoff": "none", "yield_to": "none", "say": "", "note": ""}
- station: the station whose work you put first. It must be one of your legal stations. You work ahead for it and wait near it, and help elsewhere only with urgent work.
    veg, meat, plate: fetch from that supply.  chop: chop ingredients and plate salads.  pot, fryer: make its dish, from ingredient to plate.  pass: serve.
    sink: wash dirty plates.  board: keep the tickets in sight.  hold: put your item down and stand out of the way.
- recipe: salad, soup or fries to put that dish first and make one ahead, or any.
- zone: left or right to take the work of that half first and hand over items that must leave it, pass to work from the inner counters, or any.
- handoff: the alias of a team-mate for whom you leave items on a counter when that team-mate is free and better placed, or none.
- yield_to: the alias of a team-mate to whom you give way, in traffic and over jobs, or none.
- say: up to {say} characters. Team-mates read it before their next plans, and so do spectators.
- note: up to {note} characters that only you see, with your next report. You remember nothing else.`

const retryHint = `Your last reply could not be used. Reply with one short JSON object only, whose "station" is one of your legal stations.`

func systemPrompt(config *Public, alias string) string {
	kitchen, number := sim.FindKitchen(config.Layout), strconv.Itoa
	drawn := []string{"  " + "012345678901234"[:kitchen.Width]}
	for y, row := range kitchen.Rows {
		drawn = append(drawn, number(y)+" "+strings.ReplaceAll(row, "@", "."))
	}
	var legend []string
	for _, station := range sim.Stations {
		legend = append(legend, fmt.Sprintf("%c %s %s", station.Letter(), station, view.PointOf(kitchen.Place[station])))
	}
	return strings.NewReplacer(
		"{alias}", alias, "{ticks}", number(config.MaxSteps), "{interval}", number(config.PlanInterval),
		"{interarrival}", number(config.TicketInterarrival), "{deadline}", number(config.TicketDeadline),
		"{chop}", number(config.ChopTicks), "{wash}", number(config.WashTicks),
		"{soupCook}", number(config.SoupCookTicks), "{soupBurn}", number(config.SoupBurnTicks),
		"{friesCook}", number(config.FriesCookTicks), "{friesBurn}", number(config.FriesBurnTicks),
		"{kitchen}", kitchen.Title, "{obstacle}", kitchen.Obstacle, "{map}", strings.Join(drawn, "\n"), "{legend}", strings.Join(legend, ", "),
		"{sight}", number(view.Reach), "{say}", number(maxSay), "{note}", number(maxNote),
	).Replace(rulesTemplate)
}

// report puts a briefing into words.
func report(b *view.Briefing) string {
	var text strings.Builder
	line := func(format string, values ...any) { fmt.Fprintf(&text, format+"\n", values...) }
	line("Turn %d of %d, tick %d of %d, in %s. Dishes served: %d. Live tickets: %d.", b.Turn, b.Turns, b.Tick, b.Ticks, b.Kitchen, b.Dishes, b.LiveTickets)
	line("You are %s at %s, holding %s. So far you have served %d and been blocked %s.",
		b.You.Alias, b.You.At, cmp.Or(b.You.Holding, "nothing"), b.You.Delivered, count(b.You.Blocked, "time", "times"))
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
		line("The team has been blocked most at %s: %s so far.", b.Jam.At, count(b.Jam.Moves, "time", "times"))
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
	return count(ago, "tick ago", "ticks ago")
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

const starter = `<!--
A Collab Cooking strategy. The model gets the rules and the map, then this text, then a report of what its cog has seen;
"cogarena prompt" shows it all. Comments like this one are dropped, and the rest may run to 1200 characters.
The model does not move the cog. Every 50 ticks it picks a station to work at, and a controller does the walking.
-->

<!-- Dividing the work: "station" and "recipe". Team-mates may be bots that never speak, so judge by what they carry. -->
Take the job that nobody else is doing. Every dish goes through the chopping station, so one cog should keep it busy,
but never more than two. If team-mates hold veg or meat, work the pot. If food is ready or has burned, take the pass.
Keep your job while dishes keep coming, since changing jobs wastes a walk. Never choose sink, board or hold.
Leave recipe as any unless two tickets for one dish are live.

<!-- Traffic: "zone", "handoff" and "yield_to" matter most in the divided and the narrow kitchens. The last two can cost dishes. -->
Leave handoff and yield_to as none, unless no dish has been served since your last turn and your blocked count is
climbing: then yield to the cog nearest to you.

<!-- Talk: "say" reaches the other prompt seats a turn later; "note" is the model's only memory. -->
In say, claim your job in a few words. In note, write the team's dishes and your blocked count, to compare next time.
`
