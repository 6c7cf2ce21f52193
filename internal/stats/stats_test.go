package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

const simulations = 1000

// source draws values with a known mean.
type source struct {
	name string
	mean float64
	draw func(*rand.Rand) float64
}

func normal(name string, mean float64) source {
	return source{name, mean, func(r *rand.Rand) float64 { return mean + 0.15*r.NormFloat64() }}
}

// rare is usually one value, and now and then another.
func rare(name string, usual, unusual, chance float64) source {
	return source{name, usual + chance*(unusual-usual), func(r *rand.Rand) float64 {
		if r.Float64() < chance {
			return unusual
		}
		return usual + 0.01*r.NormFloat64()
	}}
}

// compare runs the test as a comparison does: it looks after every pair, and stops at the first winner.
func compare(s source, seed int) (e Estimate, pairs int) {
	random, test := rand.New(rand.NewPCG(uint64(seed), 1)), NewSequential(1)
	for e = test.Estimate(); pairs < 300 && e.Low <= 0 && e.High >= 0; pairs++ {
		test.Add(s.draw(random))
		e = test.Estimate()
	}
	return e, pairs
}

func TestSimulatedComparisons(t *testing.T) {
	for _, test := range []struct {
		source
		leastWinners, mostWinners int
	}{
		{normal("equal", 0), 0, 50},
		{rare("equal, one with rare disasters", 0.035, -0.665, 0.05), 0, 50},
		{source{"equal, win or lose", 0, func(r *rand.Rand) float64 { return float64(2*r.IntN(2) - 1) }}, 0, 50},
		{normal("a gap of 0.05", 0.05), 800, simulations},
		{normal("a gap of 0.2", 0.2), simulations, simulations},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			winners, covered, lengths := 0, 0, make([]int, simulations)
			for seed := range simulations {
				var e Estimate
				e, lengths[seed] = compare(test.source, seed)
				if e.Low > 0 || e.High < 0 && test.leastWinners == 0 {
					winners++
				}
				if e.Low <= test.mean && test.mean <= e.High {
					covered++
				}
			}
			slices.Sort(lengths)
			t.Logf("%d winners, %d intervals hold the truth, median %d pairs", winners, covered, lengths[simulations/2])
			if winners < test.leastWinners || winners > test.mostWinners || covered < 950 {
				t.Fail()
			}
		})
	}
}

func TestSimulatedMeans(t *testing.T) {
	for _, s := range []source{normal("normal", 0.5), rare("rare disasters", 0.78, 0.1, 0.065)} {
		for _, size := range []int{5, 20, 200} {
			covered := 0
			for seed := range 4 * simulations {
				random := rand.New(rand.NewPCG(uint64(seed), 2))
				var sample Sample
				for i := range size {
					sample.Add(s.draw(random), uint64(i))
				}
				if e := sample.Estimate(0, 1); e.Low <= s.mean && s.mean <= e.High {
					covered++
				}
			}
			share := float64(covered) / (4 * simulations)
			t.Logf("%s, %d seeds: %.1f%% of intervals hold the truth", s.name, size, 100*share)
			// Three standard errors of the simulation itself below 95%.
			if share < 0.94 {
				t.Fail()
			}
		}
	}
}

func TestAMeansIntervalIsStudentsWhenThatIsWideEnough(t *testing.T) {
	var sample Sample
	for i := range 100 {
		sample.Add(0.25+0.5*float64(i%2), uint64(i))
	}
	// t(0.975, 99) = 1.98422, and the deviation is 0.25126.
	e := sample.Estimate(0, 1)
	if e.Mean != 0.5 || math.Abs(e.High-0.549855) > 1e-5 || math.Abs(e.Low-0.450145) > 1e-5 {
		t.Errorf("got %+v", e)
	}
}

func TestCopiesGiveNoCertainty(t *testing.T) {
	var copies Sample
	for range 1000 {
		copies.Add(0.75, 1)
	}
	if e := copies.Estimate(0, 1); e != (Estimate{0.75, 0, 1}) {
		t.Errorf("a thousand copies give %+v", e)
	}
}

func sound(e Estimate) bool {
	return e.Low <= e.Mean && e.Mean <= e.High && !math.IsInf(e.High-e.Low, 0)
}

func TestFiguresAreAlwaysFinite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sample Sample
		test := NewSequential(1)
		for i, value := range rapid.SliceOf(rapid.SampledFrom([]float64{0, 0, 0.5, 1, 1})).Draw(t, "values") {
			sample.Add(value, uint64(i))
			test.Add(2*value - 1)
		}
		if !sound(sample.Estimate(0, 1)) || !sound(test.Estimate()) {
			t.Fatalf("got %+v and %+v", sample.Estimate(0, 1), test.Estimate())
		}
	})
}

