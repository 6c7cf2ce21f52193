package workbench

import (
	"slices"
	"testing"

	"cogarena/games"
	"cogarena/internal/usage"
)

func TestAPersonTakesOneSeat(t *testing.T) {
	human, err := ParsePolicy(teamGame, "human", "some/model")
	if err != nil || human.IsPrompt() {
		t.Fatalf("human is %+v (error: %v)", human, err)
	}
	moth, warden := BotPolicy("moth"), BotPolicy("warden")
	seats, _ := Lineup(teamGame, 4, []Policy{human, moth})
	if want := []Policy{human, moth, warden, moth}; !slices.Equal(seats, want) {
		t.Errorf("seats %+v, want %+v", seats, want)
	}
}

func TestAPersonNeedsAWindow(t *testing.T) {
	seats := []Policy{{Name: "human", Human: true}, BotPolicy("porter")}
	if _, err := Play(t.Context(), games.All(), Episode{Game: "tandem", Seats: seats}, Options{}); !usage.Is(err) {
		t.Errorf("got %v, want a usage error", err)
	}
}
