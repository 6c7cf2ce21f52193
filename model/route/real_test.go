package route_test

import (
	"os"
	"testing"

	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/games"
	"cogarena/model"
	"cogarena/model/route"
)

// fewTurns cuts each game down to what a small model on one core gets through in minutes.
var fewTurns = map[string]string{
	"lantern": `{"prepTicks":120,"huntTicks":240,"maxOutputTokens":200}`,
	"tandem":  `{"maxTicks":96,"maxOutputTokens":200}`,
	"cooking": `{"max_output_tokens":200}`,
}

// TestRealModel plays a short episode of each game with a real model in the
// first seat, and logs every reply. It runs only on request:
//
//	COGARENA_TEST_MODEL=openai/smollm2 OPENAI_BASE_URL=http://127.0.0.1:8080/v1 \
//	    go test ./model/route -run RealModel -v -timeout 1h
//
// The model need not play well, or at all: each of its turns must end in an
// order or in a fallback that blames the reply, and the replay must verify.
func TestRealModel(t *testing.T) {
	name := os.Getenv("COGARENA_TEST_MODEL")
	if name == "" {
		t.Skip("set COGARENA_TEST_MODEL to a model such as openai/smollm2")
	}
	connect := func(name string) (model.Client, error) {
		client, err := route.Named(name, os.Getenv)
		return new(model.Retrier).Wrap(client), err
	}
	for _, p := range games.All() {
		info := p.Game().Info()
		t.Run(info.Name, func(t *testing.T) {
			seats, err := workbench.Lineup(info, info.Seats, []workbench.Policy{workbench.BotPolicy(info.Fallback)})
			if err != nil {
				t.Fatal(err)
			}
			seats[0] = workbench.Policy{Name: "@" + name, Model: name}
			e := workbench.Episode{
				Game: info.Name, Variant: game.CertificationVariant, Settings: []byte(fewTurns[info.Name]),
				Seed: 1, Seats: seats,
			}
			var log []episode.Entry
			options := workbench.Options{Client: connect, Log: func(entry episode.Entry) { log = append(log, entry) }}
			played, err := workbench.Play(t.Context(), games.All(), e, options)
			if err != nil {
				t.Fatal(err)
			}
			for _, entry := range log {
				for _, attempt := range entry.Attempts {
					t.Logf("turn %d, %d ms, %d+%d tokens, cause %q: %.300q", entry.Turn, attempt.LatencyMS,
						attempt.InputTokens, attempt.OutputTokens, attempt.Cause, attempt.Reply)
					failed := attempt.Cause == game.CauseTransport || attempt.Cause == game.CauseTimeout
					if failed || attempt.InputTokens == 0 {
						t.Errorf("the model did not answer: %s", attempt.Detail)
					}
				}
			}
			tally := played.Tallies[0]
			t.Logf("the model decided %d of %d turns", tally.Decided, tally.Turns)
			if tally.Turns == 0 {
				t.Error("the model was never asked")
			}
			replay, err := p.Game().ReadReplay(played.Match.Replay())
			if err == nil {
				_, err = replay.Verify()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}
