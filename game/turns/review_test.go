package turns_test

import (
	"fmt"
	"slices"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/turns"
	"cogarena/game/turns/turnstest"
)

func TestAnAccountHasTheEventsUpToItsSeatsNextOrder(t *testing.T) {
	play := turnstest.Start[rangeState](t, changed(t, func(r *rangeRules) {
		r.Acts = func(s *rangeState, seat turns.Seat) bool { return int(seat) == s.Points[0]%2 }
		r.Step = func(c *turns.Context, s *rangeState, _ []rangeOrder) {
			s.Points[0]++
			c.Log(0, "wait", "Amber waits for %d.", c.Turn)
			if c.Turn == 1 {
				c.Mistake(0, "shot", "Birch hits Amber.")
			}
		}
	}), `{"num_agents":2}`)
	for _, reply := range []string{`{"shoot":1,"say":"Hi"}`, `{"shoot":0}`, `{"shoot":1,"aim":"hip"}`} {
		play.Turn(reply)
	}
	var got []string
	for _, a := range play.Match.(game.Explainer).Accounts(0) {
		got = append(got, fmt.Sprintf("%d %d %s|%s|%s|%s", a.Turn, a.Seat, a.Phase, a.Order, a.Outcome, a.Kind))
	}
	want := []string{
		"0 0 shot|shoot Birch, aim head|waits for 0; waits for 1; Birch hits Amber|shot",
		"1 1 shot|shoot Amber, aim head||",
		"2 0 shot|shoot Birch, aim hip|waits for 2|",
	}
	if !slices.Equal(got, want) || len(play.Match.(game.Explainer).Accounts(2)) != 1 {
		t.Errorf("the accounts are %q", got)
	}
}

func TestVariedRolloutsDifferAndRepeat(t *testing.T) {
	start := turnstest.Start[rangeState](t, rangeGame, `{}`)
	start.Turn(`{"shoot":1}`, `{"shoot":0}`, `{"shoot":0}`)
	scores := func(variation int) string {
		play := *start
		play.Match = start.Match.Rollout()
		if variation > 0 {
			play.Match.(game.Varier).Vary(variation)
		}
		play.Turn(`{"shoot":1}`, `{"shoot":0}`, `{"shoot":0}`)
		return fmt.Sprint(play.Match.Outcome().Scores)
	}
	plain, first, second := scores(0), scores(1), scores(2)
	if first == plain || first == second || first != scores(1) || plain != scores(0) {
		t.Errorf("unvaried it scores %s, and varied %s and %s", plain, first, second)
	}
}

func TestAReplayKnowsItsBotsWhateverTheirNames(t *testing.T) {
	g := rangeGame.Game()
	replay, err := g.ReadReplay(gametest.Play(t, rangeGame, gametest.Config(t, g, "pair", 1), "wild", "next").Replay())
	if err != nil {
		t.Fatal(err)
	}
	want := []game.Policy{{Bot: "wild", Label: "P1"}, {Bot: "next", Label: "P2"}}
	if got := game.PoliciesOf(g.Info(), replay); !slices.Equal(got, want) {
		t.Errorf("the policies are %+v", got)
	}
}
