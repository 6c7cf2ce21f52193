package stats

import "math"

const (
	// steps is how many candidate means lie on each side of zero.
	steps = 1000
	// maxStake is the most of its capital that a bet can lose.
	maxStake = 0.9
	// priorVariance steadies the first bets. It affects their power, never their validity.
	priorVariance = 0.1
)

// Sequential estimates the mean of paired differences as they come in. Its
// interval holds the true mean at every moment at once, 95% of the time, for any
// distribution within the bound, so a comparison may look after each pair and stop when it likes.
//
// For each candidate mean, a gambler bets on which side of it the next
// difference will fall. If the candidate is right the bets are fair, and by Ville's
// inequality the capital ever reaches 1/alpha with chance at most alpha. A
// candidate whose gambler gets there is ruled out.
type Sequential struct {
	bound float64
	// capital is by candidate, from -bound to bound; those from low to high are still in play.
	capital   []float64
	low, high int
	// The differences so far, in units of the bound.
	n, sum, surprise float64
}

// NewSequential starts a test of differences that lie within -bound..bound.
func NewSequential(bound float64) *Sequential {
	s := &Sequential{bound: bound, capital: make([]float64, 2*steps+1), high: 2 * steps}
	for i := range s.capital {
		s.capital[i] = 1
	}
	return s
}

func candidate(index int) float64 { return float64(index-steps) / steps }

// Add takes the next difference.
func (s *Sequential) Add(difference float64) {
	x := s.scale(difference)
	for i := s.low; i <= s.high; i++ {
		s.capital[i] *= s.payoff(candidate(i), x)
	}
	for s.low < s.high && s.capital[s.low] >= 1/alpha {
		s.low++
	}
	for s.low < s.high && s.capital[s.high] >= 1/alpha {
		s.high--
	}
	s.note(x)
}

func (s *Sequential) scale(difference float64) float64 { return min(max(difference/s.bound, -1), 1) }

// payoff is the factor by which x changes the capital of the gambler who bets against the mean m.
func (s *Sequential) payoff(m, x float64) float64 {
	// The stake that would have grown the capital fastest so far, within what can be lost.
	edge, variance := s.sum/(s.n+1)-m, (priorVariance+s.surprise)/(s.n+1)
	stake := min(max(edge/(variance+edge*edge), -maxStake/(1-m)), maxStake/(1+m))
	return 1 + stake*(x-m)
}

func (s *Sequential) note(x float64) {
	guess := s.sum / (s.n + 1)
	s.n, s.sum, s.surprise = s.n+1, s.sum+x, s.surprise+(x-guess)*(x-guess)
}

// Estimate gives the mean so far, and an interval that reaches to the nearest candidates that are ruled out.
func (s *Sequential) Estimate() Estimate {
	mean := s.sum / max(s.n, 1)
	return Estimate{
		Mean: mean * s.bound,
		Low:  min(candidate(max(s.low-1, 0)), mean) * s.bound,
		High: max(candidate(min(s.high+1, 2*steps)), mean) * s.bound,
	}
}

// LeastToRuleOut is the fewest further differences that could rule out a candidate mean, whatever they are.
func (s *Sequential) LeastToRuleOut(mean float64) int {
	index := int(math.Round(mean/s.bound*steps)) + steps
	if index < s.low || index > s.high {
		return 0
	}
	m := math.Abs(candidate(index))
	fastestGrowth := 1 + maxStake*(1+m)/(1-m)
	return max(int(math.Ceil(math.Log(1/alpha/s.capital[index])/math.Log(fastestGrowth))), 0)
}