func TestTwoRatingsFollowTheOdds(t *testing.T) {
	// With the drawn game, 90.5 wins in 100: odds of 9.526, which are 391.6 points.
	ratings := Ratings(2, []Pairing{{0, 1, 99, 90.0 / 99}})
	if want := []Estimate{{1195.8, 1137.7, 1253.8}, {804.2, 746.2, 862.3}}; !slices.Equal(ratings, want) {
		t.Errorf("got %v, want %v", ratings, want)
	}
}

func TestRatingsAreFiniteAndIgnoreOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 7).Draw(t, "entrants")
		renamed := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6}[:n]).Draw(t, "order")
		var pairings, shuffled []Pairing
		for a := range n {
			for b := range a {
				games := rapid.SampledFrom([]float64{0, 1, 20, 100000}).Draw(t, "games")
				share := rapid.SampledFrom([]float64{0, 0.3, 0.5, 1}).Draw(t, "share")
				pairings = append(pairings, Pairing{a, b, games, share})
				shuffled = append([]Pairing{{renamed[b], renamed[a], games, 1 - share}}, shuffled...)
			}
		}
		others := Ratings(n, shuffled)
		for i, rating := range Ratings(n, pairings) {
			if !sound(rating) || rating != others[renamed[i]] {
				t.Fatalf("entrant %d has %+v, and renamed %+v", i, rating, others[renamed[i]])
			}
		}
	})
}

func TestSimulatedRatings(t *testing.T) {
	truth := []float64{800, 950, 1050, 1200}
	covered := 0
	for seed := range simulations {
		random := rand.New(rand.NewPCG(uint64(seed), 3))
		var pairings []Pairing
		for a := range truth {
			for b := range a {
				p := Pairing{A: a, B: b, Games: 40}
				for range 40 {
					if random.Float64() < 1/(1+math.Pow(10, (truth[b]-truth[a])/400)) {
						p.Share += 1.0 / 40
					}
				}
				pairings = append(pairings, p)
			}
		}
		for i, rating := range Ratings(len(truth), pairings) {
			if rating.Low <= truth[i] && truth[i] <= rating.High {
				covered++
			}
		}
	}
	share := float64(covered) / float64(simulations*len(truth))
	if t.Logf("%.1f%% of intervals hold the truth", 100*share); share < 0.94 {
		t.Fail()
	}
}

func TestNoDifferencesRuleOutAMeanSoonerThanPromised(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		test, lean, earliest := NewSequential(2), 2*random.Float64(), 0
		for n := 0; n < 60 && test.Estimate().Low <= 0; n++ {
			earliest = max(earliest, n+test.LeastToRuleOut(0))
			test.Add(min(lean+random.NormFloat64()*(2-lean), 2))
			if test.Estimate().Low > 0 && n+1 < earliest {
				t.Fatalf("zero was ruled out after %d, and was promised to last until %d", n+1, earliest)
			}
		}
	}
	if least := NewSequential(1).LeastToRuleOut(0); least != 5 {
		t.Errorf("at the start it takes %d", least)
	}
}

func TestAFailureRateIsSureOnlyWhenItIsClearlyTooHigh(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for name, test := range map[string]struct {
		chance      func() float64
		least, most int // of 200 runs of up to batches
		batches     int
	}{
		"30% of trials":          {func() float64 { return 0.3 }, 196, 200, 6},
		"8% of trials":           {func() float64 { return 0.08 }, 0, 1, 100},
		"all of one batch in 15": {func() float64 { return float64(random.IntN(15) / 14) }, 0, 1, 100},
	} {
		stopped := 0
		for range 200 {
			var shares []float64
			for len(shares) < test.batches && !SurelyAbove(shares, 100, 0.1) {
				share, chance := 0.0, test.chance()
				for range 100 {
					if random.Float64() < chance {
						share += 0.01
					}
				}
				shares = append(shares, share)
			}
			if SurelyAbove(shares, 100, 0.1) {
				stopped++
			}
		}
		if stopped < test.least || stopped > test.most {
			t.Errorf("with failures in %s, %d of 200 runs are stopped", name, stopped)
		}
	}
}

func TestAForecastIsNearTheMedianLength(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, test := range []struct{ gap, deviation float64 }{{0.05, 0.15}, {0.12, 0.3}, {0.3, 0.1}} {
		var lengths []int
		for range 41 {
			run, n := NewSequential(1), 0
			for ; run.Estimate().Low <= 0 && n < 1000; n++ {
				run.Add(test.gap + test.deviation*random.NormFloat64())
			}
			lengths = append(lengths, n)
		}
		slices.Sort(lengths)
		forecast, median := NewSequential(1).Forecast(test.gap, test.deviation), lengths[20]
		if forecast < median*2/3 || forecast > median*3/2 {
			t.Errorf("%+v: %d were forecast, and the median is %d", test, forecast, median)
		}
		if gap := Detectable(1, test.deviation, forecast); math.Abs(gap-test.gap) > test.gap/10 {
			t.Errorf("%+v: %d differences are said to detect %v", test, forecast, gap)
		}
	}
}
