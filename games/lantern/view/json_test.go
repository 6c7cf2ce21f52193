package view_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games/lantern"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

func TestViewsAreWrittenAsTheirTagsSay(t *testing.T) {
	// Each of these must turn up, so that no part of a view goes unchecked.
	unseen := map[string]bool{
		"hunt_left_s": true, `"prying":"`: true, `"crate":"`: true, `"your_last_order":null`: true, `"dist"`: true,
		`"band"`: true, `"age_ticks"`: true, `"lit_by"`: true, `"at_s"`: true, `"lit":{"crates":[{`: true,
	}
	texts := []string{"", "plain", "\"<\\>\"\n", "é\u2028\xff"}
	random := rand.New(rand.NewPCG(1, 2))
	var views view.Builder
	var writer view.Writer
	for seed := range int64(2) {
		m := lantern.Game{}.Start(gametest.Config(t, lantern.Game{}, "", seed)).(*lantern.Match)
		for ; !m.Over(); m.Advance(7) {
			writer.Begin(m.World())
			for seat := range sim.Seats {
				got := string(writer.Append(nil, seat))
				if want := string(game.AppendJSON(nil, views.Build(m.World(), seat))); got != want {
					t.Fatalf("got\n%s\nwant\n%s", got, want)
				}
				for part := range unseen {
					if strings.Contains(got, part) {
						delete(unseen, part)
					}
				}
			}
			requests, _ := m.Open()
			for _, request := range requests {
				order := m.BotOrder(request, []string{lantern.Warden, lantern.Shade}[request.Seat%2]).(sim.Order)
				order.Note, order.Say = texts[random.IntN(len(texts))], texts[random.IntN(len(texts))]
				m.Answer([]game.Decision{{Request: request, Order: order, Source: game.FromBot}})
			}
		}
	}
	if len(unseen) > 0 {
		t.Errorf("no view had %v", unseen)
	}
}
