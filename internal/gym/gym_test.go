package gym_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/gym"
)

func arrays(episodes, learners, observationBytes, actionFields int) ([]float64, gym.Frame) {
	seats := episodes * learners
	return make([]float64, seats*actionFields), gym.Frame{
		Observations: make([]byte, seats*observationBytes),
		Rewards:      make([]float64, seats), Scores: make([]float64, seats), Values: make([]float64, seats),
		Asked: make([]bool, seats), Unreadable: make([]bool, seats), Done: make([]bool, episodes),
	}
}

// start resets a batch, and returns a function that steps it with random actions.
func start(t testing.TB, options gym.Options) (batch *gym.Batch, out gym.Frame, step func()) {
	batch, err := gym.New(games.All(), options)
	if err != nil {
		t.Fatal(err)
	}
	actions, out := arrays(batch.Sizes())
	seed := int64(3)
	restart := func(episode int) {
		seed++
		if err := batch.Reset([]int{episode}, []int64{seed}, out); err != nil {
			t.Fatal(err)
		}
	}
	episodes, seeds := make([]int, options.Episodes), make([]int64, options.Episodes)
	for i := range episodes {
		episodes[i], seeds[i] = i, int64(3+i)
	}
	if err := batch.Reset(episodes, seeds, out); err != nil {
		t.Fatal(err)
	}
	random, fields := rand.New(rand.NewPCG(3, 0)), batch.Describe().Action
	return batch, out, func() {
		for i := range actions {
			field := &fields[i%len(fields)]
			actions[i] = field.Low + float64(random.IntN(int(field.High-field.Low)+1))
		}
		if err := batch.Step(actions, nil, out); err != nil {
			t.Fatal(err)
		}
		for i, done := range out.Done {
			if done && options.SkipEnded {
				restart(i)
			}
		}
	}
}

func TestEveryGamePaysItsScoreAndLeavesAReplayThatVerifies(t *testing.T) {
	for _, p := range games.All() {
		g := p.Game()
		name, bots := g.Info().Name, []string{"", g.Info().Fallback}
		batch, out, step := start(t, gym.Options{Game: name, Variant: "certification", Bots: bots, Episodes: 1})
		total := 0.0
		for !out.Done[0] {
			step()
			total += out.Rewards[0]
		}
		match, err := batch.Record(0)
		if err != nil {
			t.Fatal(err)
		}
		gametest.Audit(t, g, match)
		if score := match.Outcome().Scores[0]; out.Scores[0] != score || max(total-score, score-total) > 1e-9 {
			t.Errorf("%s scored %v, but paid %v", name, score, total)
		}
	}
}

func TestAGameWithNoFormInNumbersIsRefused(t *testing.T) {
	bare := struct{ protocol.Protocol }{games.All()[0]}
	_, err := gym.New(protocol.Games{bare}, gym.Options{Game: bare.Game().Info().Name, Episodes: 1})
	if err == nil || !strings.Contains(err.Error(), "Python cannot play it") {
		t.Errorf("the error is %v", err)
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	for _, name := range games.All().Names() {
		options := gym.Options{Game: name, Variant: "certification", Episodes: 21, SkipEnded: true, Threads: 1}
		_, alone, stepAlone := start(t, options)
		options.Threads = 0
		_, together, stepTogether := start(t, options)
		for range 30 {
			stepAlone()
			stepTogether()
			if !bytes.Equal(alone.Observations, together.Observations) || !slices.Equal(alone.Scores, together.Scores) {
				t.Fatalf("%s plays differently on several threads", name)
			}
		}
	}
}

func TestThreadsDoNotChangeAReviewsValues(t *testing.T) {
	for _, name := range games.All().Names() {
		options := gym.Options{Game: name, Variant: "certification", Episodes: 3, RollOuts: 1, Threads: 1}
		options.Plans = name == "cooking"
		_, alone, stepAlone := start(t, options)
		options.Threads = 0
		_, together, stepTogether := start(t, options)
		stepAlone()
		stepTogether()
		if !slices.Equal(alone.Values, together.Values) || slices.Contains(alone.Values, 0) {
			t.Errorf("%s is valued at %v on one thread, and at %v on several", name, alone.Values, together.Values)
		}
	}
}

func TestAnyCallGetsAnAnswer(t *testing.T) {
	server := gym.Server{Games: games.All()}
	var opened struct{ Value struct{ Handle int64 } }
	answer := server.Serve(0, []byte(`{"do":"open","options":{"game":"tandem","num_envs":1}}`), gym.Memory{})
	if err := json.Unmarshal(answer, &opened); err != nil {
		t.Fatal(err)
	}
	for _, test := range [][2]string{
		{``, `call reset first","state":true`},
		{`{"do":`, `"error":"reading the arguments`},
		{`{"do":"reset","envs":[0],"seeds":[0]}`, ``},
		{`{"do":"views","rows":[1]}`, `"alias":"Rust"`},
		{`{"do":"views","rows":[9]}`, `internal fault`},
		{`{"do":"replay"}`, `is not over`},
		{`{"do":"close"}`, ``},
		{``, `is closed`},
	} {
		got := string(server.Serve(opened.Value.Handle, []byte(test[0]), gym.Memory{Arrays: arrays}))
		if !strings.Contains(got, test[1]) || test[1] == "" && got != "" {
			t.Errorf("%s is answered with %s", test[0], got)
		}
	}
}

func BenchmarkStepOf64Episodes(b *testing.B) {
	for _, name := range games.All().Names() {
		b.Run(name, func(b *testing.B) {
			_, _, step := start(b, gym.Options{Game: name, Episodes: 64, SkipEnded: true, Threads: 1})
			for b.Loop() {
				step()
			}
		})
	}
}

func TestACookingStepAllocatesNothing(t *testing.T) {
	_, _, step := start(t, gym.Options{Game: "cooking", Episodes: 1})
	// The mean is rounded down, which forgives the recording for growing now and then.
	if allocations := testing.AllocsPerRun(500, step); allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}
