package pages

import (
	"fmt"
	"slices"
	"strings"

	"cogarena/arena"
	"cogarena/internal/store"
)

// runList is what the template of the list of runs is given.
type runList struct {
	Runs    []arena.Heading
	Search  string
	Running bool
}

// newRunList keeps the runs that have every word of the search in their number, title or status.
func newRunList(runs []arena.Heading, search string) runList {
	list := runList{Search: search}
	words := strings.Fields(strings.ToLower(search))
	for _, run := range runs {
		text := strings.ToLower(fmt.Sprintln(run.ID, run.Headline, run.Progress(), run.Reason))
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			list.Runs = append(list.Runs, run)
		}
		list.Running = list.Running || run.State == store.Running
	}
	return list
}
