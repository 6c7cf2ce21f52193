package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cogarena/arena/schedule"
	"cogarena/internal/stats"
)

// rank fills in the matrix, and the standing of each entrant that has a score.
func (r *Report) rank() {
	var ranked []int
	r.Matrix = make([][]*stats.Estimate, len(r.Policies))
	for a, policy := range r.Policies {
		r.Matrix[a] = make([]*stats.Estimate, len(r.Policies))
		if policy.Score() != nil {
			ranked = append(ranked, a)
		}
	}
	var pairings []stats.Pairing
	for i, a := range ranked {
		for j, b := range ranked {
			scores, episodes := sample(r.rounds, a, meeting(a, b))
			if episodes == 0 {
				continue
			}
			r.Matrix[a][b] = new(r.estimate(scores))
			if i <= j && mostlyCopies(scores.Distinct(), scores.Size()) {
				r.repeating = append(r.repeating, fmt.Sprintf("%s and %s had %s",
					r.Label(a), r.Label(b), Count(scores.Distinct(), "distinct outcome")))
			}
			if i < j && r.Schedule.Competitive {
				// A seed's episodes are one game, since they are not independent; so are all its copies.
				pairings = append(pairings,
					stats.Pairing{A: i, B: j, Games: float64(scores.Distinct()), Share: r.shareAhead(a, b)})
			}
		}
	}
	switch {
	case !r.Schedule.Competitive:
		r.scoreCooperation(ranked)
	case len(ranked) > 1 && len(pairings) == len(ranked)*(len(ranked)-1)/2:
		for i, rating := range stats.Ratings(len(ranked), pairings) {
			r.Policies[ranked[i]].Rating = &rating
		}
	}
}

// shareAhead is the share of their episodes together in which a finished ahead of b. A draw counts half,
// and so does a lead that the fallback bot may have given.
func (r *Report) shareAhead(a, b int) float64 {
	aCredit, bCredit := r.Policies[a].botCredit, r.Policies[b].botCredit
	aNeeds, bNeeds := leadNeeded(aCredit, bCredit), leadNeeded(bCredit, aCredit)
	var points, episodes float64
	for _, round := range r.rounds {
		for _, result := range round.results {
			aScore, aSeated := round.score(result, a)
			bScore, bSeated := round.score(result, b)
			if !aSeated || !bSeated {
				continue
			}
			episodes++
			if aScore-bScore > aNeeds {
				points++
			} else if bScore-aScore <= bNeeds {
				points += 0.5
			}
		}
	}
	return points / episodes
}

func (r *Report) scoreCooperation(ranked []int) {
	for _, a := range ranked {
		scores, episodes := sample(r.rounds, a, func(lineup []int) bool {
			return slices.ContainsFunc(lineup, func(b int) bool { return b != a }) &&
				!slices.ContainsFunc(lineup, func(b int) bool { return r.Policies[b].Withheld })
		})
		r.Policies[a].SelfPlay = r.Matrix[a][a]
		if episodes > 0 {
			r.Policies[a].WithStrangers = new(r.estimate(scores))
		}
	}
}

// RanksBySelfPlay reports whether a co-operative tournament has too few entrants for their scores with strangers to
// differ: two have only each other, and share that score.
func (r *Report) RanksBySelfPlay() bool {
	scored := slices.DeleteFunc(slices.Clone(r.Policies), func(p Policy) bool { return p.Score() == nil })
	return r.Matrix != nil && !r.Schedule.Competitive && len(scored) <= 2
}

// Standing is the figure by which a policy is ranked and plotted, or nil if it has none.
func (r *Report) Standing(p Policy) *stats.Estimate {
	switch {
	case r.Matrix == nil:
		return p.Score()
	case r.Schedule.Competitive:
		return p.Rating
	case r.RanksBySelfPlay():
		return p.SelfPlay
	}
	return p.WithStrangers
}

// Order lists the policies as tables do: a tournament's from best to worst, and any other run's as they were named.
func (r *Report) Order() []int {
	order, standings := make([]int, len(r.Policies)), make([]float64, len(r.Policies))
	for i, policy := range r.Policies {
		order[i], standings[i] = i, math.Inf(-1)
		if standing := r.Standing(policy); standing != nil && r.Kind == schedule.Tournament {
			standings[i] = standing.Mean
		}
		if policy.Rating == nil {
			// A rating has allowed for the fallback bot already.
			standings[i] -= policy.botCredit
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(standings[b], standings[a]) })
	return order
}
