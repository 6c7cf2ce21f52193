package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// sureAlpha is the chance, at one look, that SurelyAbove is wrong.
const sureAlpha = 0.005

// SurelyAbove reports whether the true share of failures is above limit. It takes the share in each of some
// batches, of size trials on average. Failures may cluster within a batch, so the batch is the unit of the test.
func SurelyAbove(shares []float64, size, limit float64) bool {
	n := float64(len(shares))
	if n < 3 {
		return false
	}
	mean, deviation := stat.MeanStdDev(shares, nil)
	// A few batches can agree by luck, more closely than independent trials would.
	deviation = max(deviation, math.Sqrt(limit*(1-limit)/size))
	return mean-distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(1-sureAlpha)*deviation/math.Sqrt(n) > limit
}
