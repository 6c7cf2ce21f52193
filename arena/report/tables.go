package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"cogarena/arena/schedule"
	"cogarena/game"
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
	switch {
	case r.Kind == schedule.Compare && index < r.Schedule.Entrants:
		return fmt.Sprintf("%c: %s", 'A'+index, r.labels[index])
	case r.Kind == schedule.Compare:
		return "with " + r.labels[index]
	}
	return r.labels[index]
}

// Name is Label without a comparison's letter or "with".
func (r *Report) Name(index int) string { return r.labels[index] }

// subject names a policy in a sentence.
func (r *Report) subject(index int) string {
	if r.Kind == schedule.Compare && index < r.Schedule.Entrants {
		return fmt.Sprintf("%c (%s)", 'A'+index, r.labels[index])
	}
	return r.labels[index]
}

// name is a policy in JSON and CSV: as the user wrote it, unless it is a command, which may hold a key or a prompt.
func (r *Report) name(index int) string {
	if policy := r.Schedule.Policies[index]; policy.Command == "" {
		return policy.Name
	}
	return r.labels[index]
}

// Scores is each policy's score, and the game's own measures.
func (r *Report) Scores() Table {
	if r.Drill != nil {
		return r.drillValues()
	}
	type column struct {
		title  string
		figure func(Policy) *stats.Estimate
		write  func(float64) string
	}
	columns := []column{{"Score", Policy.Score, r.Score}}
	if r.Matrix != nil && r.Schedule.Competitive {
		columns = append([]column{{"Rating", r.Standing, r.Figure}}, columns...)
	} else if r.Matrix != nil {
		columns = []column{
			{"With strangers", func(p Policy) *stats.Estimate { return p.WithStrangers }, r.Score},
			{"Self-play", func(p Policy) *stats.Estimate { return p.SelfPlay }, r.Score},
		}
	}
	// A comparison stops on its data, which only the interval of its difference allows for.
	intervals := r.Kind != schedule.Compare && len(r.Seeds) > 1

	table := Table{Title: "Scores", Header: []string{"Policy"}}
	for _, c := range columns {
		table.Header = append(table.Header, c.title)
		if intervals {
			table.Header = append(table.Header, "95% interval")
		}
	}
	for _, key := range r.Schedule.Measures {
		table.Header = append(table.Header, r.measureHeading(key))
	}
	if !slices.ContainsFunc(r.Policies, func(p Policy) bool { return p.Score() != nil }) {
		return table
	}
	for _, index := range r.Order() {
		policy, row := r.Policies[index], []string{r.Label(index)}
		for _, c := range columns {
			mean, interval := absent, absent
			if e := c.figure(policy); e != nil {
				mean, interval = c.write(e.Mean), span(*e, c.write)
			}
			row = append(row, mean)
			if intervals {
				row = append(row, interval)
			}
		}
		for _, measure := range r.Schedule.Measures {
			row = append(row, cell(policy.Measures, measure, func(v float64) string { return fmt.Sprintf("%.2f", v) }))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// measureHeading names a measure as its game does today, since a run stores only the keys.
func (r *Report) measureHeading(key string) string {
	if r.Info != nil {
		if at := slices.Index(r.Info.MeasureKeys(), key); at >= 0 {
			return r.Info.Measures[at].Heading()
		}
	}
	return game.KeyInWords(key)
}

func cell(figures map[string]float64, key string, write func(float64) string) string {
	if figure, known := figures[key]; known {
		return write(figure)
	}
	return absent
}

// Roles is each policy's score in each role. It has no rows in a game without roles.
func (r *Report) Roles() Table {
	all := map[string]float64{}
	for _, policy := range r.Policies {
		maps.Copy(all, policy.Roles)
	}
	roles := slices.Sorted(maps.Keys(all))
	table := Table{Title: "Roles", Header: append([]string{"Score as"}, roles...)}
	for _, index := range r.Order() {
		row := []string{r.Label(index)}
		for _, role := range roles {
			row = append(row, cell(r.Policies[index].Roles, role, r.Score))
		}
		if len(roles) > 0 {
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

// Models says how much each model really decided, and at what cost. It has no rows if only bots played.
func (r *Report) Models() Table {
	table := Table{Title: "Models", Header: []string{
		"Policy", "Model", "Decided", "In time", "Calls", "Cached", "Tokens in", "Tokens out", "Latency", "Cost",
		"Failed attempts",
	}}
	for _, index := range r.Order() {
		use := r.Policies[index].Model
		if use == nil {
			continue
		}
		decided, inTime, cost := absent, absent, absent
		if use.Turns > 0 {
			decided = percent(use.DecidedShare)
		}
		if use.InTimeShare != nil {
			inTime = percent(*use.InTimeShare)
		}
		// What a program spends by itself is not known.
		if use.Name != "" {
			cost = costInWords(use.Cost)
		}
		calls := slices.Repeat([]string{absent}, 5)
		if use.Calls > 0 {
			calls = []string{
				strconv.Itoa(use.Calls), percent(float64(use.Cached) / float64(use.Calls)),
				strconv.Itoa(use.InputTokens),
				strconv.Itoa(use.OutputTokens), fmt.Sprintf("%d ms", use.LatencyMS/int64(use.Calls)),
			}
		}
		row := append([]string{r.Label(index), cmp.Or(use.Name, "its own"), decided, inTime}, calls...)
		table.Rows = append(table.Rows, append(row, cost, cmp.Or(use.CausesInWords(), "none")))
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
