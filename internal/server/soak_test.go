package server_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/internal/artifact"
	"cogarena/internal/replytest"
	"cogarena/internal/server/servertest"
	"cogarena/model/modeltest"
)

var (
	soakEpisodes = flag.Int("soak", 18, "episodes in the soak test")
	soakSeed     = flag.Uint64("soak-seed", 1, "seed of the soak test's faults")
)

// soakConcurrency can be high, because a faulty episode mostly waits.
const soakConcurrency = 18

// TestSoak mixes every fault at random. TestMain then looks for leaked goroutines.
func TestSoak(t *testing.T) {
	t.Parallel()
	var episodes errgroup.Group
	episodes.SetLimit(soakConcurrency)
	for number := range *soakEpisodes {
		episodes.Go(func() error {
			p := allGames[number%len(allGames)]
			t.Run(fmt.Sprintf("%d-%s", number, p.Game().Info().Name), func(t *testing.T) {
				soak(t, p, rand.New(rand.NewPCG(*soakSeed, uint64(number))))
			})
			return nil
		})
	}
	_ = episodes.Wait()
}

func soak(t *testing.T, p protocol.Protocol, random *rand.Rand) {
	info, modelSeed := p.Game().Info(), random.Uint64()
	provider := modeltest.New(t, func(call modeltest.Call) modeltest.Reply {
		if pick := rand.New(rand.NewPCG(modelSeed, uint64(call.Number))).IntN(2 * len(outages)); pick < len(outages) {
			return outages[pick].reply
		}
		return modeltest.Reply{Text: replytest.Order("still here ✅")}
	})
	env, flaky := provider.Env("anthropic"), newBucket(t, nil)
	uploads := random.IntN(8) == 0
	if uploads {
		env[artifact.EnvReplay] = flaky.URL + "/replay"
	}
	setup := options(t, p, env, impatient)
	setup.Settings["seed"] = random.Int32()
	s := servertest.Start(t, p, setup)

	var clients sync.WaitGroup
	for range random.IntN(4) {
		if spectator := s.Open("/global"); random.IntN(2) == 0 {
			clients.Go(func() { readAll(spectator) })
		}
	}
	var players sync.WaitGroup
	shutDown := random.IntN(8) == 0
	for slot := range s.Seats {
		choices := []protocol.PlayerSettings{{Prompt: "Win."}, {Bot: info.Fallback}, selfDeciding(p)}
		settings := choices[random.IntN(len(choices))]
		settings.Slot = slot
		if shutDown {
			s.RunPlayer(slot, map[string]string{"PLAYER_PROMPT": settings.Prompt, "PLAYER_SCRIPTED": settings.Bot})
			continue
		}
		behaviour := behaviours[random.IntN(2)*random.IntN(len(behaviours))]
		t.Logf("slot %d %s", slot, behaviour.name)
		a := actor{t, s, settings, rand.New(rand.NewPCG(random.Uint64(), 0))}
		players.Go(func() { behaviour.act(a) })
	}
	if shutDown {
		awaitPlay(t, s)
	} else {
		players.Wait()
		s.File("results.json")
	}
	if err := s.Stop(); err != nil {
		t.Error(err)
	}
	clients.Wait()

	if uploads {
		gametest.AuditArtifacts(t, p.Game(), flaky.content["/replay"], s.File("results.json"))
	} else {
		s.Artifacts()
	}
	results := string(s.File("results.json"))
	if !shutDown && !strings.Contains(results, `"reason":"complete"`) && !strings.Contains(results, "no_players") {
		t.Errorf("the results are %s", results)
	}
}
