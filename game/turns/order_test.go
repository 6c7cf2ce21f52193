package turns_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/turns"
	"cogarena/game/turns/turnstest"
	"cogarena/internal/reply"
	"cogarena/model"
)

type richOrder struct {
	Count int          `json:"count,omitempty" range:"1..5" help:"A number."`
	Flag  bool         `json:"flag,omitempty" help:"A flag."`
	Word  string       `json:"word,omitempty" oneof:"up,Down" help:"A choice."`
	Text  string       `json:"text,omitempty" help:"Free text."`
	To    *turns.Seat  `json:"to,omitempty" help:"A seat."`
	Pair  []turns.Seat `json:"pair,omitempty" items:"2..2" help:"Two seats."`
	Path  []struct {
		At [2]int8 `json:"at" range:"0..200" help:"A cell."`
	} `json:"path,omitempty" items:"..2" help:"Some cells."`
}

var richGame = turns.MustNew(minimal[struct{}, struct{}, richOrder]())

func read(p game.Game, text string) (game.Order, error) {
	object, err := reply.Extract(text, p.Info().OrderKeys)
	if err != nil {
		return nil, err
	}
	return p.Start(p.NewConfig()).Ask(game.Request{}).Read(object)
}

func TestAReplyIsRepairedWhereItsMeaningIsPlain(t *testing.T) {
	for given, want := range map[string]string{
		`{}`: `{}`,
		`{"count":"3","flag":"Yes","word":" DOWN ","extra":1}`: `{"count":3,"flag":true,"word":"Down"}`,
		`{"count":2.0,"flag":null,"text":7}`:                   `{"count":2,"text":"7"}`,
		`{"to":"amber"}`:                                       `{"to":"Amber"}`,
		`{"count":"","word":"","to":"","pair":[],"flag":true}`: `{"flag":true}`,
		`{"to":2}`: `{"to":"Coral"}`,
		`{"to":"nobody","notes":" a\r\n b\u001b "}`: `{"notes":"a b�"}`,
		`{"path":[{"At":[1,"2"]}]}`:                 `{"path":[{"at":[1,2]}]}`,
	} {
		order, err := read(richGame.Game(), given)
		if got, _ := json.Marshal(order); err != nil || string(got) != want {
			t.Errorf("%s reads as %s (%v), want %s", given, got, err, want)
		}
	}
}

func TestARefusalSaysWhatWouldFit(t *testing.T) {
	for given, want := range map[string]string{
		`{"count":6}`:                 `"count" is 6, but must be a whole number (1 to 5)`,
		`{"count":1.5}`:               `"count" is 1.5, but`,
		`{"count":"1e999"}`:           `"count" is "1e999", but`,
		`{"flag":"maybe"}`:            `must be true or false`,
		`{"word":"left"}`:             `must be one of up, Down`,
		`{"text":{"a":1}}`:            `must be a string`,
		`{"to":"Dune"}`:               `must be one of Amber, Birch, Coral`,
		`{"to":-4}`:                   `must be one of Amber, Birch, Coral`,
		`{"path":[{},{},{}]}`:         `must be a list (of length at most 2)`,
		`{"path":[{}]}`:               `"at" is missing`,
		`{"path":[{"at":[1]}]}`:       `(of length 2)`,
		`{"path":[{"at":[1,130]}]}`:   `"at[]" is 130`,
		`{"unrelated":"object here"}`: `none of the keys count, flag`,
	} {
		_, err := read(richGame.Game(), given)
		wantError(t, err, want)
	}
}

func TestAnOrderIsListedInPlainWords(t *testing.T) {
	order, err := read(richGame.Game(), `{"word":"up","pair":[2,0],"path":[{"at":[1,2]}]}`)
	if want := `word up, pair [Coral, Amber], path [{"at":[1,2]}]`; err != nil || order.String() != want {
		t.Errorf("got %v (%v), want %s", order, err, want)
	}
}

