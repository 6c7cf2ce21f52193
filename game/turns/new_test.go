package turns_test

import (
	"errors"
	"go/token"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/game/turns"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestTheDefaults(t *testing.T) {
	info := rangeGame.Game().Info()
	if got := info.VariantIDs(); !slices.Equal(got, []string{"default", "pair", game.CertificationVariant}) {
		t.Errorf("the variants are %v", got)
	}
	if info.Title != "Range" || info.Fallback != "next" || info.Showcase[0] != "wild" || !info.FreeForAll ||
		!slices.Equal(info.MeasureKeys(), []string{"cards"}) || !slices.Equal(info.OrderKeys,
		[]string{"shoot", "aim"}) {
		t.Errorf("the info is %+v", info)
	}
}

func TestEmptyRulesAreToldAllThatTheyLack(t *testing.T) {
	_, err := turns.New(rangeRules{})
	for field := range strings.FieldsSeq("Name Summary Seats Starter Limits Explain Start View Step Score Bots") {
		wantError(t, err, "set "+field+" to ")
	}
}

func TestInconsistentRulesAreRefused(t *testing.T) {
	limits := func(l turns.Limits) func(*rangeRules) {
		return func(r *rangeRules) { r.Limits = func(rangeSettings, int) turns.Limits { return l } }
	}
	results := func(own any) func(*rangeRules) {
		return func(r *rangeRules) { r.Results = func(*rangeState) any { return own } }
	}
	for want, change := range map[string]func(*rangeRules){
		`Fallback: unknown bot "nxt": did you mean "next"?`: func(r *rangeRules) { r.Fallback = "nxt" },
		`Champion: unknown bot`:                             func(r *rangeRules) { r.Champion = "magnificent" },
		`two bots are called "next"`:                        func(r *rangeRules) { r.Bots[1].Name = "next" },
		`give the bot another name`:                         func(r *rangeRules) { r.Bots[1].Name = "human" },
		`set Bots[1].Play`:                                  func(r *rangeRules) { r.Bots[1].Play = nil },
		`Seats (3) lies between them`:                       func(r *rangeRules) { r.MinSeats = 4 },
		`at most 24`:                                        func(r *rangeRules) { r.MaxSeats = 25 },
		`variant pair: num_agents is 2`:                     func(r *rangeRules) { r.MinSeats = 3 },
		`variant pair: unknown setting "turn"`: func(r *rangeRules) {
			r.Variants[0].Settings = `{"turn":1}`
		},
		`turns is 0, but must be`:           func(r *rangeRules) { r.Settings.Turns = 0 },
		`a multiple of the 2 teams`:         func(r *rangeRules) { r.Teams = []string{"a", "b"} },
		`name each team once`:               func(r *rangeRules) { r.Teams = []string{"a", "a", "b"} },
		`set Cooperative in place of Teams`: func(r *rangeRules) { r.Teams = []string{"a"} },
		`no seat acts in the opening position`: func(r *rangeRules) {
			r.Acts = func(*rangeState, turns.Seat) bool { return false }
		},
		`variant default: too few`: func(r *rangeRules) {
			r.Validate = func(rangeSettings, int) error { return errors.New("too few") }
		},
		`the game's View panicked at new_test.go:`: func(r *rangeRules) {
			r.View = func(s *rangeState, _ turns.Seat) rangeView { return rangeView{Card: s.Cards[9]} }
		},
		`Start panicked at new_test.go`: func(r *rangeRules) {
			r.Start = func(c *turns.Context, _ rangeSettings) rangeState { c.Deal("one"); return rangeState{} }
		},
		`0 turns of 1 ticks`:            limits(turns.Limits{MaxScore: 1}),
		`set MaxScore above MinScore`:   limits(turns.Limits{Turns: 1}),
		`outside its Limits of 5 to 10`: limits(turns.Limits{Turns: 1, MinScore: 5, MaxScore: 10}),
		`return a struct`:               results(7),
		`Results.X needs tags`:          results(struct{ X int }{}),
		`have the key "scores"`: results(struct {
			X int `json:"scores" help:"A clash."`
		}{}),
		`one for each of the 3 seats`: results(struct {
			X []int `json:"x" measure:"true" help:"Too short."`
		}{}),
	} {
		rules := newRangeRules()
		change(&rules)
		_, err := turns.New(rules)
		wantError(t, err, want)
	}
}

