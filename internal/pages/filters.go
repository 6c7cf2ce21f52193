package pages

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
)

// filters narrow a run's episodes. Each reads the query's key of its name, and takes a value that it does not offer for
// none. Policies are counted from 1.
type filters struct {
	Choices []choice
	Seed    string
	// Active says that some filter is set.
	Active bool

	run *report.Report
	// policy, with, side and seat are -1 if they are not set.
	policy, with, side, seat          int
	variant, part, outcome, fallbacks string
}

func newFilters(r *report.Report, query url.Values) filters {
	s := r.Schedule
	f := filters{run: r, Seed: strings.TrimSpace(query.Get("seed"))}
	// offer shows a choice that has more than one side to it, and returns what is chosen.
	offer := func(name, label string, options []option) string {
		if len(options) < 2 {
			return ""
		}
		c := choice{Name: name, Label: label, Options: append([]option{{"", "any"}}, options...)}
		if slices.ContainsFunc(options, func(o option) bool { return o.Value == query.Get(name) }) {
			c.Chosen, f.Active = query.Get(name), true
		}
		f.Choices = append(f.Choices, c)
		return c.Chosen
	}
	var policies, company []option
	for policy := range s.Policies {
		number := strconv.Itoa(policy + 1)
		if policy < s.Entrants {
			policies = append(policies, option{number, r.Label(policy)})
		}
		if policy >= s.Entrants || !s.DrawsPlace && r.Kind != schedule.Compare {
			company = append(company, option{number, r.Name(policy)})
		}
	}
	f.policy = max(numberAfter("", offer("policy", "Policy", policies))-1, -1)
	f.with = max(numberAfter("", offer("with", companyWord(s), company))-1, -1)
	place := offer("place", "Side or seat", placesOf(r))
	f.side, f.seat = numberAfter("side-", place), numberAfter("seat-", place)
	f.variant = offer("variant", "Variant", named(s.Variants...))
	if s.DrawsPart() {
		f.part = offer("part", "Part", named(s.Parts...))
	}
	f.outcome = offer("outcome", "Outcome", named(append(outcomesOf(s), cutShort)...))
	if !s.OnlyBots() {
		f.fallbacks = offer("fallbacks", "Fallbacks", named("some", "none"))
	}
	f.Active = f.Active || f.Seed != ""
	return f
}

// numberAfter is -1 unless the text is the prefix and a number.
func numberAfter(prefix, text string) int {
	digits, found := strings.CutPrefix(text, prefix)
	if number, err := strconv.Atoi(digits); found && err == nil {
		return number
	}
	return -1
}

func named(values ...string) (options []option) {
	for _, value := range values {
		options = append(options, option{value, value})
	}
	return options
}

// placesOf offers nothing where every episode has one policy in all its seats.
func placesOf(r *report.Report) (places []option) {
	if !isMixed(r.Schedule) {
		return nil
	}
	if r.Info != nil && len(r.Info.Teams) > 1 {
		for side, team := range r.Info.Teams {
			places = append(places, option{fmt.Sprint("side-", side), team})
		}
	}
	for seat := range r.Schedule.Lineups[0] {
		places = append(places, option{fmt.Sprint("seat-", seat), fmt.Sprint("seat ", seat)})
	}
	return places
}

// isMixed reports whether any episode has more than one policy.
func isMixed(s *schedule.Schedule) bool {
	return slices.ContainsFunc(s.Lineups, func(lineup []int) bool { return slices.Min(lineup) != slices.Max(lineup) })
}

// subjectOf picks the policy whose row an episode is, or -1 if the policy and the company that are chosen rule it out.
// With no policy chosen, it is the entrant in the chosen place, or else the first that has a seat.
func (f *filters) subjectOf(lineup []int) int {
	selfPlay := slices.Min(lineup) == slices.Max(lineup)
	if f.with >= 0 && !slices.Contains(lineup, f.with) {
		return -1
	}
	subject := -1
	for seat, policy := range lineup {
		fits := policy < f.run.Schedule.Entrants && (f.policy < 0 || policy == f.policy) &&
			(policy != f.with || selfPlay) && (f.seat < 0 || seat == f.seat) &&
			(f.side < 0 || f.run.Info.Side(seat) == f.side)
		// An eval is of the policy that was named first, wherever it sits.
		if fits && (subject < 0 || policy < subject && f.run.Kind != schedule.Tournament) {
			subject = policy
		}
	}
	return subject
}

func (f *filters) accept(e *episode) bool {
	fits := func(wanted, value string) bool { return wanted == "" || wanted == value }
	return fits(f.variant, e.Variant) && fits(f.part, e.Part) && fits(f.outcome, e.outcome) &&
		(f.Seed == "" || f.Seed == strconv.FormatInt(e.Seed, 10)) &&
		(f.fallbacks == "" || (f.fallbacks == "some") == (e.fallbacks() > 0))
}
