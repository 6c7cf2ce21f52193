package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cogarena/internal/stats"
)

// rank fills in the matrix, and each entrant's standing among those that played for themselves.
func (r *Report) rank() {
	var ranked []int
	r.Matrix = make([][]*stats.Estimate, len(r.Policies))
	for a, policy := range r.Policies {
		r.Matrix[a] = make([]*stats.Estimate, len(r.Policies))
		if !policy.Withheld {
			ranked = append(ranked, a)
		}
	}
	var pairings []stats.Pairing
	for i, a := range ranked {
		for j, b := range ranked {
			if a == b && r.Schedule.Competitive {
				continue
			}
			scores, total := sample(r.rounds, a, pairOf(a, b))
			r.Matrix[a][b] = new(scores.Estimate(r.Schedule.MaxScore))
			if i <= j && mostlyCopies(scores.Distinct(), scores.Size()) {
				r.repeating = append(r.repeating, fmt.Sprintf("%s and %s had %s", r.Label(a), r.Label(b), Count(scores.Distinct(), "distinct outcome")))
			}
			if i < j {
				// A seed's episodes are one game, since they are not independent; so are all its copies.
				pairings = append(pairings, stats.Pairing{A: i, B: j, Games: float64(scores.Distinct()), Share: total.wins})
			}
		}
	}
	switch {
	case !r.Schedule.Competitive:
		r.scoreCooperation(ranked)
	case len(ranked) > 1:
		for i, rating := range stats.Ratings(len(ranked), pairings) {
			r.Policies[ranked[i]].Rating = &rating
		}
	}
}

func (r *Report) scoreCooperation(ranked []int) {
	for _, a := range ranked {
		scores, total := sample(r.rounds, a, func(lineup []int) bool {
			return slices.ContainsFunc(lineup, func(b int) bool { return b != a }) &&
				!slices.ContainsFunc(lineup, func(b int) bool { return r.Policies[b].Withheld })
		})
		if r.Policies[a].SelfPlay = r.Matrix[a][a]; total.episodes > 0 {
			r.Policies[a].WithStrangers = new(scores.Estimate(r.Schedule.MaxScore))
		}
	}
}

// Standing is the figure by which a policy is ranked and plotted, or nil if it has none.
func (r *Report) Standing(p Policy) *stats.Estimate {
	switch {
	case r.Matrix == nil:
		return &p.Estimate
	case r.Schedule.Competitive:
		return p.Rating
	default:
		return p.WithStrangers
	}
}

// Order lists the policies as tables do: a tournament's from best to worst, and any other run's as they were named.
func (r *Report) Order() []int {
	order, standings := make([]int, len(r.Policies)), make([]float64, len(r.Policies))
	for i, policy := range r.Policies {
		if order[i], standings[i] = i, math.Inf(-1); r.Matrix != nil && r.Standing(policy) != nil {
			standings[i] = r.Standing(policy).Mean
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(standings[b], standings[a]) })
	return order
}
