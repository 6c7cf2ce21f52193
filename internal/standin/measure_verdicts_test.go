package standin_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/games"
	"cogarena/internal/standin"
	"cogarena/internal/store"
	"cogarena/model"
)

var (
	trials   = flag.Int("trials", 400, "how many comparisons are resampled for each figure")
	realRuns = flag.Int("real", 5, "how many are played for real beside them")
)

// gapTolerance is how near to the wanted gap two policies must be.
const gapTolerance = 0.015

// resample has the real referee judge a comparison whose pairs are drawn, and counts their calls.
func resample(planned *schedule.Schedule, draw func() [2]unit) (verdict report.Verdict, calls int) {
	referee, results := report.NewReferee(planned), make([]*schedule.Result, planned.Size())
	for first := 0; first < len(results) && !referee.Settled(); first += 2 {
		for entrant, u := range draw() {
			scores := slices.Repeat([]float64{u.score}, len(planned.Lineups[0]))
			results[first+entrant] = &schedule.Result{Index: first + entrant, Scores: scores}
			calls += u.calls
		}
		referee.Take(results[first : first+2])
	}
	return report.Build(&store.Run{Schedule: planned}, results, nil).Comparison.Verdict, calls
}

// pairsWith lists the policies of which the second is better by a gap.
func pairsWith(t *testing.T, units [][]unit, gap float64) (pairs [][2]int) {
	t.Helper()
	means := meansOf(units)
	for a := range means {
		for b := range means {
			if math.Abs(means[b]-means[a]-gap) <= gapTolerance {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	if pairs == nil {
		t.Skipf("no two policies are %.2f apart", gap)
	}
	return pairs
}

func TestMeasureVerdicts(t *testing.T) {
	for _, c := range []struct {
		name, part string
		gap        float64
	}{{"whole", "", 0.12}, {"hiding", "hide", 0.12}, {"hiding that is worth 0.12 overall", "hide", 0.24}} {
		t.Run(c.name, func(t *testing.T) {
			units, random := unitsOf(t, "lantern", c.part), rand.New(rand.NewPCG(*population, 1))
			pairs, planned := pairsWith(t, units, c.gap), plan(t, "lantern", c.part, 600, 0)
			var calls []int
			verdicts := map[report.Verdict]int{}
			for trial := range *trials {
				a, b := units[pairs[trial%len(pairs)][0]], units[pairs[trial%len(pairs)][1]]
				verdict, paid := resample(planned, func() [2]unit {
					index := random.IntN(len(a))
					return [2]unit{a[index], b[index]}
				})
				calls = append(calls, paid)
				verdicts[verdict]++
			}
			slices.Sort(calls)
			t.Logf("resampled from %d pairs of policies: median %d calls, quartiles %d and %d, %v",
				len(pairs), calls[len(calls)/2], calls[len(calls)/4], calls[3*len(calls)/4], verdicts)
			for range *realRuns {
				r := compareForReal(t, pairs[random.IntN(len(pairs))], c.part)
				t.Logf("a real run: %s after %d calls, %d of them unused", r.Comparison.Verdict, r.Calls, r.UnusedCalls)
			}
		})
	}
}

func compareForReal(t *testing.T, pair [2]int, part string) *report.Report {
	t.Helper()
	client := &standin.Model{Seed: rand.Uint64()}
	service := &arena.Service{
		Games: games.All(), Dir: t.TempDir(), Connect: func(string) (model.Client, error) { return client, nil },
	}
	defer service.Close()
	request := arena.Request{Kind: schedule.Compare, Setup: workbench.Episode{Game: "lantern"}, Part: part}
	for _, policy := range pair {
		request.Policies = append(request.Policies, workbench.Policy{
			Name: strconv.Itoa(policy), Model: "openai/standin",
			Prompt: standin.Population("lantern", *policies, *population)[policy].Strategy(),
		})
	}
	planned, err := service.Schedule(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	started, err := service.Start(t.Context(), planned, arena.Options{})
	if err == nil {
		err = service.Watch(t.Context(), started.Run, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	r, err := service.Report(t.Context(), arena.LastRun)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestMeasureFalseWinners(t *testing.T) {
	units, random := unitsOf(t, "lantern", ""), rand.New(rand.NewPCG(*population, 2))
	planned := plan(t, "lantern", "", 1200, 0)
	count := func(name string, draw func(own []unit) func() [2]unit) {
		winners := 0
		for trial := range *trials {
			verdict, _ := resample(planned, draw(units[trial%len(units)]))
			if verdict == report.ABetter || verdict == report.BBetter {
				winners++
			}
		}
		t.Logf("%s: %d false winners in %d", name, winners, *trials)
	}
	count("a policy and itself", func(own []unit) func() [2]unit {
		return func() [2]unit { return [2]unit{own[random.IntN(len(own))], own[random.IntN(len(own))]} }
	})
	// B is a little ahead of A on every seed but one in twenty, on which it scores nothing.
	const disasterOdds = 20
	count("a rare disaster", func(own []unit) func() [2]unit {
		mean := meanScore(own)
		lead := mean / (disasterOdds - 1) / (1 - mean)
		return func() [2]unit {
			a := own[random.IntN(len(own))]
			if random.IntN(disasterOdds) == 0 {
				return [2]unit{a, {}}
			}
			return [2]unit{a, {score: a.score + lead*(1-a.score)}}
		}
	})
}
