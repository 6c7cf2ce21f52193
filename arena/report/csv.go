package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/game"
)

// WriteCSV writes a row for each policy in each episode that is in the figures.
func (r *Report) WriteCSV(w io.Writer) error {
	writer := csv.NewWriter(w)
	if r.Drill != nil {
		return writer.WriteAll(r.drillRows())
	}
	_ = writer.Write(slices.Concat(
		[]string{"run", "episode", "seed", "variant", "policy", "role", "seats", "score"}, r.Schedule.Measures,
		[]string{"turns", "decided", "calls", "cached", "input_tokens", "output_tokens", "latency_ms", "cost", "part"},
	))
	for _, round := range r.rounds {
		for _, result := range round.results {
			for policy := range r.Schedule.Policies {
				if row := r.csvRow(result, policy); row != nil {
					_ = writer.Write(row)
				}
			}
		}
	}
	writer.Flush()
	return writer.Error()
}

func (r *Report) csvRow(result *schedule.Result, policy int) []string {
	fixture := r.Schedule.Fixture(result.Index)
	score, seated := schedule.MeanOver(result.Scores, fixture.Lineup, policy)
	if !seated {
		return nil
	}
	var seats []string
	var tally episode.Tally
	for seat, occupant := range fixture.Lineup {
		if occupant == policy {
			seats = append(seats, strconv.Itoa(seat))
			if result.Tallies != nil {
				tally.Add(result.Tallies[seat])
			}
		}
	}
	role := "entrant"
	if r.Kind == schedule.Compare {
		role = []string{"A", "B", "with"}[min(policy, r.Schedule.Entrants)]
	}
	figure := number
	if r.Policies[policy].Withheld {
		figure = func(float64) string { return "" }
	}
	row := []string{
		strconv.Itoa(r.Run), strconv.Itoa(result.Index), strconv.FormatInt(fixture.Seed, 10), fixture.Variant,
		asText(r.name(policy)), role, strings.Join(seats, " "), figure(score),
	}
	for _, values := range result.Measures {
		mean, _ := schedule.MeanOver(values, fixture.Lineup, policy)
		row = append(row, figure(mean))
	}
	for _, n := range []int{
		tally.Turns, tally.Decided, tally.Calls, tally.Cached, tally.InputTokens, tally.OutputTokens,
		int(tally.LatencyMS),
	} {
		row = append(row, strconv.Itoa(n))
	}
	if cost := r.costOf(policy, tally); cost != nil {
		return append(row, number(*cost), fixture.Part)
	}
	return append(row, "", fixture.Part)
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// asText keeps a spreadsheet from reading a cell as a formula.
func asText(cell string) string {
	if cell = game.PrintableLine(cell); strings.IndexAny(cell, "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
