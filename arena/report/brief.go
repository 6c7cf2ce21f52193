package report

import (
	"slices"
	"strings"

	"cogarena/arena/schedule"
)

// Brief is what a list says of a run.
type Brief struct {
	// Outcome is its verdict or score in a few words, or empty if it has none yet.
	Outcome string `json:"outcome"`
	// Models, Calls and Cost are as in a Report.
	Models []string `json:"models"`
	Calls  int64    `json:"calls"`
	Cost   *float64 `json:"cost"`
	Next   *Next    `json:"next"`
}

// Brief sums the run up.
func (r *Report) Brief() Brief {
	brief := Brief{Outcome: r.outcomeInBrief(), Models: []string{}, Calls: r.Calls, Cost: r.Cost, Next: r.Next}
	for index, policy := range r.Schedule.Policies {
		// A program has a model only if it registered a prompt.
		registered := index < len(r.Policies) && r.Policies[index].tally().Calls > 0
		if (policy.IsPrompt() || registered) && !slices.Contains(brief.Models, policy.Model) {
			brief.Models = append(brief.Models, policy.Model)
		}
	}
	return brief
}

// ModelsInWords lists the models, each without its provider.
func (b Brief) ModelsInWords() string {
	var names []string
	for _, model := range b.Models {
		_, name, _ := strings.Cut(model, "/")
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

// CostInWords is the cost, or the calls where that is not known. It is empty for a run that made none.
func (b Brief) CostInWords() string {
	switch {
	case b.Calls == 0:
		return ""
	case b.Cost == nil:
		return Count(int(b.Calls), "call")
	}
	return costInWords(b.Cost)
}

func (r *Report) outcomeInBrief() string {
	switch {
	case r.Improvement != nil:
		return r.gainInBrief()
	case r.Comparison != nil:
		return r.verdictInBrief()
	case len(r.Policies) == 0, r.Kind == schedule.Coach:
		return ""
	}
	first := r.Order()[0]
	standing := r.Standing(r.Policies[first])
	switch {
	case standing == nil:
		return "no score"
	case r.Kind == schedule.Tournament:
		return r.Label(first) + " ranks first"
	case r.Drill != nil:
		return r.valuesInBrief()
	}
	return "score " + r.Figure(standing.Mean)
}

func (r *Report) gainInBrief() string {
	switch {
	case r.Verdict == BBetter:
		return "gain of " + r.Score(r.Comparison.Difference.Mean) + " confirmed"
	case r.Finished:
		return "no gain confirmed"
	}
	return "no gain confirmed yet"
}

func (r *Report) verdictInBrief() string {
	switch c := r.Comparison; {
	case c.Verdict == ABetter:
		return r.labels[0] + " is better by " + r.Score(-c.Difference.Mean)
	case c.Verdict == BBetter:
		return r.labels[1] + " is better by " + r.Score(c.Difference.Mean)
	case c.Verdict == NoGap:
		return "nothing to choose"
	case r.Finished:
		return "no verdict"
	}
	return "no verdict yet"
}

func (r *Report) valuesInBrief() string {
	var values []string
	for _, policy := range r.Policies[:r.Schedule.Entrants] {
		value := absent
		if score := policy.Score(); score != nil {
			value = r.Score(score.Mean)
		}
		values = append(values, value)
	}
	return "value " + strings.Join(values, ", ")
}
