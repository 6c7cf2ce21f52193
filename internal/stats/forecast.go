package stats

import "math"

// mostForecast is the most differences that a forecast looks ahead.
const mostForecast = 20_000

// Forecast is how many more differences the test is likely to need before it rules out zero, if they have that mean
// and deviation. It is 0 if that would take too many to be worth saying.
func (s *Sequential) Forecast(mean, deviation float64) int { return s.forecast(steps, mean, deviation) }

// ForecastWithin is the same for ruling out both gap and -gap.
func (s *Sequential) ForecastWithin(gap, mean, deviation float64) int {
	offset := int(math.Round(gap / s.bound * steps))
	below, above := s.forecast(steps-offset, mean, deviation), s.forecast(steps+offset, mean, deviation)
	if math.Abs(mean) >= gap || min(below, above) == 0 {
		return 0
	}
	return max(below, above)
}

func (s *Sequential) forecast(index int, mean, deviation float64) int {
	if index < s.low || index > s.high {
		return 1
	}
	// Only one gambler matters, and differences that alternate stand in for random ones.
	ahead := Sequential{bound: s.bound, n: s.n, sum: s.sum, surprise: s.surprise}
	capital := s.capital[index]
	for n := 1; n <= mostForecast; n++ {
		deviation = -deviation
		x := ahead.scale(mean + deviation)
		capital *= ahead.payoff(candidate(index), x)
		ahead.note(x)
		if capital >= 1/alpha {
			return n
		}
	}
	return 0
}

// Detectable is the least mean that a new test is likely to tell from zero within that many differences.
// It is the bound itself if there is none.
func Detectable(bound, deviation float64, differences int) float64 {
	test, low, high := NewSequential(bound), 0.0, bound
	for high-low > bound/steps {
		middle := (low + high) / 2
		if n := test.Forecast(middle, deviation); n > 0 && n <= differences {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}
