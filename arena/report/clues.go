package report

import (
	"fmt"
	"strings"

	"cogarena/arena/schedule"
	"cogarena/internal/stats"
)

// clues fills in the differences by measure and by part. They were not what the run was stopped on, and there are
// many of them, so one in twenty will look real by chance.
func (r *Report) clues(c *Comparison) {
	c.Measures = map[string]stats.Estimate{}
	if !r.HasDifference() || c.Pairs < 2 {
		return
	}
	measures, parts := make([][]float64, len(r.Schedule.Measures)), map[string][]float64{}
	scales := partScales(r.rounds)
	for _, round := range r.rounds {
		a, b := make([]float64, len(measures)), make([]float64, len(measures))
		round.addMeasures(a, 0, scales)
		round.addMeasures(b, 1, scales)
		for i := range measures {
			measures[i] = append(measures[i], (b[i]-a[i])/float64(len(round.results)/r.Schedule.Entrants))
		}
		if r.Schedule.DrawsPart() {
			part := round.drawnPart()
			parts[part] = append(parts[part], round.part(1, anyLineup).score-round.part(0, anyLineup).score)
		}
	}
	for i, name := range r.Schedule.Measures {
		c.Measures[name] = stats.Student(measures[i])
	}
	for name, differences := range parts {
		if c.Parts == nil {
			c.Parts = map[string]stats.Estimate{}
		}
		if len(differences) > 1 {
			c.Parts[name] = stats.Student(differences)
		}
	}
}

// Clues is B less A for each part and measure. It has no rows for any other run than a comparison.
func (r *Report) Clues() Table {
	table := Table{Title: "Clues, not verdicts", Header: []string{"Clue, not a verdict", "B - A", "95% interval"}}
	if r.Kind != schedule.Compare {
		return table
	}
	add := func(name string, e stats.Estimate, write func(float64) string) {
		table.Rows = append(table.Rows, []string{name, write(e.Mean), span(e, write)})
	}
	for _, part := range r.Schedule.Parts {
		if e, known := r.Comparison.Parts[part]; known {
			add("Score in "+part, e, r.Signed)
		}
	}
	for _, measure := range r.Schedule.Measures {
		if e := r.Comparison.Measures[measure]; e != (stats.Estimate{}) {
			add(r.measureHeading(measure), e, func(v float64) string {
				return strings.Replace(fmt.Sprintf("%+.2f", v), "-0.00", "+0.00", 1)
			})
		}
	}
	return table
}
