package stats

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// Ratings are on the Elo scale that leagues use: 400 points are odds of ten to one.
	meanRating   = 1000
	pointsPerLog = 400 / math.Ln10

	newtonSteps = 50
)

// Pairing is how two entrants fared against each other.
type Pairing struct {
	A, B int
	// Games may be any weight; Share is the part of them that A won, a draw counting half.
	Games, Share float64
}

// Ratings fits Bradley-Terry strengths to a round robin. Each pairing gets one
// drawn game more, which keeps an unbeaten entrant's rating finite. An interval
// is the normal one, for a rating against the mean of the field.
func Ratings(entrants int, pairings []Pairing) []Estimate {
	strengths := mat.NewVecDense(entrants, nil)
	var covariance mat.Dense
	for range newtonSteps {
		gradient, information := likelihoodSlope(strengths, pairings)
		// The information of a round robin, pinned at its mean, is always invertible.
		_ = covariance.Inverse(information)
		var step mat.VecDense
		step.MulVec(&covariance, gradient)
		// A full step can overshoot where the odds are long.
		strengths.AddScaledVec(strengths, 1/max(1, step.Norm(math.Inf(1))), &step)
	}
	ratings := make([]Estimate, entrants)
	for i := range ratings {
		rating := meanRating + pointsPerLog*strengths.AtVec(i)
		variance := max(covariance.At(i, i)-1/float64(entrants), 0)
		margin := distuv.UnitNormal.Quantile(1-alpha/2) * pointsPerLog * math.Sqrt(variance)
		ratings[i] = Estimate{toTenths(rating), toTenths(rating - margin), toTenths(rating + margin)}
	}
	return ratings
}

// likelihoodSlope returns the gradient of the log likelihood, and its
// information matrix with 1/n added throughout to pin the mean strength at zero.
func likelihoodSlope(strengths *mat.VecDense, pairings []Pairing) (*mat.VecDense, *mat.Dense) {
	n := strengths.Len()
	gradient, information := mat.NewVecDense(n, nil), mat.NewDense(n, n, nil)
	information.Apply(func(int, int, float64) float64 { return 1 / float64(n) }, information)
	for _, p := range pairings {
		games, wins := p.Games+1, p.Games*p.Share+0.5
		chance := 1 / (1 + math.Exp(strengths.AtVec(p.B)-strengths.AtVec(p.A)))
		contrast := mat.NewVecDense(n, nil)
		contrast.SetVec(p.A, 1)
		contrast.SetVec(p.B, -1)
		gradient.AddScaledVec(gradient, wins-games*chance, contrast)
		information.RankOne(information, games*chance*(1-chance), contrast, contrast)
	}
	return gradient, information
}

func toTenths(v float64) float64 { return math.Round(v*10) / 10 }
