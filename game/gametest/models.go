package gametest

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/model"
)

// ModelFunc is a model that answers in process.
type ModelFunc func(context.Context, model.Request) (model.Response, error)

// Complete calls the function.
func (f ModelFunc) Complete(ctx context.Context, request model.Request) (model.Response, error) {
	return f(ctx, request)
}

// Identity is the same for every ModelFunc.
func (ModelFunc) Identity() model.Identity { return model.Identity{Route: "test", Model: "func"} }

// Prompted seats a prompt on the same model in every seat.
func Prompted(config game.Config, prompt string, client model.Client) []episode.Seat {
	seat := episode.Seat{Policy: game.Policy{Kind: game.Prompted, Label: "prompt"}, Prompt: prompt, Model: client}
	return slices.Repeat([]episode.Seat{seat}, config.Terms().Seats())
}

// Neither may reach a public artifact.
const privatePrompt, privateReply = "the-private-strategy", "the-private-reply"

// awkwardReplies each write one reply, given a function that writes a usable one with some free text.
var awkwardReplies = []func(usable func(text string) string) string{
	func(usable func(string) string) string { return usable(strings.Repeat("é✅𝄞\"\\\u2028", 400)) },
	func(usable func(string) string) string { return usable("ends in a tick ✅") },
	func(usable func(string) string) string {
		return strings.ReplaceAll(usable("half a pair @"), "@", `\udc00`)
	},
	func(usable func(string) string) string { return privateReply + " " + usable("") },
	func(func(string) string) string { return privateReply },
	func(func(string) string) string { return `{"` + privateReply + `": [1e999, null, {}]}` },
	func(func(string) string) string { return "" },
}

// survivesAnyReply plays until every awkward reply has been given, both with and without repeated orders.
func (s Suite) survivesAnyReply(t *testing.T) {
	g := s.Protocol.Game()
	var total episode.Tally
	given := map[int]bool{}
	for round := 0; round < 2 || round < len(awkwardReplies) && len(given) < len(awkwardReplies); round++ {
		config := Config(t, g, game.CertificationVariant, int64(17+round))
		if round == 0 {
			config = Config(t, g, "", 17)
		}
		var e *episode.Episode
		var mu sync.Mutex
		client := ModelFunc(func(_ context.Context, request model.Request) (model.Response, error) {
			mu.Lock()
			defer mu.Unlock()
			if !strings.Contains(request.System+request.User[:request.Stable], privatePrompt) {
				t.Error("the strategy is missing from the stable start of the request: see game.NewPrompt")
			}
			pick := (round + request.Turn*3 + request.Seat + request.Attempt) % len(awkwardReplies)
			given[pick] = true
			usable := func(text string) string { return s.usableReply(e, request, text) }
			return model.Response{Text: awkwardReplies[pick](usable)}, nil
		})
		e = start(t, g, config, Prompted(config, privatePrompt, client))
		for seat, tally := range run(t, e, episode.Spec{RepeatOrders: round%2 == 1}) {
			total.Add(tally)
			if most := config.Terms().Turns; tally.Turns > most {
				t.Errorf("seat %d was asked in %d turns, but Terms.Turns is %d", seat, tally.Turns, most)
			}
		}
		match := e.Match()
		Audit(t, g, match)
		public := slices.Concat(match.Replay(), match.Results(), match.Events())
		if bytes.Contains(public, []byte(privatePrompt)) || bytes.Contains(public, []byte(privateReply)) {
			t.Error("a prompt or a raw reply is in a public artifact")
		}
	}
	if total.Decided == 0 || total.Fallbacks() == 0 {
		t.Errorf("the tallies add up to %+v, but some replies were usable and some were not", total)
	}
}

// usableReply writes the fallback bot's order as a reply, with text under each key that takes any.
func (s Suite) usableReply(e *episode.Episode, call model.Request, text string) string {
	if s.Plan != nil {
		return marshal(s.Plan(text))
	}
	// The episode is waiting for this reply, so it can be read. The bot's memory is changed in a copy.
	waiting := e.Clone()
	index := slices.IndexFunc(waiting.Pending(), func(r game.Request) bool {
		return r.Seat == call.Seat && r.Kind == game.KindOrder
	})
	if index < 0 {
		panic("the game asks for plans, so its suite needs a Plan")
	}
	info, request, match := s.Protocol.Game().Info(), waiting.Pending()[index], waiting.Match()
	question := match.Ask(request)
	object := objectOf(match.BotOrder(request, info.Fallback))
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(object)), info.OrderKeys, usualTextKeys) {
		if _, isText := object[key].(string); !isText && object[key] != nil {
			continue
		}
		changed := maps.Clone(object)
		changed[key] = text
		if _, err := question.Read(changed); err == nil {
			object = changed
		}
	}
	return marshal(object)
}

// usualTextKeys are tried as well, since an order's JSON may leave out the texts that are empty.
var usualTextKeys = []string{"say", "note", "notes", "aside"}

func marshal(object game.Object) string {
	text, _ := json.Marshal(object)
	return string(text)
}
