package cooking_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"cogarena/game"
	"cogarena/games/cooking"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// playAs has a bot play every seat for some ticks, and returns the actions.
func playAs(match *cooking.Match, bot string, ticks int) (actions []sim.Action) {
	for range ticks {
		for seat := range sim.Seats {
			actions = append(actions, match.BotOrder(game.Request{Seat: seat}, bot).(sim.Action))
		}
		step(match, actions[len(actions)-sim.Seats:]...)
	}
	return actions
}

func TestABotThatTakesOverPlaysInItsOwnStyle(t *testing.T) {
	match := start(t, `{}`)
	playAs(match, cooking.Brigade, 100)
	asBrigade := playAs(match.Rollout().(*cooking.Match), cooking.Brigade, 200)
	if slices.Equal(playAs(match, "chef", 200), asBrigade) {
		t.Error("chef plays as the brigade that it took over from")
	}
}

func TestAStandingPlanIsCopiedButDoesNotBindABotThatTakesOver(t *testing.T) {
	match := start(t, `{}`)
	playAs(match, cooking.Brigade, 1)
	hold := view.NoPlan
	hold.Station = view.Hold
	for seat := range sim.Seats {
		match.DeliverPlan(game.Decision{Request: game.Request{Seat: seat, Tick: 1}, Order: hold})
	}
	for bot, serves := range map[string]bool{cooking.Brigade: false, "chef": true} {
		rollout := match.Rollout().(*cooking.Match)
		playAs(rollout, bot, 200)
		if dishes := rollout.World().Dishes(); (dishes > 0) != serves {
			t.Errorf("told to hold, %s serves %d dishes", bot, dishes)
		}
	}
}

func TestChefsTakeOverFromRandomPlayInEveryKitchen(t *testing.T) {
	for _, kitchen := range sim.Kitchens {
		for seed := range uint64(2) {
			match := start(t, fmt.Sprintf(`{"layout":%q,"seed":%d}`, kitchen.Name, seed))
			random := rand.New(rand.NewPCG(seed, 1))
			for range 451 {
				var actions []sim.Action
				for seat := range sim.Seats {
					match.BotOrder(game.Request{Seat: seat}, "chef")
					actions = append(actions, sim.Action(random.IntN(int(sim.Actions))))
				}
				step(match, actions...)
			}
			playAs(match, "chef", 449)
			if dishes := match.World().Dishes(); dishes < 12 {
				t.Errorf("in %s, seed %d, they serve %d dishes in the second half", kitchen.Name, seed, dishes)
			}
		}
	}
}

func TestAPlanFromBeforePlayBindsABotFromItsFirstTick(t *testing.T) {
	match := start(t, `{}`)
	hold := view.NoPlan
	hold.Station = view.Hold
	for seat := range sim.Seats {
		match.DeliverPlan(game.Decision{Request: game.Request{Seat: seat}, Order: hold})
	}
	if playAs(match, cooking.Brigade, 200); match.World().Dishes() > 0 {
		t.Error("told to hold, the brigade serves")
	}
}
