package pages

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
)

// episodeList is one page of a run's episodes. The server filters and sorts them, so that both cover the whole run.
type episodeList struct {
	Columns []column
	Rows    []*episode
	Paging  paging
	Filters filters
	// Sort and Descending are kept when a filter changes.
	Sort       string
	Descending bool
}

// episode is a played episode as one of its policies saw it: the one that the filter names, or else its first entrant.
type episode struct {
	*schedule.Result
	schedule.Fixture
	run    *episodes
	policy int
	score  float64
	// outcome is one of the run's, or empty if there is nothing to hold the score against.
	outcome string
}

// episodes is what the rows of one run share.
type episodes struct {
	*report.Report
	outcomes []string
	// byIndex finds the other episode of a comparison's pair. It is nil for any other run.
	byIndex map[int]*schedule.Result
}

type column struct {
	Key, Title string
	// Link sorts by this column, and Order says how it is sorted now, in the words of aria-sort.
	Link, Order string

	// Cell gives a row's text, and a remark to go under it.
	Cell    func(*episode) cell
	compare func(a, b *episode) int
}

type cell struct{ Text, Remark string }

// by orders episodes by a key.
func by[Key cmp.Ordered](key func(*episode) Key) func(a, b *episode) int {
	return func(a, b *episode) int { return cmp.Compare(key(a), key(b)) }
}

func columnsOf(r *report.Report) []column {
	s := r.Schedule
	columns := []column{
		{Key: "episode", Title: "Episode", compare: by(func(e *episode) int { return e.Index })},
		{Key: "seed", Title: "Seed", Cell: (*episode).seedCell, compare: by(func(e *episode) int64 { return e.Seed })},
		{
			Key: "policy", Title: "Policy", compare: by(func(e *episode) int { return e.policy }),
			Cell: func(e *episode) cell { return cell{r.Label(e.policy), e.placeInWords(e.policy)} },
		},
	}
	if isMixed(s) {
		columns = append(columns, column{
			Key: "with", Title: companyWord(s), Cell: (*episode).companyCell,
			compare: by(func(e *episode) int { return e.firstOther() }),
		})
	}
	columns = append(columns, column{
		Key: "score", Title: "Score", Cell: (*episode).scoreCell,
		compare: by(func(e *episode) float64 { return e.score }),
	}, column{
		Key: "outcome", Title: "Outcome", compare: by(func(e *episode) string { return e.outcome }),
		Cell: func(e *episode) cell { return cell{Text: e.outcome} },
	})
	if !s.OnlyBots() {
		columns = append(columns, column{
			Key: "fallbacks", Title: "Fallbacks", compare: by((*episode).fallbacks),
			Cell: func(e *episode) cell { return cell{Text: strconv.Itoa(e.fallbacks())} },
		})
	}
	return columns
}

func companyWord(s *schedule.Schedule) string {
	if s.Competitive {
		return "Against"
	}
	return "Beside"
}

// listEpisodes reads sort, desc, page and the filters from the query. A file has no query, and lists every episode.
func listEpisodes(r *report.Report, query url.Values) *episodeList {
	if r.Drill != nil || r.Kind == schedule.Coach || len(r.Results) == 0 {
		return nil
	}
	run := &episodes{Report: r, outcomes: outcomesOf(r.Schedule)}
	if r.Kind == schedule.Compare {
		run.byIndex = make(map[int]*schedule.Result, len(r.Results))
		for _, result := range r.Results {
			run.byIndex[result.Index] = result
		}
	}
	list := &episodeList{Columns: columnsOf(r), Filters: newFilters(r, query), Descending: query.Get("desc") == "true"}
	rows := make([]*episode, 0, len(r.Results))
	for _, result := range r.Results {
		e := &episode{Result: result, Fixture: r.Schedule.Fixture(result.Index), run: run}
		if e.policy = list.Filters.subjectOf(e.Lineup); e.policy < 0 {
			continue
		}
		e.judge()
		if list.Filters.accept(e) {
			rows = append(rows, e)
		}
	}
	list.sort(rows, query)
	list.Rows, list.Paging = pageOf(rows, query, "#episodes")
	return list
}

