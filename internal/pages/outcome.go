package pages

import (
	"slices"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
)

// The outcomes of an episode, from its row's side.
const (
	won, lost, drew     = "won", "lost", "drew"
	ahead, behind, tied = "ahead in its pair", "behind in its pair", "tied in its pair"
	above, below, level = "above its mean", "below its mean", "at its mean"
	cutShort            = "cut short"
	withheld            = "withheld"
)

// outcomesOf lists what a run's episodes are called if their policy did better, worse or the same.
func outcomesOf(s *schedule.Schedule) []string {
	switch {
	case s.Kind == schedule.Compare:
		return []string{ahead, behind, tied}
	case s.Competitive && isMixed(s) && s.Part == "" && !s.DrawsPart():
		return []string{won, lost, drew}
	}
	return []string{above, below, level}
}

// judge fills in the score and the outcome. If any policy in the episode has no score, the others' would give it away.
func (e *episode) judge() {
	policies := e.run.Policies
	if slices.ContainsFunc(e.Lineup, func(p int) bool { return p < len(policies) && policies[p].Withheld }) {
		e.outcome = withheld
		return
	}
	e.score, _ = schedule.MeanOver(e.Scores, e.Lineup, e.policy)
	switch mark, known := e.mark(); {
	case e.Cut:
		e.outcome = cutShort
	case !known:
	case e.score > mark:
		e.outcome = e.run.outcomes[0]
	case e.score < mark:
		e.outcome = e.run.outcomes[1]
	default:
		e.outcome = e.run.outcomes[2]
	}
}

// mark is the score to beat: of the pair's other episode, of the best other policy, or the policy's own mean.
func (e *episode) mark() (score float64, known bool) {
	r := e.run
	switch r.outcomes[0] {
	case ahead:
		// A round lists A and B next to each other.
		other := r.byIndex[e.Index^1]
		if other == nil || r.Comparison.Verdict == report.Withheld {
			return 0, false
		}
		return schedule.MeanOver(other.Scores, r.Schedule.Lineup(other.Index), e.policy^1)
	case won:
		for _, policy := range e.Lineup {
			theirs, _ := schedule.MeanOver(e.Scores, e.Lineup, policy)
			if policy != e.policy && (!known || theirs > score) {
				score, known = theirs, true
			}
		}
		return score, known
	}
	if e.policy >= len(r.Policies) || r.Policies[e.policy].Score() == nil {
		return 0, false
	}
	return r.Policies[e.policy].Mean, true
}
