package cooking_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"cogarena/game"
	"cogarena/games/cooking"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

func TestPlansAreAskedOfConnectedPromptSeatsAtTheStartOfEachInterval(t *testing.T) {
	match := start(t, `{"max_steps":32,"plan_interval_steps":10}`)
	match.Seat(1, game.Policy{Kind: game.Prompted, Absent: true})
	var asked []game.Request
	for !match.Over() {
		requests, _ := match.Open()
		asked = append(asked, requests[sim.Seats:]...)
		match.SetConnected(1, match.Tick() > 25)
		step(match)
	}
	plan := func(seat, turn, tick int) game.Request {
		return game.Request{Seat: seat, Kind: game.KindPlan, Turn: turn, Tick: tick}
	}
	want := []game.Request{plan(0, 1, 1), plan(0, 2, 11), plan(0, 3, 21), plan(0, 4, 31), plan(1, 4, 31)}
	if !slices.Equal(asked, want) {
		t.Errorf("asked %v, want %v", asked, want)
	}
}

func TestThePromptStatesTheConfiguredNumbers(t *testing.T) {
	rules := start(t, `{"max_steps":777,"ticket_interarrival":31,"ticket_deadline":91,"chop_ticks":17,"wash_ticks":19,
		"soup_cook_ticks":41,"soup_burn_ticks":43,"fries_cook_ticks":47,"fries_burn_ticks":53,
		"plan_interval_steps":61}`).Ask(game.Request{}).Rules()
	for _, want := range []string{
		"for 777 ticks", "every 31 ticks", "for 91 ticks", "take 17 uses", "for 41 ticks", "within 43",
		"for 47 ticks", "within 53", "Every 61 ticks", "plus 0.01", "25 ticks later",
	} {
		if !strings.Contains(rules, want) {
			t.Errorf("the rules lack %q", want)
		}
	}
}

func TestThePromptLeavesOutWhatCannotApply(t *testing.T) {
	for _, c := range []struct{ phrase, with, without string }{
		{"unless the board has 2", `{"order_queue_max":2}`, `{"order_queue_max":2,"ticket_deadline":35}`},
		{"note", `{}`, `{"plan_interval_steps":900}`},
		{"inner counters", `{"layout":"circuit"}`, `{"layout":"cramped"}`},
		{"only when urgent", `{"layout":"circuit"}`, `{"layout":"ring"}`},
	} {
		says := func(settings string) bool {
			return strings.Contains(start(t, settings).Ask(game.Request{}).Rules(), c.phrase)
		}
		if !says(c.with) || says(c.without) {
			t.Errorf("%q must be said under %s, and not under %s", c.phrase, c.with, c.without)
		}
	}
}

func TestEverySeatAndSeedSharesOneSystemPrompt(t *testing.T) {
	system := func(settings string, seat int) string {
		question := start(t, settings).Ask(game.Request{Seat: seat})
		return question.Prompt(question.Rules(), "Chop.", "").System
	}
	if one := system(`{"seed":1}`, 0); one != system(`{"seed":2}`, 3) || !strings.HasSuffix(one, "Chop.") {
		t.Errorf("the system prompt varies, or does not end with the strategy:\n%s", one)
	}
}

func TestASayReachesTheTeamAndANoteOnlyItsSeat(t *testing.T) {
	match := start(t, `{}`)
	step(match)
	say, note := strings.Repeat("s", 120), strings.Repeat("n", 200)
	for seat := range sim.Seats {
		plan := view.NoPlan
		plan.Station, plan.Say = "pot", say
		if seat == 0 {
			plan.Note = note
		}
		match.DeliverPlan(game.Decision{Request: game.Request{Seat: seat, Tick: 1}, Order: plan})
	}
	// A fallback leaves what was said as it was.
	match.DeliverPlan(game.Decision{Request: game.Request{Tick: 51}})
	for seat := range sim.Seats {
		question := match.Ask(game.Request{Seat: seat})
		user := question.Prompt("", "", "").User
		if strings.Count(user, say) != 3 || strings.Contains(user+string(question.View()), note) != (seat == 0) ||
			utf8.RuneCountInString(user) > 2000 {
			t.Errorf("seat %d is told:\n%s", seat, user)
		}
	}
}

func TestAPlanNamesItsTeamMatesBySlot(t *testing.T) {
	match := start(t, `{}`)
	order, err := match.Ask(game.Request{}).Read(game.Object{
		"station": "pot", "handoff": match.Alias(2), "yield_to": match.Alias(0),
	})
	plan, _ := order.(view.Plan)
	if err != nil || *plan.HandoffSeat != 2 || plan.YieldSeat != nil || plan.YieldTo != view.None {
		t.Errorf("the plan is %+v, %v", order, err)
	}
}

func TestTheStarterFitsTheCap(t *testing.T) {
	var kept strings.Builder
	for part := range strings.SplitSeq(cooking.Game{}.Info().Starter, "-->") {
		text, _, _ := strings.Cut(part, "<!--")
		kept.WriteString(text)
	}
	if kept.Len() == 0 || kept.Len() > cooking.MaxPrompt {
		t.Errorf("the starter has %d characters", kept.Len())
	}
}