// minimal is the least game that has these types.
func minimal[C, S, O any]() turns.Rules[C, S, struct{}, O] {
	return turns.Rules[C, S, struct{}, O]{
		Name: "least", Summary: "Nothing happens.", Seats: 3, Starter: "Wait.",
		Limits:  func(C, int) turns.Limits { return turns.Limits{Turns: 2, MaxScore: 1} },
		Explain: func(C, int) string { return "Wait." },
		Start:   func(*turns.Context, C) (s S) { return s },
		View:    func(*S, turns.Seat) struct{} { return struct{}{} },
		Step:    func(*turns.Context, *S, []O) {},
		Score:   func(*S, turns.Seat) float64 { return 0 },
		Bots: []turns.Bot[struct{}, O]{
			{Name: "idle", Summary: "Waits.", Play: func(*turns.BotContext, struct{}) (o O) { return o }},
		},
	}
}

func refusal[C, S, O any]() error {
	_, err := turns.New(minimal[C, S, O]())
	return err
}

func TestTypesThatTheKitCannotHandleAreRefused(t *testing.T) {
	type none = struct{}
	for want, err := range map[string]error{
		"State.Hands[].cards is hidden from JSON": refusal[none, struct{ Hands []struct{ cards int } }, rangeOrder](),
		"State.Top is a *int, but a copy":         refusal[none, struct{ Top *int }, rangeOrder](),
		"use whole numbers":                       refusal[none, struct{ Speed [2]float64 }, rangeOrder](),
		"State.Next is a func()":                  refusal[none, struct{ Next func() }, rangeOrder](),
		"State is a int: make it a struct":        refusal[none, int, rangeOrder](),
		"which JSON cannot hold":                  refusal[none, struct{ At map[[2]int]bool }, rangeOrder](),
		`"others" on a list`: refusal[none, struct {
			Card int `secret:"others"`
		}, rangeOrder](),
		"Settings.Size needs tags": refusal[struct{ Size int }, none, rangeOrder](),
		"size needs both bounds": refusal[struct {
			Size int `json:"size" range:"0.." help:"How large."`
		}, none, rangeOrder](),
		"write bounds as in": refusal[struct {
			Size int `json:"size" range:"1-9" help:"How large."`
		}, none, rangeOrder](),
		`have the key "seed"`: refusal[struct {
			Seed int `json:"seed" range:"0..9" help:"A clash."`
		}, none, rangeOrder](),
		"give an order at least one": refusal[none, none, none](),
		`the kit adds "say"`: refusal[none, none, struct {
			Say string `json:"say" help:"A clash."`
		}](),
		"or a *Seat tagged omitempty": refusal[none, none, struct {
			To turns.Seat `json:"to,omitzero" help:"A seat."`
		}](),
		"Order.At must be a Seat that is required": refusal[none, none, struct {
			At *turns.Seat `json:"at" help:"A seat."`
		}](),
		`State.Card: unknown tag "secrets": did you mean "secret"?`: refusal[none, struct {
			Card int `secrets:"all"`
		}, rangeOrder](),
		"Order.Force is a float64": refusal[none, none, struct {
			Force float64 `json:"force" help:"How hard."`
		}](),
	} {
		wantError(t, err, want)
	}
}

func TestTheGuideCoversTheAPI(t *testing.T) {
	guide, err := os.ReadFile("../../docs/adding-a-game.md")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	parts := []any{&rangeRules{}, &turns.Limits{}, newRangeRules().Talk, &turns.Context{}, &turns.BotContext{}}
	for _, part := range parts {
		for field := range reflect.TypeOf(part).Elem().Fields() {
			names = append(names, field.Name)
		}
		for method := range reflect.TypeOf(part).Methods() {
			names = append(names, method.Name)
		}
	}
	for _, name := range names {
		if token.IsExported(name) && !regexp.MustCompile("`"+name+"[`(]").Match(guide) {
			t.Errorf("the guide does not describe %s", name)
		}
	}
}
