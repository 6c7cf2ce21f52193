package cooking

import (
	"fmt"
	"strings"

	"cogarena/game"
	"cogarena/games/cooking/sim"
)

const (
	feedLines    = 8
	maxFeedRunes = 130
)

// FeedLine is a line of the spectators' running commentary.
type FeedLine struct {
	Tick int    `json:"t"`
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Feed returns the latest lines of commentary, oldest first.
func (r *record) Feed() []FeedLine {
	moments := r.walked().Totals.moments
	feed := make([]FeedLine, 0, feedLines)
	for _, m := range moments[max(0, len(moments)-feedLines):] {
		kind, text := r.comment(m)
		feed = append(feed, FeedLine{m.tick, kind, game.CutLine(text, maxFeedRunes)})
	}
	return feed
}

func (t *tape) comment(m moment) (kind, text string) {
	switch e, l := m.event, m.landing; {
	case l != nil && l.Cause != "":
		return "fallback", fmt.Sprintf("%s fell back to %s - %s", t.seats[l.Seat].Alias, t.config.FallbackBot, l.Cause)
	case l != nil:
		return "say", t.seats[l.Seat].Alias + ": " + l.Plan.Say
	case e.Kind == sim.Serve:
		return "serve", fmt.Sprintf("%s serves %s - dish %d", t.seats[e.Slot].Alias, e.Recipe, e.Dish)
	case e.Kind == sim.OrderExpire:
		return "expire", fmt.Sprintf("ticket %s expires - nobody served it", e.Recipe)
	case e.Kind == sim.Deposit:
		return "handoff", fmt.Sprintf("%s leaves %s on the counter", t.seats[e.Slot].Alias, strings.ReplaceAll(e.Item.String(), "_", " "))
	case e.Kind == sim.PotBurn:
		return "burn", "the pot burns - nobody plated it"
	}
	return "burn", "the fryer burns - nobody plated it"
}

// Story tells what was served, by whom, and what went wrong.
func (r *record) Story() []string {
	if r.reason == reasonNoPlayers {
		return []string{"Nobody came, and the kitchen stayed dark."}
	}
	end := r.walked()
	w, totals := end.World, &end.Totals
	lines := []string{fmt.Sprintf("%s: the team served %d of %s", w.Kitchen.Title, w.Dishes(), count(totals.Arrived, "ticket", "tickets"))}
	if w.Dishes() == 0 {
		lines[0] += "."
	} else {
		lines[0] += fmt.Sprintf(" (%d soup, %d salad, %d fries).", totals.Served[sim.Soup], totals.Served[sim.Salad], totals.Served[sim.Fries])
		lines = append(lines, r.tellService(end)...)
	}
	lines = append(lines, tellMishaps(totals)...)
	if plans, given := countPlans(r.landings); plans > 0 {
		lines = append(lines, fmt.Sprintf("Models gave %d of the %s asked of them.", given, count(plans, "plan", "plans")))
	}
	if r.reason == reasonDeadline {
		lines = append(lines, fmt.Sprintf("Play was cut short at tick %d of %d.", w.Tick, w.MaxSteps))
	}
	return lines
}

func (t *tape) tellService(end *Walker) []string {
	var first *moment
	var run, longest int
	for i, m := range end.Totals.moments {
		switch {
		case m.landing != nil:
		case m.event.Kind == sim.OrderExpire:
			run = 0
		case m.event.Kind == sim.Serve:
			if run++; first == nil {
				first = &end.Totals.moments[i]
			}
			longest = max(longest, run)
		}
	}
	busiest := 0
	for seat, cog := range end.World.Cogs {
		if cog.Delivered > end.World.Cogs[busiest].Delivered {
			busiest = seat
		}
	}
	lines := []string{fmt.Sprintf("%s opened service with %s at tick %d, and %s carried the most to the pass, %d.",
		t.seats[first.event.Slot].Alias, first.event.Recipe, first.tick, t.seats[busiest].Alias, end.World.Cogs[busiest].Delivered)}
	if longest > 1 {
		lines = append(lines, fmt.Sprintf("The best run was %d dishes without a lost ticket.", longest))
	}
	return lines
}

func tellMishaps(totals *Totals) []string {
	// Fewer failed moves than this on one tile are no story.
	const worthTelling = 10
	lines := []string{"Nothing burned."}
	if burns := totals.PotBurns + totals.FryerBurns; burns > 0 {
		lines[0] = fmt.Sprintf("%s burned: %d in the pot and %d in the fryer.", count(burns, "batch", "batches"), totals.PotBurns, totals.FryerBurns)
	}
	if jam := totals.hottest(); jam != nil && jam.Moves >= worthTelling {
		lines = append(lines, fmt.Sprintf("The sorest spot was %s, where %d moves came to nothing.", jam.At, jam.Moves))
	}
	return lines
}
