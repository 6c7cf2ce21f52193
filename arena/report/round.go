package report

import (
	"cmp"
	"slices"

	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/internal/stats"
)

// round is the episodes of one seed.
type round struct {
	plan    *schedule.Schedule
	results []*schedule.Result
}

// part is how one policy did in some of a round's episodes.
type part struct {
	score float64
	// wins is the share of the episodes in which it took more than half the points; a draw counts half.
	wins        float64
	episodes    int
	fingerprint uint64
}

func anyLineup([]int) bool { return true }

// pairOf accepts the line-ups in which just those two policies play, or the one if they are the same.
func pairOf(a, b int) func([]int) bool {
	return func(lineup []int) bool {
		return slices.Contains(lineup, b) && !slices.ContainsFunc(lineup, func(policy int) bool { return policy != a && policy != b })
	}
}

func (r round) lineup(place int) []int { return r.plan.Lineups[place%len(r.plan.Lineups)] }

func (r round) part(policy int, accept func(lineup []int) bool) (p part) {
	for place, result := range r.results {
		score, seated := schedule.MeanOver(result.Scores, r.lineup(place), policy)
		if !seated || !accept(r.lineup(place)) {
			continue
		}
		p.episodes++
		p.score += score
		p.wins += float64(cmp.Compare(score, r.plan.MaxScore/2)+1) / 2
		p.fingerprint = result.Fingerprint(p.fingerprint)
	}
	p.score, p.wins = p.score/float64(max(p.episodes, 1)), p.wins/float64(max(p.episodes, 1))
	return p
}

func (r round) addTallies(total *episode.Tally, policy int) {
	for place, result := range r.results {
		for seat, tally := range result.Tallies {
			if r.lineup(place)[seat] == policy {
				total.Add(tally)
			}
		}
	}
}

func (r round) addMeasures(totals []float64, policy int) {
	for place, result := range r.results {
		for measure, values := range result.Measures {
			mean, _ := schedule.MeanOver(values, r.lineup(place), policy)
			totals[measure] += mean
		}
	}
}

// sample gathers a policy's score in each round, over the line-ups that accept picks.
func sample(rounds []round, policy int, accept func(lineup []int) bool) (scores *stats.Sample, total part) {
	scores = &stats.Sample{}
	for _, r := range rounds {
		p := r.part(policy, accept)
		scores.Add(p.score, p.fingerprint)
		total.episodes += p.episodes
		total.wins += p.wins / float64(len(rounds))
	}
	return scores, total
}