func (l *episodeList) sort(rows []*episode, query url.Values) {
	at := max(slices.IndexFunc(l.Columns, func(c column) bool { return c.Key == query.Get("sort") }), 0)
	for i, c := range l.Columns {
		change := url.Values{"sort": {c.Key}, "desc": nil, "page": nil}
		if i == at && !l.Descending {
			change.Set("desc", "true")
		}
		l.Columns[i].Link = linkWith(query, change) + "#episodes"
	}
	chosen, sign := &l.Columns[at], 1
	l.Sort, chosen.Order = chosen.Key, "ascending"
	if l.Descending {
		chosen.Order, sign = "descending", -1
	}
	slices.SortFunc(rows, func(a, b *episode) int { return cmp.Or(sign*chosen.compare(a, b), a.Index-b.Index) })
}

// Name is how commands name the episode.
func (e *episode) Name() string { return e.run.EpisodeName(e.Index) }

func (e *episode) fallbacks() (count int) {
	for _, tally := range e.Tallies {
		count += tally.Fallbacks()
	}
	return count
}

// firstOther is -1 in self-play.
func (e *episode) firstOther() int {
	for _, policy := range e.Lineup {
		if policy != e.policy {
			return policy
		}
	}
	return -1
}

func (e *episode) seedCell() cell {
	c := cell{Text: strconv.FormatInt(e.Seed, 10)}
	if len(e.run.Schedule.Variants) > 1 {
		c.Remark = e.Variant
	}
	return c
}

func (e *episode) companyCell() cell {
	var others []cell
	for policy := range e.run.Schedule.Policies {
		if policy != e.policy && slices.Contains(e.Lineup, policy) {
			others = append(others, cell{e.run.Name(policy), e.placeInWords(policy)})
		}
	}
	if len(others) == 1 {
		return others[0]
	}
	var words []string
	for _, other := range others {
		words = append(words, other.Text+" "+other.Remark)
	}
	return cell{Text: cmp.Or(strings.Join(words, "; "), "itself")}
}

func (e *episode) scoreCell() cell {
	if e.outcome == withheld {
		return cell{Text: "-"}
	}
	return cell{Text: e.run.Score(e.score)}
}

// placeInWords names a policy's side if it has all of one, and otherwise its seats, with any part that it played.
func (e *episode) placeInWords(policy int) string {
	var seats, words []string
	for seat, seated := range e.Lineup {
		if seated == policy {
			seats = append(seats, strconv.Itoa(seat))
		}
	}
	first := slices.Index(e.Lineup, policy)
	switch team, whole := e.teamOf(policy); {
	case len(seats) == len(e.Lineup):
	case whole:
		words = append(words, "as "+team)
	case len(seats) == 1:
		words = append(words, fmt.Sprint("in seat ", first))
	default:
		words = append(words, "in seats "+strings.Join(seats, ", "))
	}
	if len(seats) == 1 && e.Roles != nil {
		words = append(words, e.Roles[first])
	}
	if e.Part != "" && policy == e.policy && e.run.Schedule.DrawsPlace && policy < e.run.Schedule.Entrants {
		words = append(words, e.Part)
	}
	return strings.Join(words, ", ")
}

// teamOf names the team of a policy's first seat, and reports whether the policy has just that team's seats.
func (e *episode) teamOf(policy int) (team string, whole bool) {
	info := e.run.Info
	if info == nil || len(info.Teams) < 2 {
		return "", false
	}
	side := info.Side(slices.Index(e.Lineup, policy))
	for seat, seated := range e.Lineup {
		if (seated == policy) != (info.Side(seat) == side) {
			return "", false
		}
	}
	return info.Teams[side], true
}
