package analysis

import (
	"cmp"
	"fmt"
	"slices"
)

// A table has only the largest sums.
const mostRows, mostPlaces = 10, 5

// Table sets the policies' sums side by side, for the terminal and the run's page.
type Table struct {
	Header []string
	Rows   []Row
}

// Row is a label and a cell for each policy. Any further heading is for the moment that shows its loss best.
type Row struct {
	Cells   []string
	Example *Example
}

// Label is a policy's name, with its letter in a comparison.
func (r *Run) Label(policy int) string {
	if r.Comparison == nil {
		return r.Policies[policy].Name
	}
	return fmt.Sprintf("%c: %s", 'A'+policy, r.Policies[policy].Name)
}

// Tables gives the account of each policy's score, and then its losses by phase, kind and place, where the game tells
// those apart.
func (r *Run) Tables() []Table {
	tables := []Table{r.account()}
	places := r.table("By place", func(p Policy) []Sum { return p.Places }, func(g Group) string { return g.Place })
	places.Rows = places.Rows[:min(len(places.Rows), mostPlaces)]
	for _, table := range []Table{
		r.table("By phase", func(p Policy) []Sum { return p.Phases }, func(g Group) string { return g.Phase }),
		r.table("By kind", func(p Policy) []Sum { return p.Kinds }, Group.kindLabel),
		places,
	} {
		if len(table.Rows) > 0 {
			table.Header = append(table.Header, "Best seen in")
			tables = append(tables, table)
		}
	}
	return tables
}

func (g Group) kindLabel() string {
	if g.Phase == "" {
		return g.Kind
	}
	return g.Phase + ": " + cmp.Or(g.Kind, "no plain fault")
}

func (r *Run) header(title string) []string {
	header := []string{title}
	for policy := range r.Policies {
		header = append(header, r.Label(policy))
	}
	return header
}

func (r *Run) account() Table {
	table := Table{Header: r.header("Per episode")}
	add := func(label string, always bool, write func(float64) string, value func(Policy) float64) {
		cells := []string{label}
		for _, p := range r.Policies {
			always = always || r.Matters(value(p))
			cells = append(cells, write(value(p)))
		}
		if always {
			table.Rows = append(table.Rows, Row{Cells: cells})
		}
	}
	add(r.Champion+" could expect", true, r.Points, func(p Policy) float64 { return p.Expected })
	add("its own orders", true, r.Signed, func(p Policy) float64 { return -p.Loss })
	add("its team-mates' orders", false, r.Signed, func(p Policy) float64 { return -p.TeamMates })
	add("luck and others' play", true, r.Signed, func(p Policy) float64 { return -p.Luck })
	add("episodes cut short", false, r.Signed, func(p Policy) float64 { return -p.Unplayed })
	add("score", true, r.Points, func(p Policy) float64 { return p.Score })
	return table
}

func (r *Run) table(title string, sumsOf func(Policy) []Sum, label func(Group) string) Table {
	var all []Sum
	for _, p := range r.Policies {
		all = append(all, sumsOf(p)...)
	}
	table := Table{Header: r.header(title)}
	if !slices.ContainsFunc(all, func(sum Sum) bool { return label(sum.Group) != "" }) {
		return table
	}
	slices.SortStableFunc(all, func(a, b Sum) int { return cmp.Compare(b.Loss, a.Loss) })
	shown := map[Group]bool{}
	for _, worst := range all {
		if shown[worst.Group] || !r.Matters(worst.Loss) || len(shown) == mostRows {
			continue
		}
		shown[worst.Group] = true
		row := Row{Cells: []string{cmp.Or(label(worst.Group), "other")}}
		for _, p := range r.Policies {
			sum := Find(sumsOf(p), worst.Group)
			cell := r.Signed(-sum.Loss)
			if sum.turns == 0 {
				cell = "-"
			} else if sum.Kind != "" {
				cell += fmt.Sprintf(" on %s of turns", Percent(sum.Share))
			}
			row.Cells = append(row.Cells, cell)
		}
		if len(worst.Examples) > 0 {
			row.Example = &worst.Examples[0]
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// Sample says how much of the run was reviewed.
func (r *Run) Sample() string {
	if r.Episodes == r.Played {
		return fmt.Sprintf("all %d episodes", r.Played)
	}
	return fmt.Sprintf("the first %d of %d episodes", r.Episodes, r.Played)
}
