package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/artifact"
	"cogarena/internal/replytest"
	"cogarena/internal/server/servertest"
	"cogarena/model"
	"cogarena/model/modeltest"
)

const providersWords = "planted-provider-words"

// outages are ways for a model server to fail, with the cause that each must be recorded as.
var outages = []struct {
	name  string
	reply modeltest.Reply
	cause game.Cause
}{
	{"hangs", modeltest.Reply{Delay: modeltest.Forever}, game.CauseTimeout},
	{"resets", modeltest.Reply{Reset: true}, game.CauseTransport},
	{"throttles", modeltest.Reply{Status: http.StatusTooManyRequests, Text: providersWords}, game.CauseTransport},
	{"wants payment", modeltest.Reply{Status: http.StatusPaymentRequired, Text: providersWords}, game.CauseTransport},
	{"is down", modeltest.Reply{Status: http.StatusServiceUnavailable, Text: providersWords}, game.CauseTransport},
	{"refuses the key", modeltest.Reply{Status: http.StatusUnauthorized, Text: providersWords}, game.CauseTransport},
	{"sends a web page", modeltest.Reply{Body: "<html>" + providersWords}, game.CauseTransport},
	{"rambles", modeltest.Reply{Text: providersWords}, game.CauseParse},
	{
		"is cut off", modeltest.Reply{Text: `{"note":"` + providersWords, Stop: model.StopTokenLimit},
		game.CauseTokenLimit,
	},
}

func tallies(t *testing.T, s *servertest.Server) []episode.Tally {
	var metrics struct{ Seats []episode.Tally }
	if err := json.Unmarshal(s.File("metrics.json"), &metrics); err != nil {
		t.Fatal(err)
	}
	return metrics.Seats
}

// public is everything that a finished server has made public.
func public(s *servertest.Server) string {
	replay, results := s.Artifacts()
	return s.Log() + string(bytes.Join([][]byte{replay, results, s.File("events.jsonl"), s.File("metrics.json")}, nil))
}

func TestAFailingModelLeavesBotsToFinishWithTheCause(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		for _, outage := range outages {
			t.Run(outage.name, func(t *testing.T) {
				t.Parallel()
				provider := modeltest.New(t, func(modeltest.Call) modeltest.Reply { return outage.reply })
				// Only a hang should run into the deadline.
				setup := options(t, p, provider.Env("anthropic"), patient, func(timing *game.Timing) {
					// With only a turn's time in all, none is spent on waiting for the outage to pass.
					timing.Budget, timing.Guard = timing.Turn, 0
				})
				if outage.cause == game.CauseTimeout {
					setup = options(t, p, provider.Env("anthropic"))
				}
				s := servertest.Start(t, p, setup)
				s.RunPlayer(0, map[string]string{"PLAYER_PROMPT": "Win."})
				fillSeats(s, 1, asBot(p))
				all := public(s)
				if strings.Contains(all, providersWords) || !strings.Contains(all, `"reason":"complete"`) {
					t.Error("the episode did not complete, or quotes the provider")
				}
				tally := tallies(t, s)[0]
				if tally.Turns == 0 || tally.Decided != 0 || tally.Causes[outage.cause] == 0 {
					t.Errorf("the tally is %+v", tally)
				}
				for _, call := range provider.Calls() {
					if call.Model != provider.Calls()[0].Model {
						t.Errorf("it fell through to %s", call.Model)
					}
				}
			})
		}
	})
}

func TestWithNoCredentialsPromptSeatsFallBackAtOnce(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		s := servertest.Start(t, p, options(t, p, nil))
		fillSeats(s, 0, map[string]string{"PLAYER_PROMPT": "Win."})
		s.Artifacts()
		tally := tallies(t, s)[0]
		if tally.Turns == 0 || tally.Causes[game.CauseNoCredentials] != tally.Turns {
			t.Errorf("the tally is %+v", tally)
		}
		if !strings.Contains(s.Log(), "no model credentials") {
			t.Error("the log does not say why bots played")
		}
	})
}

