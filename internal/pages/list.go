package pages

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/internal/store"
)

// mostBriefed is the most episodes that are read for one row of the list.
const mostBriefed = 20_000

// runList is what the template of the list of runs is given.
type runList struct {
	Runs    []runRow
	Search  string
	Running bool
}

type runRow struct {
	arena.Heading
	report.Brief
}

// lister keeps each run's last row, since a brief takes a reading of all the run's episodes.
type lister struct {
	service *arena.Service
	rows    sync.Map
}

// list keeps the runs whose rows have every word of the search.
func (l *lister) list(ctx context.Context, search string) (runList, error) {
	runs, err := l.service.Runs(ctx)
	list := runList{Search: search}
	words := strings.Fields(strings.ToLower(search))
	for _, run := range runs {
		row := l.row(ctx, run)
		text := strings.ToLower(fmt.Sprintln(run.ID, run.Headline, run.Progress(), run.Reason, row.Outcome, row.Models))
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			list.Runs = append(list.Runs, row)
		}
		list.Running = list.Running || run.State == store.Running
	}
	return list, err
}

func (l *lister) row(ctx context.Context, run arena.Heading) runRow {
	kept, _ := l.rows.Load(run.ID)
	row, _ := kept.(runRow)
	same := row.Started.Equal(run.Started) && row.Played == run.Played && row.State == run.State
	if same && run.Finished {
		return row
	}
	row = runRow{Heading: run}
	if run.Played > mostBriefed {
		return row
	}
	figures, err := l.service.Report(ctx, fmt.Sprint(run.ID))
	if err != nil {
		// One run must not hide the others, and its own page gives the cause.
		row.Outcome = "cannot be read"
		return row
	}
	row.Brief = figures.Brief()
	l.rows.Store(run.ID, row)
	return row
}
