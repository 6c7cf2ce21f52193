package web_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cogarena/game/protocol"
	"cogarena/game/turns"
	"cogarena/internal/browsertest"
	"cogarena/internal/server/servertest"
	"cogarena/internal/viewer"
)

type (
	market struct {
		Turn   int     `json:"turn"`
		Offers []offer `json:"offers"`
	}
	offer struct {
		Good   string      `json:"good" oneof:"salt,silk" help:"What is sold."`
		Price  int         `json:"price" range:"1..20" help:"Its price."`
		To     *turns.Seat `json:"to,omitempty" help:"The only buyer."`
		Urgent bool        `json:"urgent,omitempty" help:"Whether it must go today."`
		Lots   []int       `json:"lots,omitempty" range:"1..9" items:"1..3" help:"The sizes of its lots."`
	}
)

// bazaar is a game with no page files, whose order has a field of each kind. Its orders are
// free in turn 0, from a long list in turn 1, and from a short one in turn 2.
func bazaar(seats int) protocol.Protocol {
	return turns.MustNew(turns.Rules[struct{}, market, market, offer]{
		Name: "bazaar", Summary: "Name a price.", Starter: "Sell.", Seats: seats,
		Limits:  func(struct{}, int) turns.Limits { return turns.Limits{Turns: 3, MinScore: -10, MaxScore: 10} },
		Explain: func(struct{}, int) string { return "Make an offer." },
		Start:   func(*turns.Context, struct{}) market { return market{} },
		View:    func(m *market, _ turns.Seat) market { return *m },
		Check: func(_ market, o *offer) error {
			if o.Price == 13 {
				return errors.New("nobody pays 13")
			}
			return nil
		},
		Legal: func(m market) (legal []offer) {
			for price := range []int{0, 10, 1}[m.Turn] {
				legal = append(legal, offer{Good: "salt", Price: price + 1})
				legal = append(legal, offer{Good: "silk", Price: 20 - price/2})
			}
			return legal
		},
		Step: func(_ *turns.Context, m *market, orders []offer) { m.Turn, m.Offers = m.Turn+1, slices.Clone(orders) },
		Score: func(m *market, seat turns.Seat) float64 {
			if m.Turn == 0 {
				return 0
			}
			return float64(m.Offers[seat].Price - 10)
		},
		Talk: &turns.Talk[market, offer]{},
		Bots: []turns.Bot[market, offer]{{
			Name: "hawker", Summary: "Shouts.",
			Play: func(c *turns.BotContext, m market) offer {
				c.Say = markup + " fine salt"
				return offer{Good: "salt", Price: 1 + c.Random.IntN([]int{12, 10, 1}[m.Turn])}
			},
		}},
	})
}

func TestAPersonPlaysThroughTheDefaultForm(t *testing.T) {
	server := servertest.Start(t, bazaar(3), servertest.Options{})
	pages := "http://" + server.Address + "/client/"
	page := open(t, pages+"player?slot=0&token="+servertest.Token(0))
	page.ClickAt("#take", 0.5, 0.5)
	for slot := 1; slot < 3; slot++ {
		server.RunPlayer(slot, map[string]string{"PLAYER_SCRIPTED": "hawker"})
	}
	run := func(script string) { browsertest.Eval[chromedp.Void](page, "{"+script+"}") }
	fill := func(name, value string) {
		run(fmt.Sprintf(`const input = document.querySelector("form [name=%s]");
			input.value = %q;
			input.dispatchEvent(new Event("change", { bubbles: true }));`, name, value))
	}
	const send = "document.querySelector('#console .primary:not(#take)').click()"
	says := func(text string) { page.Await(fmt.Sprintf("document.body.innerText.includes(%q)", text)) }

	says("Turn 0 is yours")
	fill("good", "silk")
	fill("price", "13")
	fill("to", "Coral")
	fill("say", "best in town")
	run(`for (const box of document.querySelectorAll("form [type=checkbox]")) box.click();
		document.querySelector("form [aria-label=Add]").click();`)
	checkFit(t, page)
	run(send)
	says("nobody pays 13")
	fill("price", "14")
	run(send)

	says("Turn 1 is yours")
	says("Birch " + markup)
	fill("good", "silk")
	page.Await("document.querySelector('form [name=price]').length === 5")
	fill("price", "17")
	run(send)

	says("Turn 2 is yours")
	run("document.querySelector('#console form button:last-child').click()")
	says("AMBER WINS")
	replay, _ := server.Artifacts()
	for _, want := range []string{
		`{"good":"silk","price":14,"to":"Coral","urgent":true,"lots":[1,1],"say":"best in town"},"source":"external"`,
		`{"good":"silk","price":17},"source":"external"`, `{"good":"silk","price":20},"source":"external"`,
	} {
		if !strings.Contains(string(replay), want) {
			t.Errorf("the replay lacks %s:\n%s", want, replay)
		}
	}
}

func TestTheDefaultBoardFitsAnyNumberOfSeats(t *testing.T) {
	page := browsertest.New(t, 1000, 640)
	for _, seats := range []int{1, 2, 7, 20} {
		p := bazaar(seats)
		mustLoad(t, page, library(t, protocol.Games{p}, viewer.Episode{Replay: ourReplay(t, p)})+"#t=1")
		page.Do(chromedp.KeyEvent(kb.ArrowRight))
		page.Await(fmt.Sprintf("%s === 2 && document.querySelectorAll('#listing tr').length === %d", tick, seats+1))
		page.Await("position.textContent === 'Turn 2 / 3' && !document.querySelector('#viewer img')")
		page.Await(fmt.Sprintf("document.querySelector('.summary') && sides.children.length === %d",
			seats*min(seats-1, 1)))
		checkFit(t, page)
		picture(t, page)
		page.Do(chromedp.KeyEvent("1"))
		page.Await(`document.getElementById("listing-title").textContent === "Amber's view"`)
	}
}

func TestTheDefaultPageShowsASeatsPromptsAndReplies(t *testing.T) {
	p := bazaar(3)
	stored, log := talkative(t, p, func(text string) string {
		return fmt.Sprintf(`{"good":"salt","price":1,"say":"%[1]s","notes":"%[1]s","aside":"%[1]s"}`, text)
	})
	page := open(t, library(t, protocol.Games{p}, stored)+"#t=1&seat=0")
	page.Await("document.querySelector('#inspector details')")
	checkFit(t, page)
	checkInspector(t, page, log)
}
