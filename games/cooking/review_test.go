package cooking_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// script has seat 0 take some actions, each a letter of ".NSWE", while the others stand still.
func script(match *cooking.Match, letters string) {
	for _, letter := range letters {
		step(match, sim.Action(strings.IndexRune(".NSWE", letter)), sim.Noop, sim.Noop, sim.Noop)
	}
}

func TestAccountsNameTheMistakeThatTheEventsShow(t *testing.T) {
	// In the cramped room, seat 0 starts at (4,1), beside the veg and four moves from the chopping station.
	const fetchVeg, toChopper = ".WN", "EEEES"
	for _, c := range []struct {
		actions    string
		seat       int
		kind, says string
	}{
		{".", 0, "did no work", "handled nothing, stood still for 50 of 50 ticks; the team served no dish and let 1"},
		{fetchVeg + strings.Repeat("N", 9), 0, "used a station to no effect", "to no effect 9 times"},
		{".SEE" + strings.Repeat("S", 30), 0, "stuck in traffic", "ran into a team-mate 30 times"},
		{".SEE" + strings.Repeat("S", 30), 2, "blocked a team-mate", "stood in the way of 30 moves at (6,3)"},
		{fetchVeg + toChopper + "SSWWSSSSEES", 0, "let food burn", "had filled the fryer, which burned"},
		{fetchVeg + toChopper + "SWWWWNEEEES", 0, "ruined a chop", "ending its chop with full hands"},
		{fetchVeg, 0, "stood idle", "served no dish, stood still for 48 of 50 ticks"},
	} {
		match := start(t, `{"layout":"cramped"}`)
		script(match, c.actions+strings.Repeat(".", 51-len(c.actions)))
		if got := match.Accounts(1)[c.seat]; got.Kind != c.kind || !strings.Contains(got.Outcome, c.says) {
			t.Errorf("after %s, seat %d is marked %q: %s", c.actions, c.seat, got.Kind, got.Outcome)
		}
	}
}

func TestAnAccountGivesThePlanAndWhenItArrived(t *testing.T) {
	match := start(t, `{}`)
	playAs(match, cooking.Brigade, 26)
	plan := view.NoPlan
	plan.Station, plan.Recipe = "pot", "soup"
	match.DeliverPlan(game.Decision{Request: game.Request{Tick: 1}, Order: plan})
	playAs(match, cooking.Brigade, 75)
	accounts := match.Accounts(1)
	if first, second := accounts[0], accounts[sim.Seats]; second.Order != "plan pot, for soup" ||
		first.Order != "no plan until tick 26, then plan pot, for soup" || *second.Target != (game.Point{X: 7, Y: 4}) {
		t.Errorf("the accounts are %+v and %+v", first, second)
	}
}

func TestTheScoresTermsAddUpAndMatchTheResults(t *testing.T) {
	for _, kitchen := range sim.Kitchens {
		match := start(t, `{"layout":"`+kitchen.Name+`"}`)
		playAs(match, cooking.Brigade, 900)
		var results replay.Results
		if err := json.Unmarshal(match.Results(), &results); err != nil {
			t.Fatal(err)
		}
		total := 0.0
		for _, term := range match.SplitScore(2) {
			total += term.Points
		}
		if math.Abs(total-results.Scores[2]) > 1e-9 || len(match.Accounts(0)) != 19*sim.Seats {
			t.Errorf("in %s, %v do not make %v", kitchen.Name, match.SplitScore(2), results.Scores[2])
		}
	}
}

func TestVariedRollOutsMeetTheSameLuckWhereverTheyBegin(t *testing.T) {
	orders := func(from, variation int) (orders [][sim.Seats]uint8) {
		match := start(t, `{}`)
		script(match, strings.Repeat(".", from))
		rollout := match.Rollout().(*cooking.Match)
		rollout.Vary(variation)
		for rollout.Tick() < 120 {
			script(rollout, ".")
			orders = append(orders, rollout.World().Order)
		}
		return orders[100-from:]
	}
	if !slices.Equal(orders(1, 1), orders(51, 1)) || slices.Equal(orders(1, 1), orders(1, 2)) {
		t.Error("the acting order must depend on the variation, and not on when it was drawn")
	}
}

func TestEstimatesAreNearWhatChampionsGoOnToScore(t *testing.T) {
	for _, settings := range []string{`{"layout":"ring"}`, `{"layout":"circuit","ticket_interarrival":40}`} {
		const episodes = 6
		bias := 0.0
		for variation := range episodes {
			rollout := start(t, settings).Rollout().(*cooking.Match)
			rollout.Vary(1 + variation)
			playAs(rollout, "chef", 451)
			estimate, known := rollout.Estimate(0, 9)
			if _, early := rollout.Estimate(0, 1); early || !known {
				t.Fatal("a roll-out must stop at its horizon, and no sooner")
			}
			playAs(rollout, "chef", 449)
			bias += (estimate - rollout.Outcome().Scores[0]) / episodes
		}
		if math.Abs(bias) > 1.5 {
			t.Errorf("with %s, estimates are off by %.1f", settings, bias)
		}
	}
}
