package salvage

import (
	"slices"
	"testing"

	"cogarena/game/turns/turnstest"
)

func TestTheContract(t *testing.T) { turnstest.Run(t, Game) }

func TestTheBrokerBeatsTheOtherBots(t *testing.T) {
	for _, rival := range []string{"hunch", "clerk"} {
		scores := turnstest.MeanScores(t, Game, 100, "broker", rival, rival, rival, rival)
		if scores[0] <= slices.Max(scores[1:]) {
			t.Errorf("with the broker in seat 0 and the %s in the rest, the mean scores are %v", rival, scores)
		}
	}
}

func TestTheBuyerPaysEachRival(t *testing.T) {
	play := turnstest.Start[State](t, Game, `{"num_agents":3}`)
	play.State().Crates = []int{2, 6, 28}
	play.Turn(`{"raise":4}`)
	play.Turn(`{"raise":0}`)
	play.Turn(`{"raise":0,"show":true}`)
	if got, want := play.State().Coins, []int{36 - 2*4, 4, 4}; !slices.Equal(got, want) {
		t.Errorf("the coins are %v, want %v", got, want)
	}
}

func TestThePriceHasALimit(t *testing.T) {
	play := turnstest.Start[State](t, Game, `{}`)
	play.State().Price = topCrate
	if play.Refusal(0, `{"raise":1}`) == nil {
		t.Error("a bid above the richest crate was accepted")
	}
}
