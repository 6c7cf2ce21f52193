package report

import (
	"encoding/json"

	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/internal/stats"
	"cogarena/internal/store"
)

// Policy is one policy's figures.
type Policy struct {
	Name string `json:"name"`
	// Company marks an opponent or partner in a comparison.
	Company bool `json:"company,omitempty"`
	// Estimate is its score, if it has one.
	stats.Estimate
	Episodes int `json:"episodes"`
	// Distinct is the number of seeds that gave it different outcomes.
	Distinct int `json:"distinct"`
	// Measures are means over its seats and episodes, and Roles its mean score in each role that it had.
	Measures map[string]float64 `json:"measures"`
	Roles    map[string]float64 `json:"roles,omitempty"`
	Model    *ModelUse          `json:"model,omitempty"`
	// Withheld says that it decided too few of its turns for a score, a verdict or a rating.
	Withheld bool `json:"withheld,omitempty"`

	Rating        *stats.Estimate `json:"rating,omitempty"`
	SelfPlay      *stats.Estimate `json:"self_play,omitempty"`
	WithStrangers *stats.Estimate `json:"with_strangers,omitempty"`
	*DrillFigures
	// Prompt and Sample are filled in only on request.
	Prompt string        `json:"prompt,omitempty"`
	Sample *store.Sample `json:"failed_attempt,omitempty"`

	// botCredit is the most of its score that is put down to the fallback bot.
	botCredit float64
}

// ModelUse is what was asked of a policy's model or program, in the episodes that are in the figures.
type ModelUse struct {
	Name string `json:"name,omitempty"`
	episode.Tally
	DecidedShare float64 `json:"decided_share"`
	// InTimeShare is the share of its turns that it decided within the hosted deadlines, if that was recorded
	// and no reply came from the flex tier.
	InTimeShare *float64 `json:"in_time_share,omitempty"`
	// Cost is the policy's part of the run's, unused calls included. It is null if the price is unknown.
	Cost *float64 `json:"cost"`
}

// Score is the policy's score, or nil if it has none.
func (p Policy) Score() *stats.Estimate {
	if p.Withheld || p.Episodes == 0 {
		return nil
	}
	return &p.Estimate
}

// MarshalJSON gives a policy with no score nulls in its place.
func (p Policy) MarshalJSON() ([]byte, error) {
	type plain Policy
	if p.Score() != nil {
		return json.Marshal(plain(p))
	}
	return json.Marshal(struct {
		plain
		Mean *float64 `json:"mean"`
		Low  *float64 `json:"low"`
		High *float64 `json:"high"`
	}{plain: plain(p)})
}

func (p Policy) tally() episode.Tally {
	if p.Model == nil {
		return episode.Tally{}
	}
	return p.Model.Tally
}

func (r *Report) describe(index int) Policy {
	scores, episodes := sample(r.rounds, index, anyLineup)
	figures := Policy{
		Name: r.name(index), Company: index >= r.Schedule.Entrants, Episodes: episodes, Distinct: scores.Distinct(),
		Measures: map[string]float64{}, Model: r.modelUse(index),
	}
	figures.Withheld = DecidedTooFew(figures.tally())
	if figures.Score() == nil {
		return figures
	}
	figures.Estimate, figures.Roles = r.estimate(scores), r.scoresByRole(index)
	measures, scales := make([]float64, len(r.Schedule.Measures)), partScales(r.rounds)
	for _, round := range r.rounds {
		round.addMeasures(measures, index, scales)
		if botTurns(figures.tally()) > 0 {
			figures.botCredit += round.botCredit(index) / float64(len(r.rounds))
		}
	}
	for i, name := range r.Schedule.Measures {
		figures.Measures[name] = measures[i] / float64(episodes)
	}
	return figures
}

func (r *Report) estimate(scores *stats.Sample) stats.Estimate {
	return scores.Estimate(r.Schedule.MinScore, r.Schedule.MaxScore)
}

func (r *Report) countedTally(policy int) (tally episode.Tally) {
	if r.Schedule.Policies[policy].Bot == "" {
		for _, round := range r.rounds {
			round.addTallies(&tally, policy)
		}
	}
	return tally
}

func (r *Report) modelUse(policy int) *ModelUse {
	tally, withdrawn := r.run.Withdrawn[policy]
	if !withdrawn {
		tally = r.countedTally(policy)
	}
	if tally.Turns == 0 {
		return nil
	}
	use := &ModelUse{Tally: tally, DecidedShare: decidedShare(tally)}
	if tally.Calls > 0 {
		use.Name = r.Schedule.Policies[policy].Model
	}
	if r.keptDetails() && tally.Untimed == 0 {
		use.InTimeShare = new(float64(tally.Decided-tally.Late) / float64(tally.Turns))
	}
	return use
}

// keptDetails is false for a run of release 0.1.0, which recorded no late turns and no cost by episode or policy.
func (r *Report) keptDetails() bool { return r.run.Sources.Build != "" }

func (r *Report) scoresByRole(policy int) map[string]float64 {
	if len(r.rounds[0].results[0].Roles) == 0 {
		return nil
	}
	means, seats := map[string]float64{}, map[string]float64{}
	for _, round := range r.rounds {
		round.eachSeat(policy, func(result *schedule.Result, seat int) {
			role := result.Roles[seat]
			seats[role]++
			means[role] += (result.Scores[seat] - means[role]) / seats[role]
		})
	}
	return means
}
