package gametest_test

import (
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/turns"
)

type (
	pileSettings struct {
		Stones int `json:"stones" range:"1..50" help:"The size of the pile."`
	}
	pile struct {
		Stones int   `json:"stones"`
		Next   int   `json:"next"`
		Taken  []int `json:"taken"`
	}
	pileView struct {
		Stones int `json:"stones" help:"How many are left."`
	}
	take struct {
		Stones int `json:"stones" range:"1..3" help:"How many to take."`
	}
)

// pileRules has the seats take stones in turn, at a point's loss for each, until none is left.
func pileRules(seats, stones int) turns.Rules[pileSettings, pile, pileView, take] {
	taking := func(name string, stones int) turns.Bot[pileView, take] {
		play := func(*turns.BotContext, pileView) take { return take{stones} }
		return turns.Bot[pileView, take]{Name: name, Summary: "Always takes the same.", Play: play}
	}
	return turns.Rules[pileSettings, pile, pileView, take]{
		Name: "pile", Summary: "Take few stones.", Starter: "Take one.", Seats: seats, Settings: pileSettings{stones},
		Bots:    []turns.Bot[pileView, take]{taking("three", 3), taking("two", 2), taking("one", 1)},
		Explain: func(pileSettings, int) string { return "Take few stones." },
		Limits: func(settings pileSettings, _ int) turns.Limits {
			return turns.Limits{Turns: 100, MinScore: float64(-settings.Stones)}
		},
		Start: func(c *turns.Context, settings pileSettings) pile {
			return pile{Stones: settings.Stones, Taken: make([]int, c.Seats)}
		},
		Acts: func(p *pile, seat turns.Seat) bool { return p.Stones > 0 && int(seat) == p.Next },
		View: func(p *pile, _ turns.Seat) pileView { return pileView{p.Stones} },
		Step: func(c *turns.Context, p *pile, orders []take) {
			taken := min(orders[p.Next].Stones, p.Stones)
			p.Stones -= taken
			p.Taken[p.Next] += taken
			p.Next = (p.Next + 1) % c.Seats
		},
		Score: func(p *pile, seat turns.Seat) float64 { return float64(-p.Taken[seat]) },
	}
}

func TestTheSuiteFitsAnyShapeOfGame(t *testing.T) {
	resized := pileRules(3, 20)
	resized.MinSeats, resized.MaxSeats = 1, 7
	resized.Variants = []game.Variant{
		{ID: "alone", Title: "Alone", Summary: "One seat.", Settings: `{"num_agents": 1}`},
		{ID: game.CertificationVariant, Title: "Five", Summary: "Five seats.", Settings: `{"num_agents": 5}`},
	}
	for name, rules := range map[string]turns.Rules[pileSettings, pile, pileView, take]{
		"solo":                     pileRules(1, 10),
		"a single turn":            pileRules(1, 1),
		"a seat that never acts":   pileRules(5, 4),
		"variants with more seats": resized,
	} {
		t.Run(name, func(t *testing.T) {
			p, err := turns.New(rules)
			if err != nil {
				t.Fatal(err)
			}
			gametest.Run(t, gametest.Suite{Protocol: p})
		})
	}
}
