package gametest

import (
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/model"
)

// Oracle is a model that answers in process.
type Oracle func(context.Context, model.Request) (model.Response, error)

// Complete calls the oracle.
func (o Oracle) Complete(ctx context.Context, request model.Request) (model.Response, error) {
	return o(ctx, request)
}

// Identity names the oracle.
func (Oracle) Identity() model.Identity { return model.Identity{Route: "test", Model: "oracle"} }

// Prompted seats a prompt on the same model in every seat.
func Prompted(g game.Game, prompt string, client model.Client) []episode.Seat {
	seats := make([]episode.Seat, g.Info().Seats)
	for i := range seats {
		seats[i] = episode.Seat{Policy: game.Policy{Kind: game.Prompted, Label: "prompt"}, Prompt: prompt, Model: client}
	}
	return seats
}

// Order returns a reply that every game can read, with text in each free-text field.
func Order(text string) string {
	reply, _ := json.Marshal(map[string]any{
		"intent": "wait", "drive": []int{1, 0}, "station": "board", "say": text, "note": text,
	})
	return string(reply)
}

func (s Suite) survivesAnyReply(t *testing.T) {
	const prompt, prose = "the-private-strategy", "the-private-reply"
	replies := []string{
		Order(strings.Repeat("é✅𝄞\"\\\u2028", 400)),
		Order("ends in a tick ✅"),
		strings.ReplaceAll(Order("half a pair @"), "@", `\udc00`),
		prose + " " + Order(""),
		prose,
		`{"` + prose + `": [1e999, null, {}]}`,
		"",
	}
	g := s.Protocol.Game()
	oracle := Oracle(func(_ context.Context, request model.Request) (model.Response, error) {
		if !strings.Contains(request.System+request.User, prompt) {
			t.Error("the strategy is missing from the request")
		}
		return model.Response{Text: replies[(request.Turn*3+request.Seat+request.Attempt)%len(replies)]}, nil
	})
	spec := newSpec(g, Config(t, g, "", 17), Prompted(g, prompt, oracle))
	tallies, err := episode.Run(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	Audit(t, g, spec.Match)
	for seat, tally := range tallies {
		if tally.Decided == 0 || tally.Fallbacks() == 0 || tally.Turns > spec.Terms.Turns {
			t.Errorf("seat %d's tally is %+v, in at most %d turns", seat, tally, spec.Terms.Turns)
		}
	}
	public := bytes.Join([][]byte{spec.Match.Replay(), spec.Match.Results(), spec.Match.Events()}, nil)
	if bytes.Contains(public, []byte(prompt)) || bytes.Contains(public, []byte(prose)) {
		t.Error("a prompt or a raw reply is in a public artifact")
	}
}

// keepsSecrets plays up to a question twice, changes something hidden in one of
// the two matches, and expects the seat to be shown the same bytes in both.
func (s Suite) keepsSecrets(t *testing.T) {
	const trials = 60
	g := s.Protocol.Game()
	changed := 0
	for trial := range trials {
		random := rand.New(rand.NewPCG(uint64(trial), 0))
		config := Config(t, g, "", int64(trial))
		skip := random.IntN(config.Terms().Turns * g.Info().Seats / 2)
		plain, request, found := playToQuestion(g, config, skip)
		if !found {
			continue
		}
		altered, _, _ := playToQuestion(g, config, skip)
		if !s.Hide(altered, request.Seat, random) {
			continue
		}
		changed++
		if want, got := shown(plain.Ask(request)), shown(altered.Ask(request)); want != got {
			t.Fatalf("seed %d, %+v: a hidden change turned\n%s\ninto\n%s", trial, request, want, got)
		}
	}
	if changed < trials/4 {
		t.Errorf("Hide changed something in only %d of %d trials", changed, trials)
	}
}

func shown(question game.Question) string {
	prompt := question.Prompt(question.Rules(), "", "")
	return string(question.View()) + prompt.System + prompt.User
}

// playToQuestion lets the fallback bot play past skip questions, and stops with the next one open.
func playToQuestion(g game.Game, config game.Config, skip int) (game.Match, game.Request, bool) {
	match := newSpec(g, config, Prompted(g, "", nil)).Match
	for !match.Over() {
		requests, turn := match.Open()
		var decisions []game.Decision
		for _, request := range requests {
			if request.Kind != game.KindAction {
				if skip--; skip < 0 {
					return match, request, true
				}
			}
			if request.Kind != game.KindPlan {
				decisions = append(decisions, game.Decision{Request: request, Order: match.BotOrder(request, g.Info().Fallback), Source: game.FromBot})
			}
		}
		if turn {
			match.Answer(decisions)
		}
		match.Advance(episode.NoObserver{}.Stride())
	}
	return match, game.Request{}, false
}
