package analysis

import (
	"math"
	"slices"
)

// sample holds the scores of roll-outs, or the differences between pairs of them. Products are converted before they
// are added, here and elsewhere, since a processor that fused the two would review differently.
type sample []float64

func (s sample) sum() float64 {
	total := 0.0
	for _, x := range s {
		total += x
	}
	return total
}

func (s sample) mean() float64 { return s.sum() / float64(max(len(s), 1)) }

// variance is 0 for fewer than two.
func (s sample) variance() float64 {
	mean, squares := s.mean(), 0.0
	for _, x := range s {
		squares += float64((x - mean) * (x - mean))
	}
	return squares / float64(max(len(s)-1, 1))
}

// margin is about the half-width of a 95% interval for the mean.
func (s sample) margin() float64 { return s.marginAt(2) }

// marginAt is so many standard errors, widened for a small sample much as Student's t does.
func (s sample) marginAt(errors float64) float64 {
	if len(s) < 2 {
		return math.Inf(1)
	}
	count := float64(len(s))
	widened := errors + errors*(float64(errors*errors)+1)/(3*(count-1))
	return float64(widened * math.Sqrt(s.variance()/count))
}

func (s sample) isConstant() bool { return len(s) > 1 && slices.Min(s) == slices.Max(s) }

// minus pairs two samples by variation, as far as both go.
func (s sample) minus(other sample) sample {
	differences := make(sample, min(len(s), len(other)))
	for i := range differences {
		differences[i] = s[i] - other[i]
	}
	return differences
}

// gaps is how much more the first node scored than the second, in each variation that both have played.
func gaps(a, b *node) sample { return append(a.coarse.minus(b.coarse), a.fine.minus(b.fine)...) }
