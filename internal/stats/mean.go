// Package stats holds the arena's three methods: an interval for a mean, a
// paired test that may be stopped at any time, and Bradley-Terry ratings.
package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// alpha is the chance that an interval misses: they are all 95% intervals.
const alpha = 0.05

// Estimate is a figure with its interval.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Sample holds one value for each seed. Its zero value is empty.
type Sample struct {
	values   []float64
	outcomes map[uint64]struct{}
}

// Add takes a value, and a fingerprint of the play behind it by which copies are known.
func (s *Sample) Add(value float64, fingerprint uint64) {
	if s.outcomes == nil {
		s.outcomes = map[uint64]struct{}{}
	}
	s.values = append(s.values, value)
	s.outcomes[fingerprint] = struct{}{}
}

// Size is the number of values.
func (s *Sample) Size() int { return len(s.values) }

// Distinct is the number of values once copies are counted once.
func (s *Sample) Distinct() int { return len(s.outcomes) }

// Estimate gives the mean of values between least and most. Its interval is Student's,
// with copies counted once, and longer on the side of any tail. It is never narrower
// than what the seeds can rule out: a disaster too rare to have been seen leaves no trace in a variance.
func (s *Sample) Estimate(least, most float64) Estimate {
	if s.Size() == 0 {
		return Estimate{least, least, most}
	}
	// Sorting makes the rounding, and so the figures, the same in any order of play.
	values := slices.Sorted(slices.Values(s.values))
	mean, deviation := stat.MeanStdDev(values, nil)
	n := float64(s.Distinct())
	if n < 2 {
		return Estimate{mean, least, most}
	}
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(1 - alpha/2)
	margin, tail := t*deviation/math.Sqrt(n), 0.0
	if deviation > 0 {
		// The first term of the Cornish-Fisher expansion of Student's statistic.
		tail = stat.Moment(3, values, nil) / (deviation * deviation) * (2*t*t + 1) / (6 * n)
	}
	unseen := 1 - math.Pow(alpha, 1/n)
	return Estimate{
		Mean: mean,
		Low:  max(least, mean-max(margin, margin-tail, unseen*(mean-least))),
		High: min(most, mean+max(margin, margin+tail, unseen*(most-mean))),
	}
}

// Deviation is the standard deviation of the values, or 0 if there are too few.
func (s *Sample) Deviation() float64 {
	if s.Size() < 2 {
		return 0
	}
	return stat.StdDev(s.values, nil)
}

// Student gives the mean of two or more values of no known range, with Student's interval.
func Student(values []float64) Estimate {
	mean, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(1-alpha/2) * deviation / math.Sqrt(n)
	return Estimate{mean, mean - margin, mean + margin}
}