func TestPingsAreAnsweredWhileAModelThinksAndAShutdownKeepsTheEpisode(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		provider := modeltest.New(t, func(modeltest.Call) modeltest.Reply {
			return modeltest.Reply{Delay: modeltest.Forever}
		})
		s := servertest.Start(t, p, options(t, p, provider.Env("coworld"), patient))
		fillSeats(s, 0, map[string]string{"PLAYER_PROMPT": "Win."})
		servertest.Eventually(t, "a model is called", func() bool { return len(provider.Calls()) > 0 })
		spectator := s.Open("/global")
		spectator.Next()
		go readAll(spectator)
		ping(t, spectator)
		if err := s.Stop(); err != nil {
			t.Error(err)
		}
		if _, results := s.Artifacts(); !bytes.Contains(results, []byte(`"reason":"deadline"`)) {
			t.Errorf("the results are %s", results)
		}
		for slot, tally := range tallies(t, s) {
			if tally.Causes[game.CauseTimeout] > 0 {
				t.Errorf("slot %d is blamed for the shutdown: %+v", slot, tally)
			}
		}
		if provider.Calls()[0].Slot < 0 || !strings.Contains(s.Log(), "route=coworld") {
			t.Error("the call names no slot, or the log no route")
		}
	})
}

func TestSecretsStayOutOfEverythingPublic(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		const seed = 1987654321
		provider := modeltest.New(t, modeltest.Saying("planted-reply "+replytest.Order(strings.Repeat("✅𝄞", 200))))
		env, private := provider.Env("anthropic"), t.TempDir()
		env["COGAME_SPECTATOR_TOKEN"] = "planted-spectator-token"
		env[artifact.EnvTrajectory] = filepath.Join(private, "trajectory")
		setup := options(t, p, env, patient)
		setup.Settings["seed"] = seed
		s := servertest.Start(t, p, setup)

		var watching sync.WaitGroup
		seats := s.Seats
		streams := make([]string, seats+1)
		spectator := s.Open("/global?token=planted-spectator-token")
		watching.Go(func() { streams[seats] = joined(readAll(spectator)) })
		for slot := range seats {
			// A server cuts an over-long prompt, and never refuses it.
			prompt := fmt.Sprintf("planted-prompt-%d ", slot) + strings.Repeat("é", 100_000)
			client, player := s.Join(slot), newPlayer(t, p, protocol.PlayerSettings{Slot: slot, Prompt: prompt})
			watching.Go(func() {
				frames := client.Play(player)
				streams[slot] = joined(frames)
				if strings.Contains(joined(frames[:len(frames)-1]), fmt.Sprint(seed)) {
					t.Errorf("seat %d was told the seed before the end", slot)
				}
			})
		}
		all := public(s)
		_ = s.Stop()
		watching.Wait()
		for _, secret := range []string{"planted", "secret-of-seat", modeltest.Key} {
			if strings.Contains(all+strings.Join(streams, ""), secret) {
				t.Errorf("%q is in a log, an artifact or a stream", secret)
			}
		}
		for _, call := range provider.Calls() {
			text := call.System + call.User
			kept := strings.Count(text, "é")
			if strings.Count(text, "planted-prompt") != 1 || kept < 1000 || kept > p.Game().Info().PromptCap {
				t.Fatalf("a request holds %d runes of %d prompts", kept, strings.Count(text, "planted-prompt"))
			}
		}
		trajectory := servertest.AwaitFile(t, env[artifact.EnvTrajectory])
		stat, _ := os.Stat(env[artifact.EnvTrajectory])
		if stat.Mode().Perm() != 0o600 || !bytes.Contains(trajectory, []byte("planted-reply")) {
			t.Errorf("the trajectory has mode %v and begins %.200s", stat.Mode(), trajectory)
		}
	})
}
