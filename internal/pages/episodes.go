package pages

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
)

const episodesPerPage = 100

// episodeList is one page of a run's episodes. The server sorts them, so that the order is of the whole run.
type episodeList struct {
	Columns        []column
	Rows           []episodeRow
	Range          string
	Previous, Next string
	// Filters narrow the list to the episodes of one policy.
	Filters []filter
}

type filter struct {
	Title, Link string
	Chosen      bool
}

type column struct {
	Title string
	// Link sorts by this column, and Order says how it is sorted now, in the words of aria-sort.
	Link, Order string

	// value is NaN where an episode has none.
	value func(*schedule.Result) float64
	write func(float64) string
	// seats is set in the column of a policy.
	seats func(*schedule.Result) string
}

type episodeRow struct {
	Name  string
	Cells []episodeCell
}

type episodeCell struct{ Text, Seats string }

func columnsOf(r *report.Report) []column {
	p := r.Schedule
	seeds := slices.Sorted(slices.Values(p.Seeds))
	whole := func(v float64) string { return strconv.FormatFloat(v, 'f', 0, 64) }
	columns := []column{
		{
			Title: "Episode", value: func(e *schedule.Result) float64 { return float64(e.Index) },
			write: func(v float64) string { return r.EpisodeName(int(v)) },
		},
		{
			// The value is the seed's rank, since a float cannot hold every seed.
			Title: "Seed", write: func(v float64) string { return fmt.Sprint(seeds[int(v)]) },
			value: func(e *schedule.Result) float64 {
				rank, _ := slices.BinarySearch(seeds, p.Seeds[e.Index/p.RoundSize()])
				return float64(rank)
			},
		},
	}
	if len(p.Variants) > 1 {
		columns = append(columns, column{
			Title: "Variant", write: func(v float64) string { return p.Variants[int(v)] },
			value: func(e *schedule.Result) float64 {
				return float64(slices.Index(p.Variants, p.Fixture(e.Index).Variant))
			},
		})
	}
	if p.DrawsPart() {
		columns = append(columns, column{
			Title: "Part", write: func(v float64) string { return p.Parts[int(v)] },
			value: func(e *schedule.Result) float64 { return float64(slices.Index(p.Parts, p.Fixture(e.Index).Part)) },
		})
	}
	for policy := range p.Policies {
		columns = append(columns, column{Title: r.Label(policy), write: r.Score,
			seats: func(e *schedule.Result) string { return seatsInWords(p.Lineup(e.Index), policy) },
			value: func(e *schedule.Result) float64 {
				withheld := policy < len(r.Policies) && r.Policies[policy].Withheld
				if score, seated := schedule.MeanOver(e.Scores, p.Lineup(e.Index), policy); seated && !withheld {
					return score
				}
				return math.NaN()
			}})
	}
	if !p.OnlyBots() {
		columns = append(columns, column{Title: "Fallbacks", write: whole, value: func(e *schedule.Result) float64 {
			fallbacks := 0.0
			for _, tally := range e.Tallies {
				fallbacks += float64(tally.Fallbacks())
			}
			return fallbacks
		}})
	}
	return columns
}

// listEpisodes reads sort (a column's number), desc, page and policy (counted from 1) from the query.
// A file has no query, and lists every episode.
func listEpisodes(r *report.Report, query url.Values) episodeList {
	if r.Drill != nil {
		return episodeList{}
	}
	list := episodeList{Columns: columnsOf(r)}
	number := func(key string, most int) int {
		n, _ := strconv.Atoi(query.Get(key))
		return min(max(n, 0), most)
	}
	sortBy, descending := number("sort", len(list.Columns)-1), query.Get("desc") == "true"
	only, shown := number("policy", len(r.Schedule.Policies)), r.Results
	if only > 0 {
		shown = slices.DeleteFunc(slices.Clone(shown), func(e *schedule.Result) bool {
			return !slices.Contains(r.Schedule.Lineup(e.Index), only-1)
		})
	}
	list.Filters = filtersOf(r, only)
	link := func(column int, descending bool, page int) string {
		return fmt.Sprintf("?sort=%d&desc=%t&page=%d&policy=%d#episodes", column, descending, page, only)
	}
	for i := range list.Columns {
		list.Columns[i].Link = link(i, i == sortBy && !descending, 0)
	}
	list.Columns[sortBy].Order = map[bool]string{false: "ascending", true: "descending"}[descending]

	results, last := sorted(shown, list.Columns[sortBy], descending), max(len(shown)-1, 0)/episodesPerPage
	page := number("page", last)
	from, to := page*episodesPerPage, min((page+1)*episodesPerPage, len(results))
	if query == nil {
		to = len(results)
	}
	list.Range = fmt.Sprintf("%d to %d of %d", from+1, to, len(results))
	if page > 0 {
		list.Previous = link(sortBy, descending, page-1)
	}
	if page < last {
		list.Next = link(sortBy, descending, page+1)
	}
	for _, result := range results[from:to] {
		row := episodeRow{Name: r.EpisodeName(result.Index), Cells: make([]episodeCell, len(list.Columns)-1)}
		for i, c := range list.Columns[1:] {
			if value := c.value(result); !math.IsNaN(value) {
				row.Cells[i].Text = c.write(value)
			}
			if c.seats != nil {
				row.Cells[i].Seats = c.seats(result)
			}
		}
		list.Rows = append(list.Rows, row)
	}
	return list
}

func filtersOf(r *report.Report, chosen int) []filter {
	if len(r.Schedule.Policies) < 2 {
		return nil
	}
	filters := []filter{{"All", "?policy=0#episodes", chosen == 0}}
	for i := range r.Schedule.Policies {
		filters = append(filters, filter{r.Label(i), fmt.Sprintf("?policy=%d#episodes", i+1), chosen == i+1})
	}
	return filters
}

// seatsInWords is empty for a policy that has no seat, or all of them.
func seatsInWords(lineup []int, policy int) string {
	var seats []string
	for seat, seated := range lineup {
		if seated == policy {
			seats = append(seats, strconv.Itoa(seat))
		}
	}
	switch len(seats) {
	case 0, len(lineup):
		return ""
	case 1:
		return "seat " + seats[0]
	}
	return "seats " + strings.Join(seats, ", ")
}

// sorted puts the episodes that have no value last, in either direction.
func sorted(results []*schedule.Result, by column, descending bool) []*schedule.Result {
	sign := map[bool]float64{false: -1, true: 1}[descending]
	return slices.SortedFunc(slices.Values(results), func(a, b *schedule.Result) int {
		return cmp.Or(cmp.Compare(sign*by.value(b), sign*by.value(a)), a.Index-b.Index)
	})
}
