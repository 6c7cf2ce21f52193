package report

import (
	"cmp"
	"fmt"
	"strconv"

	"cogarena/arena/schedule"
	"cogarena/internal/stats"
)

// Table is rows of plain text, for a terminal or a page.
type Table struct {
	Title  string
	Header []string
	Rows   [][]string
}

// absent fills a cell that has no figure.
const absent = "-"

// Label names a policy in a table. It never shows a command's arguments, so a report can be shared.
func (r *Report) Label(index int) string {
	name := r.Schedule.Policies[index].PublicName()
	switch {
	case r.Kind == schedule.Compare && index < r.Schedule.Entrants:
		return fmt.Sprintf("%c: %s", 'A'+index, name)
	case r.Kind == schedule.Compare:
		return "with " + name
	}
	return r.distinctName(index)
}

// name is a policy in JSON and CSV: as the user wrote it, unless it is a command, which may hold a key or a prompt.
func (r *Report) name(index int) string {
	if policy := r.Schedule.Policies[index]; policy.Command == "" {
		return policy.Name
	}
	return r.distinctName(index)
}

func (r *Report) distinctName(index int) string {
	name := r.Schedule.Policies[index].PublicName()
	for other, policy := range r.Schedule.Policies {
		if other != index && policy.PublicName() == name {
			return fmt.Sprintf("%s #%d", name, index+1)
		}
	}
	return name
}

// Scores is each policy's score, and the game's own measures.
func (r *Report) Scores() Table {
	type column struct {
		title  string
		figure func(Policy) *stats.Estimate
		write  func(float64) string
	}
	columns := []column{{"Score", func(p Policy) *stats.Estimate { return &p.Estimate }, r.Score}}
	if r.Matrix != nil && r.Schedule.Competitive {
		columns = append([]column{{"Rating", r.Standing, r.Figure}}, columns...)
	} else if r.Matrix != nil {
		columns = []column{{"With strangers", r.Standing, r.Score}, {"Self-play", func(p Policy) *stats.Estimate { return p.SelfPlay }, r.Score}}
	}
	// A comparison stops on its data, which only the interval of its difference allows for.
	intervals := r.Kind != schedule.Compare && len(r.Seeds) > 1

	table := Table{Title: "Scores", Header: []string{"Policy"}}
	for _, c := range columns {
		if table.Header = append(table.Header, c.title); intervals {
			table.Header = append(table.Header, "95% interval")
		}
	}
	table.Header = append(table.Header, r.Schedule.Measures...)
	for _, index := range r.Order() {
		policy, row := r.Policies[index], []string{r.Label(index)}
		for _, c := range columns {
			mean, interval := absent, absent
			if e := c.figure(policy); e != nil {
				mean, interval = c.write(e.Mean), span(*e, c.write)
			}
			if row = append(row, mean); intervals {
				row = append(row, interval)
			}
		}
		for _, measure := range r.Schedule.Measures {
			row = append(row, fmt.Sprintf("%.2f", policy.Measures[measure]))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// Models says how much each model really decided, and at what cost. It has no rows if only bots played.
func (r *Report) Models() Table {
	table := Table{Title: "Models", Header: []string{"Policy", "Model", "Decided", "Calls", "Cached", "Tokens in", "Tokens out", "Latency", "Cost", "Failed attempts"}}
	for _, index := range r.Order() {
		use := r.Policies[index].Model
		if use == nil {
			continue
		}
		// What a program spends by itself is not known.
		spending := []string{absent, absent, absent, absent, absent, absent}
		if use.Calls > 0 {
			spending = []string{
				strconv.Itoa(use.Calls), percent(float64(use.Cached) / float64(use.Calls)), strconv.Itoa(use.InputTokens), strconv.Itoa(use.OutputTokens),
				fmt.Sprintf("%d ms", use.LatencyMS/int64(use.Calls)), costInWords(use.Cost),
			}
		}
		row := append([]string{r.Label(index), cmp.Or(use.Name, "its own"), percent(use.DecidedShare)}, spending...)
		table.Rows = append(table.Rows, append(row, cmp.Or(use.CausesInWords(), "none")))
	}
	return table
}

// CrossPlay is a tournament's matrix. It has no rows for any other run.
func (r *Report) CrossPlay() Table {
	table := Table{Title: "Cross-play", Header: []string{"Score beside"}}
	if r.Matrix == nil {
		return table
	}
	if r.Schedule.Competitive {
		table.Title, table.Header[0] = "Head to head", "Score against"
	}
	for _, a := range r.Order() {
		table.Header = append(table.Header, r.Label(a))
		row := []string{r.Label(a)}
		for _, b := range r.Order() {
			cell := absent
			if e := r.Matrix[a][b]; e != nil {
				cell = r.Score(e.Mean)
			}
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
