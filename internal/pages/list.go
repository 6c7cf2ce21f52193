package pages

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"cogarena/arena"
	"cogarena/internal/store"
)

// runList is what the template of the list of runs is given.
type runList struct {
	Runs   []arena.Summary
	Search string
	Paging paging
	// Running says that some run is, whether it is listed or not.
	Running bool
}

// listPage keeps the runs whose rows have every word of the search.
func (s *site) listPage(r *http.Request) (any, error) {
	runs, err := s.service.Summaries(r.Context())
	list := runList{
		Search:  r.URL.Query().Get("q"),
		Running: slices.ContainsFunc(runs, func(run arena.Summary) bool { return run.State == store.Running }),
	}
	if words := strings.Fields(strings.ToLower(list.Search)); len(words) > 0 {
		runs = slices.DeleteFunc(runs, func(run arena.Summary) bool {
			text := strings.ToLower(fmt.Sprintln(run.ID, run.Headline, run.StateName(), run.Reason, run.Outcome,
				run.Models, run.Started.Format("2006-01-02")))
			return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
		})
	}
	list.Runs, list.Paging = pageOf(runs, r.URL.Query(), "")
	return list, err
}
