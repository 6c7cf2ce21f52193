package improve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cogarena/game"
)

// madeUp is an arena in which a prompt's first word is its true score, and its other words change nothing.
type madeUp struct {
	search *Search
	random *rand.Rand
	// coach gives the true score of a child of that parent, or NaN for a reply of no use.
	coach func(parent float64) float64
	// steps keeps each step's answer, and saved the latest state.
	steps           map[string]any
	saved           []byte
	episodes, limit float64
	// failIn counts down to a step that fails.
	failIn int
}

var (
	costs     = Costs{Range: 1, Noise: 0.2}
	errKilled = errors.New("killed")
)

func newMadeUp(seed uint64, coach func(*rand.Rand, float64) float64) *madeUp {
	// Every other search has drills.
	costs := costs
	costs.Calls = float64(seed % 2 * 30)
	plan := NewPlan(costs, 600, 1000)
	a := &madeUp{
		random: rand.New(rand.NewPCG(seed, 1)), steps: map[string]any{}, limit: plan.Screening(costs), failIn: -1,
	}
	a.coach = func(parent float64) float64 { return coach(a.random, parent) }
	a.search = &Search{
		Plan: plan, Costs: costs, Groups: make([]string, plan.Seeds()), Candidates: []Candidate{{Prompt: "0.5"}},
	}
	_ = a.Save(context.Background())
	return a
}

func trueScore(prompt string) (score float64) {
	_, _ = fmt.Sscan(prompt, &score)
	return score
}

func once[T any](a *madeUp, step string, do func() T) (answer T, err error) {
	if _, done := a.steps[step]; !done {
		a.steps[step] = do()
		if a.failIn--; a.failIn == 0 {
			return answer, errKilled
		}
	}
	return a.steps[step].(T), nil
}

func (a *madeUp) Race(_ context.Context, step string, prompts []string, first, last int) ([][]float64, error) {
	return once(a, step, func() [][]float64 {
		scores := make([][]float64, len(prompts))
		for i, prompt := range prompts {
			for range last - first {
				scores[i] = append(scores[i], trueScore(prompt)+a.random.NormFloat64()*costs.Noise/math.Sqrt2)
				a.episodes++
			}
			if trueScore(prompt) < 0 {
				scores[i] = nil
			}
		}
		return scores
	})
}

// Drill has the noise of twice the first seeds, for the cost of half of them.
func (a *madeUp) Drill(_ context.Context, step string, prompts []string) ([]*float64, error) {
	return once(a, step, func() []*float64 {
		values, seeds := make([]*float64, len(prompts)), float64(a.search.Plan.FirstSeeds)
		for i, prompt := range prompts {
			if a.episodes += seeds / 2; trueScore(prompt) >= 0 {
				values[i] = new(trueScore(prompt) + a.random.NormFloat64()*costs.Noise/math.Sqrt(4*seeds))
			}
		}
		return values
	})
}

func (a *madeUp) Ask(_ context.Context, step string, questions []game.Prompt) ([]Reply, error) {
	return once(a, step, func() (replies []Reply) {
		for _, q := range questions {
			_, parent, _ := strings.Cut(q.User, "# The present strategy\n\n```\n")
			reply := Reply{Text: "I cannot think of anything."}
			if score := a.coach(trueScore(parent)); !math.IsNaN(score) {
				reply.Text = fence(fmt.Sprint(score, " ", a.random.IntN(1000000)))
			}
			replies = append(replies, reply)
		}
		return replies
	})
}

func (*madeUp) Review(context.Context, string) (Evidence, error) { return Evidence{}, nil }

func (a *madeUp) Room(context.Context) (float64, error) { return a.limit - a.episodes, nil }

func (a *madeUp) Save(context.Context) (err error) {
	a.saved, err = json.Marshal(a.search)
	return err
}

func (a *madeUp) run(t testing.TB) error {
	return a.search.Run(t.Context(), &game.Info{PromptCap: 100}, a)
}

func patchyCoach(random *rand.Rand, parent float64) float64 {
	return []float64{parent + 0.12, parent, parent, parent - 0.1, -1, math.NaN()}[random.IntN(6)]
}

func TestARealGainUsuallyComesOutBest(t *testing.T) {
	found := 0
	for seed := range uint64(200) {
		a := newMadeUp(seed, patchyCoach)
		if err := a.run(t); err != nil || a.episodes > a.limit {
			t.Fatalf("%v episodes of %v ended with %v", a.episodes, a.limit, err)
		}
		if trueScore(a.search.Candidates[a.search.Best].Prompt) > 0.6 {
			found++
		}
	}
	if t.Logf("found in %d of 200", found); found < 190 {
		t.Fail()
	}
}

func TestASearchThatIsKilledAtAnyStepEndsTheSame(t *testing.T) {
	whole := newMadeUp(1, patchyCoach)
	if err := whole.run(t); err != nil {
		t.Fatal(err)
	}
	for step := 1; step <= len(whole.steps); step++ {
		a := newMadeUp(1, patchyCoach)
		a.failIn = step
		if err := a.run(t); !errors.Is(err, errKilled) {
			t.Fatalf("step %d ends with %v", step, err)
		}
		a.search = &Search{}
		if err := errors.Join(json.Unmarshal(a.saved, a.search), a.run(t)); err != nil ||
			!reflect.DeepEqual(a.search, whole.search) || a.episodes != whole.episodes {
			t.Errorf("killed at step %d, it ends with %v after %v episodes as\n%+v", step, err, a.episodes, a.search)
		}
	}
}

func TestACoachWithNoIdeasCostsOneRetryEachAndNoRace(t *testing.T) {
	a := newMadeUp(1, func(*rand.Rand, float64) float64 { return math.NaN() })
	if err := a.run(t); err != nil || a.search.Best != 0 || len(a.steps) != 1+2*emptyGenerations {
		t.Errorf("it ends with %v after the steps %v", err, a.steps)
	}
	if slices.ContainsFunc(a.search.Candidates[1:], func(c Candidate) bool {
		return !strings.Contains(c.Skipped, "no fenced")
	}) {
		t.Errorf("the candidates are %+v", a.search.Candidates)
	}
}

func TestAPlanKeepsWithinItsBudget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scale := rapid.Float64Range(0.5, 100).Draw(t, "range")
		c := Costs{
			scale, scale * rapid.Float64Range(0.05, 0.5).Draw(t, "noise"), rapid.Float64Range(0, 3).Draw(t, "coach"), 0}
		budget := c.Least() * rapid.Float64Range(1.0001, 40).Draw(t, "budget")
		p := NewPlan(c, budget, 1200)
		if p.Screening(c)+2*float64(p.ConfirmPairs) > budget || p.Width < 4 ||
			p.Detectable > 1.02*leastConfirmed*scale {
			t.Errorf("%v episodes give %+v", budget, p)
		}
	})
}
