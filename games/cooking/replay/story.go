package replay

import (
	"fmt"
	"strings"

	"cogarena/game"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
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
func (r *Report) Feed() []FeedLine {
	highlights := r.walked().Totals.highlights
	feed := make([]FeedLine, 0, feedLines)
	for _, h := range highlights[max(0, len(highlights)-feedLines):] {
		kind, text := r.comment(h)
		feed = append(feed, FeedLine{h.tick, kind, game.CutLine(text, maxFeedRunes)})
	}
	return feed
}

func (r *Recording) comment(h highlight) (kind, text string) {
	switch e, d := h.event, h.delivery; {
	case d != nil && d.Cause != "":
		return "fallback", fmt.Sprintf("%s fell back to %s - %s", r.seats[d.Seat].Alias, r.setup.FallbackBot, d.Cause)
	case d != nil:
		return "say", r.seats[d.Seat].Alias + ": " + d.Plan.Say
	case e.Kind == sim.Serve:
		return "serve", fmt.Sprintf("%s serves %s - dish %d", r.seats[e.Slot].Alias, e.Recipe, e.Dish)
	case e.Kind == sim.OrderExpire:
		return "expire", fmt.Sprintf("ticket %s expires - nobody served it", e.Recipe)
	case e.Kind == sim.Deposit:
		item := strings.ReplaceAll(e.Item.String(), "_", " ")
		return "handoff", fmt.Sprintf("%s leaves %s on the counter", r.seats[e.Slot].Alias, item)
	case e.Kind == sim.PotBurn:
		return "burn", "the pot burns - nobody plated it"
	}
	return "burn", "the fryer burns - nobody plated it"
}

// Story tells what was served, by whom, and what went wrong.
func (r *Report) Story() []string {
	if r.reason == ReasonNoPlayers {
		return []string{"Nobody came, and the kitchen stayed dark."}
	}
	end := r.walked()
	w, totals := end.World, &end.Totals
	tickets := view.Count(totals.Arrived, "ticket", "tickets")
	lines := []string{fmt.Sprintf("%s: the team served %d of %s", w.Kitchen.Title, w.Dishes(), tickets)}
	if w.Dishes() == 0 {
		lines[0] += "."
	} else {
		lines[0] += fmt.Sprintf(" (%d soup, %d salad, %d fries).",
			totals.Served[sim.Soup], totals.Served[sim.Salad], totals.Served[sim.Fries])
		lines = append(lines, r.tellService(end)...)
	}
	lines = append(lines, tellMishaps(totals)...)
	if plans, given := countPlans(r.deliveries); plans > 0 {
		lines = append(lines, fmt.Sprintf("Models gave %d of the %s asked of them.",
			given, view.Count(plans, "plan", "plans")))
	}
	if r.reason == ReasonDeadline {
		lines = append(lines, fmt.Sprintf("Play was cut short at tick %d of %d.", w.Tick, w.MaxSteps))
	}
	return lines
}

func (r *Recording) tellService(end *Walker) []string {
	var first *highlight
	var run, longest int
	for i, h := range end.Totals.highlights {
		switch {
		case h.delivery != nil:
		case h.event.Kind == sim.OrderExpire:
			run = 0
		case h.event.Kind == sim.Serve:
			run++
			if first == nil {
				first = &end.Totals.highlights[i]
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
		r.seats[first.event.Slot].Alias, first.event.Recipe, first.tick,
		r.seats[busiest].Alias, end.World.Cogs[busiest].Delivered)}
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
		lines[0] = fmt.Sprintf("%s burned: %d in the pot and %d in the fryer.",
			view.Count(burns, "batch", "batches"), totals.PotBurns, totals.FryerBurns)
	}
	if jam := totals.worstJam(); jam != nil && jam.Moves >= worthTelling {
		lines = append(lines, fmt.Sprintf("The sorest spot was %s, where %d moves came to nothing.", jam.At, jam.Moves))
	}
	return lines
}
