package pages

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"cogarena/analysis"
	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/spend"
	"cogarena/internal/store"
	"cogarena/internal/version"
)

// runPage is what the template of a run is given.
type runPage struct {
	*report.Report
	// Served is false in a file to share, which has nothing to link to or to press.
	Served bool
	arena.Activity
	Plot      *plot
	Narrowing *narrowing
	Heat      *matrix
	Episodes  *episodeList
	// Review is nil until the run has been reviewed.
	Review *reviewSection

	// CommandLine makes a command of the words that follow the program's name.
	CommandLine func(words string) string
}

// newRunPage takes the request's query, which is nil for a file.
func newRunPage(r *report.Report, review *analysis.Run, query url.Values) *runPage {
	plotted := r
	if r.Improvement != nil && r.Confirmation != nil {
		plotted = r.Confirmation
	}
	return &runPage{
		Report: r, Served: query != nil, Plot: plotOf(plotted), Narrowing: narrowingOf(plotted), Heat: matrixOf(r),
		Episodes: listEpisodes(r, query), Review: newReviewSection(review, query != nil),
		CommandLine: func(words string) string { return version.Program() + " " + words },
	}
}

func (s *site) runPage(r *http.Request) (any, error) {
	run, err := s.service.Heading(r.Context(), r.PathValue("run"))
	if err != nil {
		return nil, err
	}
	// This comes first, so that a page which says that the work is over also has its result.
	activity := s.service.Activity(run.ID)
	figures, err := s.report(r.Context(), r.PathValue("run"))
	if err != nil {
		return nil, err
	}
	review, err := s.service.KeptReview(r.Context(), figures)
	p := newRunPage(figures, review, r.URL.Query())
	p.Activity, p.CommandLine = activity, s.service.CommandLine
	return p, err
}

// Live says how the page is kept up to date: "busy" often, and "idle" in case another command takes the run up.
func (p *runPage) Live() string {
	switch {
	case p.State == store.Running || p.Playing || p.Reviewing:
		return "busy"
	case !p.Finished:
		return "idle"
	}
	return ""
}

// Limits are the run's own, as the form that resumes it begins.
func (p *runPage) Limits() (limits arena.Limits) {
	limit := p.Limit()
	if limit.Cost < spend.Unlimited.Cost {
		limits.MaxCost = &limit.Cost
	}
	if limit.Calls < spend.Unlimited.Calls {
		limits.MaxCalls = &limit.Calls
	}
	return limits
}

// CallsModels reports whether the run has a prompt in it.
func (p *runPage) CallsModels() bool {
	_, prompted := p.Schedule.Models()
	return prompted
}

// Priced reports whether the run could be capped in dollars.
func (p *runPage) Priced() bool {
	models, _ := p.Schedule.Models()
	return len(p.Schedule.Prices) == len(models)
}

// gauge is how much of something a run has used.
type gauge struct {
	Words      string
	Used, Most float64
}

// Gauges show how near an unfinished run is to each of the things that would end it.
func (p *runPage) Gauges() (gauges []gauge) {
	if p.Finished {
		return nil
	}
	played := gauge{Words: p.ProgressInWords()}
	if p.Improvement == nil {
		played.Used, played.Most = float64(p.Played()), float64(p.Planned)
	}
	gauges = append(gauges, played)
	limits := p.Limits()
	if most := limits.MaxCost; most != nil && p.Cost != nil {
		words := spend.Dollars(*p.Cost) + " of " + spend.Dollars(*most) + " spent"
		gauges = append(gauges, gauge{words, *p.Cost, *most})
	}
	// A step inherits what is left of no limit at all, which is a little under it.
	if most := limits.MaxCalls; most != nil && *most < spend.Unlimited.Calls/2 {
		words := fmt.Sprintf("%d of %s made", p.Calls, report.Count(int(*most), "call"))
		gauges = append(gauges, gauge{words, float64(p.Calls), float64(*most)})
	}
	return gauges
}

// Winner is an improvement's confirmed prompt and a name for its file, or nil.
func (p *runPage) Winner() *arena.StoredPrompt {
	if p.Improvement == nil || p.Verdict != report.BBetter {
		return nil
	}
	return &arena.StoredPrompt{Run: p.Run, Name: arena.CandidateFile(p.Run, *p.Best), Text: p.Prompt(*p.Best)}
}

// Drilled is the position of a drill that has only one, if that is in a stored episode, and otherwise nil.
func (p *runPage) Drilled() *report.Position {
	if d := p.Drill; d != nil && d.Form == report.OnePosition && len(d.Positions) == 1 &&
		arena.IsStored(d.Positions[0].From) {
		return &d.Positions[0]
	}
	return nil
}

// HasPrompts reports whether the report has been given any text to show.
func (p *runPage) HasPrompts() bool {
	return len(p.Changes) > 0 || p.SystemPrompt != "" ||
		slices.ContainsFunc(p.Policies, func(policy report.Policy) bool { return policy.Prompt != "" })
}

// OffersReview reports whether a review would add to what has been reviewed.
func (p *runPage) OffersReview() bool {
	if !p.Reviewable() || p.State == store.Running {
		return false
	}
	return p.Review == nil || p.Review.Episodes+p.Schedule.RoundSize() <= min(p.Report.Episodes, arena.DefaultReviewed)
}