func TestWhatIsLeftOutIsNilInGoAndNeverNullInJSON(t *testing.T) {
	type view struct {
		Allies []turns.Seat `json:"allies"`
	}
	base := minimal[struct{}, struct{}, richOrder]()
	p := turns.MustNew(turns.Rules[struct{}, struct{}, view, richOrder]{
		Name: base.Name, Summary: base.Summary, Seats: 1, Starter: base.Starter, Limits: base.Limits,
		Explain: base.Explain, Start: base.Start, Score: base.Score, Step: base.Step,
		View: func(*struct{}, turns.Seat) view { return view{} },
		Check: func(v view, o *richOrder) error {
			if v.Allies != nil || o.To != nil || o.Pair != nil {
				t.Errorf("Check was given %#v and %#v", v, o)
			}
			return nil
		},
		Bots: []turns.Bot[view, richOrder]{{
			Name: "idle", Summary: "Waits.", Play: func(_ *turns.BotContext, v view) richOrder {
				return richOrder{Flag: v.Allies != nil}
			},
		}},
	})
	play := turnstest.Start[struct{}](t, p, `{}`)
	play.Turn(`{"to":"nobody","pair":[]}`)
	order, seen := play.Match.BotOrder(game.Request{}, "idle"), play.Seen(0)
	if order.String() != "nothing" || !strings.Contains(seen, `"allies":[]`) {
		t.Errorf("the bot orders %v on seeing %s", order, seen)
	}
}

func TestTheSystemPromptExplainsTeamsAndRoles(t *testing.T) {
	p := changed(t, func(r *rangeRules) {
		start := r.Start
		r.Seats, r.Teams = 4, []string{"red", "blue"}
		r.Start = func(c *turns.Context, s rangeSettings) rangeState {
			c.Deal(make([]string, c.Seats)...)
			return start(c, s)
		}
	})
	for _, want := range []string{`"red" is Amber, Coral; "blue" is Birch, Dune.`, `- "role": `} {
		for _, g := range []game.Game{p.Game(), rangeGame.Game()} {
			rules := g.Start(g.NewConfig()).Ask(game.Request{}).Rules()
			if strings.Contains(rules, want) != (g == p.Game()) {
				t.Errorf("looking for %s in\n%s", want, rules)
			}
		}
	}
}

func TestOnlyListedOrdersAreLegal(t *testing.T) {
	unrepaired := changed(t, func(r *rangeRules) { r.Check = nil })
	err := turnstest.Start[rangeState](t, unrepaired, `{}`).Refusal(0, `{"shoot":"Birch"}`)
	if wantError(t, err, `{"shoot":"Birch"} is not one of the legal orders`); !errors.Is(err, game.ErrIllegal) {
		t.Errorf("%v is not an ErrIllegal", err)
	}
}

func TestTheRetryIsToldTheReason(t *testing.T) {
	g := rangeGame.Game()
	config := gametest.Config(t, g, "pair", 1)
	client := gametest.ModelFunc(func(_ context.Context, request model.Request) (model.Response, error) {
		for _, want := range []string{"2 seats, 4 turns.", `"enum":["Amber","Birch"]`, "What your shots are worth."} {
			if !strings.Contains(request.System, want) {
				t.Errorf("%q is not in\n%s", want, request.System)
			}
		}
		// Amber mends its order once it is told why; Birch never does.
		if strings.Contains(request.User, "could not be used: Amber may not shoot itself.") {
			return model.Response{Text: `{"shoot":"Birch"}`}, nil
		}
		return model.Response{Text: `{"shoot":"` + turns.Seat(request.Seat).String() + `"}`}, nil
	})
	e, err := episode.New(g, config, gametest.Prompted(config, "Win.", client))
	if err == nil {
		_, err = e.Run(t.Context(), episode.Spec{Strict: true})
	}
	if err != nil {
		t.Fatal(err)
	}
	gametest.Audit(t, g, e.Match())
	if results := string(e.Match().Results()); !strings.Contains(results, `"fallbacks":[0,4]`) {
		t.Errorf("the results are %s", results)
	}
}

// FuzzAnOrderReadsBackAsItself matters because a replay holds orders as they were read.
func FuzzAnOrderReadsBackAsItself(f *testing.F) {
	f.Add(`{"count":"3","to":0,"text":" é\n","path":[{"at":[1,2]}],"notes":"x"}`)
	f.Fuzz(func(t *testing.T, text string) {
		order, err := read(richGame.Game(), text)
		if err != nil {
			return
		}
		first, _ := json.Marshal(order)
		again, err := read(richGame.Game(), string(first))
		if second, _ := json.Marshal(again); err != nil || string(first) != string(second) {
			t.Errorf("%s reads back as %s (%v)", first, second, err)
		}
	})
}
