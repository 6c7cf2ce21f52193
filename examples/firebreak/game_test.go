package firebreak

import (
	"testing"

	"cogarena/game/turns/turnstest"
)

func TestTheContract(t *testing.T) { turnstest.Run(t, Game) }

func TestTheChiefBeatsTheChaser(t *testing.T) {
	chief, chaser := turnstest.MeanScores(t, Game, 24, "chief")[0], turnstest.MeanScores(t, Game, 24, "chaser")[0]
	if chief < chaser+2 {
		t.Errorf("the chief saves %.1f%%, and the chaser %.1f%%", chief, chaser)
	}
}

// alone starts a lookout at (5, 5), in a forest with one pond at (0, 5), and one fire that cannot spread.
func alone(t *testing.T) *turnstest.Play[State] {
	play := turnstest.Start[State](t, Game, `{"num_agents":1}`)
	s := play.State()
	s.Forest = Forest{Wind: "east"}
	for y := range height {
		copy(s.Forest.Ground[y][:], "TTTTTTTTTTTT....")
	}
	s.Forest.set(Cell{0, 5}, pond)
	s.Forest.ignite(Cell{15, 0})
	s.Crew[0].Cell, s.Worth = Cell{5, 5}, s.Forest.worth()
	return play
}

func TestAnOrderStandsForTheWholeTurn(t *testing.T) {
	play := alone(t)
	play.Turn(`{"job":"cut","x":5,"y":4,"heading":"south"}`)
	if s := play.State(); s.Tick != 6 || s.Crew[0].Felled != 3 || s.Forest.at(Cell{5, 6}) != bare {
		t.Errorf("after %d ticks the lookout is %+v, and should have felled three trees", s.Tick, s.Crew[0])
	}
}

func TestAnEmptyTankIsFilledFirst(t *testing.T) {
	play := alone(t)
	play.State().Crew[0].Water = 0
	play.Turn(`{"job":"douse","x":15,"y":0}`)
	// Four moves west, one tick to fill, and one move back.
	if member := play.State().Crew[0]; member.Water != smallTank || member.Cell != (Cell{2, 4}) {
		t.Errorf("the lookout is %+v", member)
	}
}

func TestTheWindEndsATurnEarly(t *testing.T) {
	play := alone(t)
	play.State().Shift = Shift{Tick: 2, Wind: "south"}
	play.Turn(`{"job":"wait","x":5,"y":5}`)
	if s := play.State(); s.Tick != 2 || s.Forest.Wind != "south" || s.Forecasts[0] != s.Shift.String() {
		t.Errorf("at tick %d the wind blows %s, and the forecast is %q", s.Tick, s.Forest.Wind, s.Forecasts[0])
	}
}

func TestARingFellsFourTrees(t *testing.T) {
	play := alone(t)
	for range 2 {
		play.Turn(`{"job":"ring","x":5,"y":5}`)
	}
	if s := play.State(); s.Crew[0].Felled != 4 || s.Forest.at(Cell{5, 5}) != tree {
		t.Errorf("the lookout is %+v", s.Crew[0])
	}
}

func TestACutNeedsAHeading(t *testing.T) {
	if alone(t).Refusal(0, `{"job":"cut","x":5,"y":4}`) == nil {
		t.Error("a cut with no heading was accepted")
	}
}
