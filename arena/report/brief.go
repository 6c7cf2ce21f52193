package report

import (
	"slices"
	"strings"

	"cogarena/arena/schedule"
)

// Brief is what a list says of a run. A part that does not apply is empty.
type Brief struct{ Outcome, Models, Cost string }

// Brief gives the run's verdict or score, its models and its cost, in a few words each.
func (r *Report) Brief() Brief {
	brief := Brief{Outcome: r.outcomeInBrief()}
	var models []string
	for _, p := range r.Policies {
		if p.Model != nil && p.Model.Name != "" && !slices.Contains(models, p.Model.Name) {
			models = append(models, p.Model.Name)
		}
	}
	brief.Models = strings.Join(models, ", ")
	if r.Calls > 0 {
		brief.Cost = costInWords(r.Cost)
	}
	return brief
}

func (r *Report) outcomeInBrief() string {
	switch c := r.Comparison; {
	case c != nil && c.Winner != nil:
		return *c.Winner + " is better"
	case c != nil && c.Verdict == NoGap:
		return "nothing to choose"
	case c != nil:
		return "no verdict"
	case len(r.Policies) == 0, r.Kind != schedule.Eval && r.Kind != schedule.Tournament:
		return ""
	}
	first := r.Order()[0]
	standing := r.Standing(r.Policies[first])
	switch {
	case standing == nil:
		return "no score"
	case r.Kind == schedule.Tournament:
		return r.Label(first) + " ranks first"
	}
	return "score " + r.Figure(standing.Mean)
}
