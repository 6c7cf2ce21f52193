package report

import (
	"slices"

	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/internal/stats"
)

// round is the episodes of one seed.
type round struct {
	schedule *schedule.Schedule
	results  []*schedule.Result
}

// part is how one policy did in some of a round's episodes.
type part struct {
	score       float64
	episodes    int
	fingerprint uint64
}

func anyLineup([]int) bool { return true }

// meeting accepts the line-ups in which a plays with b, or with nobody else if they are the same.
func meeting(a, b int) func([]int) bool {
	return func(lineup []int) bool {
		if a == b {
			return !slices.ContainsFunc(lineup, func(policy int) bool { return policy != a })
		}
		return slices.Contains(lineup, b)
	}
}

func (r round) lineup(result *schedule.Result) []int { return r.schedule.Lineup(result.Index) }

func (r round) score(result *schedule.Result, policy int) (score float64, seated bool) {
	return schedule.MeanOver(result.Scores, r.lineup(result), policy)
}

func (r round) part(policy int, accept func(lineup []int) bool) (p part) {
	for _, result := range r.results {
		if score, seated := r.score(result, policy); seated && accept(r.lineup(result)) {
			p.episodes++
			p.score += score
			p.fingerprint = result.Fingerprint(p.fingerprint)
		}
	}
	p.score /= float64(max(p.episodes, 1))
	return p
}

// eachSeat visits every seat that a policy had in the round.
func (r round) eachSeat(policy int, visit func(result *schedule.Result, seat int)) {
	for _, result := range r.results {
		for seat, occupant := range r.lineup(result) {
			if occupant == policy {
				visit(result, seat)
			}
		}
	}
}

func (r round) addTallies(total *episode.Tally, policy int) {
	r.eachSeat(policy, func(result *schedule.Result, seat int) {
		if result.Tallies != nil {
			total.Add(result.Tallies[seat])
		}
	})
}

// drawnPart is the part that the seed picked, or the same for all rounds if seeds pick none.
func (r round) drawnPart() string { return r.schedule.Fixture(r.results[0].Index).Part }

// partScales gives each part the factor by which a mean over all rounds becomes the sum of each part's own mean.
// That is a whole episode's figure, however unevenly the seeds picked the parts.
func partScales(rounds []round) map[string]float64 {
	scales := map[string]float64{}
	for _, r := range rounds {
		scales[r.drawnPart()]++
	}
	for name, count := range scales {
		scales[name] = float64(len(rounds)) / count
	}
	return scales
}

func (r round) addMeasures(totals []float64, policy int, scales map[string]float64) {
	scale := scales[r.drawnPart()]
	for _, result := range r.results {
		for measure, values := range result.Measures {
			mean, _ := schedule.MeanOver(values, r.lineup(result), policy)
			totals[measure] += scale * mean
		}
	}
}

// sample gathers a policy's score in each round, over the line-ups that accept picks.
func sample(rounds []round, policy int, accept func(lineup []int) bool) (scores *stats.Sample, episodes int) {
	scores = &stats.Sample{}
	for _, r := range rounds {
		if p := r.part(policy, accept); p.episodes > 0 {
			scores.Add(p.score, p.fingerprint)
			episodes += p.episodes
		}
	}
	return scores, episodes
}

// scoreSpan is the lowest and the highest score of any seat in some episodes.
type scoreSpan struct {
	low, high float64
	started   bool
}

func (s *scoreSpan) add(results []*schedule.Result) {
	for _, result := range results {
		for _, score := range result.Scores {
			if !s.started {
				*s = scoreSpan{score, score, true}
			}
			s.low, s.high = min(s.low, score), max(s.high, score)
		}
	}
}

func (s *scoreSpan) width() float64 { return s.high - s.low }
