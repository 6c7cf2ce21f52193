package workbench

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"cogarena/game/gametest"
	"cogarena/games"
	"cogarena/internal/usage"
	"cogarena/model"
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

func TestAWatchersPageSaysWhyPlayStopped(t *testing.T) {
	const why = "the key was withdrawn"
	failing := gametest.ModelFunc(func(context.Context, model.Request) (model.Response, error) {
		return model.Response{}, &model.Error{Kind: model.KeyRefused, Public: why}
	})
	for _, p := range games.All() {
		var address string
		window := &Window{Watch: true, Announce: func(_, announced string) { address = announced }}
		defer window.Close()
		info := p.Game().Info()
		seats := slices.Repeat([]Policy{{Name: "p.md", Prompt: "Play.", Model: "some/model"}}, info.Seats)
		options := Options{Window: window, Client: func(string) (model.Client, error) { return failing, nil }}
		if _, err := Play(t.Context(), games.All(), Episode{Game: info.Name, Seats: seats}, options); err == nil {
			t.Fatalf("%s was played to its end", info.Name)
		}
		tells := func(document, text string) bool {
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet,
				strings.Replace(address, "global?", "film/"+document, 1), nil)
			answer, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			defer answer.Body.Close()
			body, _ := io.ReadAll(answer.Body)
			return strings.Contains(string(body), text)
		}
		if !tells("overview?", "Cut short") || !tells("review?", why) || tells("review?not", why) {
			t.Errorf("%s: the page must say that it was cut short, and why only to the token's holder", info.Name)
		}
	}
}
