package report

import (
	"fmt"

	"cogarena/analysis/improve"
	"cogarena/arena/workbench"
	"cogarena/internal/stats"
	"cogarena/internal/store"
)

// The steps of an improvement that its report draws on.
const (
	StartStep        = improve.StartStep
	ConfirmationStep = "confirmation"
)

// ScreeningCaveat goes with any list of candidates.
const ScreeningCaveat = "Screening scores only chose what to try. The best of many is flattered by luck, so they " +
	"are no gains."

// Improvement is what a report says of an improve run.
type Improvement struct {
	// Verdict is the confirmation's, in which the start is A and the best candidate B. Without one it is Inconclusive.
	Verdict Verdict `json:"verdict"`
	Words   string  `json:"words"`
	// Best is the number of the candidate that did best in the screening, if any was played.
	Best *int `json:"best"`
	// Candidates begins with the start, and has each one after its parent, as a tree is written out.
	Candidates []Candidate  `json:"candidates"`
	Steps      []store.Step `json:"steps"`
	// Confirmation is the report of that step, once it has begun.
	Confirmation *Report `json:"-"`

	search *improve.Search
}

// Candidate is one prompt of an improvement.
type Candidate struct {
	// Number is 0 for the start, which has no parent.
	Number     int  `json:"number"`
	Parent     *int `json:"parent"`
	Generation int  `json:"generation"`
	// Screening is its mean on the first Seeds of the screening. The best of many is flattered by luck, so it is no
	// gain.
	Screening *float64 `json:"screening_score"`
	Seeds     int      `json:"screening_seeds"`
	// Drilled is its mean value in a drill, which is on a scale of its own.
	Drilled *float64 `json:"drill_value,omitempty"`
	Skipped string   `json:"skipped,omitempty"`
	// Prompt, Diff from its parent and the coach's Reason are filled in only on request.
	Prompt string `json:"prompt,omitempty"`
	Diff   string `json:"diff,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Depth is its number of ancestors.
	Depth int `json:"-"`
}

// BuildImprovement reports on an improve run, from the reports of two of its steps, which may be nil.
func BuildImprovement(run *store.Run, steps []store.Step, start, confirmation *Report, spent store.Spending) *Report {
	r := newReport(run)
	r.labels = workbench.Labels(run.Schedule.Policies)
	r.Company = r.labels[run.Schedule.Entrants:]
	r.account(spent)
	r.UnusedCalls = 0
	m := &Improvement{Verdict: Inconclusive, Steps: steps, Confirmation: confirmation, search: &improve.Search{}}
	r.Improvement = m
	if run.Improvement != nil {
		m.search = &run.Improvement.Search
		m.addFamily(0, 0)
	}
	if m.search.Best != 0 {
		m.Best = &m.search.Best
	}
	switch {
	case confirmation != nil:
		m.Verdict, r.Comparison = confirmation.Comparison.Verdict, confirmation.Comparison
		r.Episodes, r.Seeds = confirmation.Episodes, confirmation.Seeds
		r.withhold(confirmation)
	case start != nil && start.Finished:
		r.withhold(start)
	}
	m.Words = r.improvementInWords()
	if !r.Finished && r.State != store.Running && confirmation == nil {
		r.noteState("The run is not finished. It stopped because %s.", r.Reason)
	}
	r.Next = r.next()
	return r
}

// withhold passes on why a step denied a score.
func (r *Report) withhold(step *Report) {
	if step.Withheld() == "" {
		return
	}
	r.Verdict, r.Notes, r.withheldStep = Withheld, step.Notes, step
	r.stateNote = step.stateNote
	if r.Finished {
		r.State, r.Reason = store.Withheld, step.Withheld()
	}
}

func (m *Improvement) addFamily(number, depth int) {
	c := m.search.Candidates[number]
	shown := Candidate{
		Number: number, Generation: c.Generation, Seeds: len(c.Scores), Drilled: c.Drilled, Skipped: c.Skipped,
		Depth: depth,
	}
	if number > 0 {
		shown.Parent = &c.Parent
	}
	if len(c.Scores) > 0 && c.Skipped == "" {
		shown.Screening = new(c.Mean(len(c.Scores)))
	}
	m.Candidates = append(m.Candidates, shown)
	for child, other := range m.search.Candidates {
		if child > 0 && other.Parent == number {
			m.addFamily(child, depth+1)
		}
	}
}

// showPrompts adds the candidates' text.
func (m *Improvement) showPrompts() {
	for i := range m.Candidates {
		shown := &m.Candidates[i]
		c := m.search.Candidates[shown.Number]
		shown.Prompt, shown.Reason = c.Prompt, c.Reason
		if shown.Number > 0 && c.Prompt != "" {
			shown.Diff = Diff(m.search.Candidates[c.Parent].Prompt, c.Prompt)
		}
	}
}

// Prompt returns a candidate's text, or nothing if there is no such candidate.
func (m *Improvement) Prompt(number int) string {
	if number < 0 || number >= len(m.search.Candidates) {
		return ""
	}
	return m.search.Candidates[number].Prompt
}

// IsBest reports whether a candidate did best in the screening.
func (m *Improvement) IsBest(c Candidate) bool { return m.Best != nil && *m.Best == c.Number }

// CandidateName names a candidate of the run.
func (r *Report) CandidateName(c Candidate) string {
	if c.Number == 0 {
		return r.labels[0]
	}
	return fmt.Sprint("Candidate ", c.Number)
}

// ScreeningInWords says how far a candidate got.
func (r *Report) ScreeningInWords(c Candidate) string {
	switch {
	case c.Skipped != "":
		return "dropped, because " + c.Skipped
	case c.Screening == nil && c.Drilled != nil:
		// Beside the others' scores, a drill's value would read as one.
		return "only drilled, and played no episode"
	case c.Screening == nil:
		return "not yet played"
	}
	words := fmt.Sprintf("screened at %s on %s", r.Score(*c.Screening), Count(c.Seeds, "seed"))
	if r.IsBest(c) {
		words += "; the best candidate"
	}
	return words
}

func (r *Report) improvementInWords() string {
	m := r.Improvement
	switch {
	case r.withheldStep != nil:
		return "No gain is confirmed: " + r.withheldStep.Withheld() + "."
	case m.Verdict == BBetter:
		c := r.Comparison
		return fmt.Sprintf("Candidate %d is confirmed: on %s that the search never saw, it beat %s by about %s "+
			"(95%% interval %s).", *m.Best, Count(c.Pairs, "seed"), r.labels[0], r.Score(c.Difference.Mean),
			span(c.Difference, r.Signed))
	case m.Confirmation != nil:
		return fmt.Sprintf(
			"No gain is confirmed. Candidate %d did best in the screening, and then met the start on new "+
				"seeds. %s", *m.Best, r.Comparison.Words)
	case !r.Finished:
		return "No gain is confirmed: the screening is not over."
	case m.Best == nil:
		return "No gain is confirmed: the coach gave no new prompt that could be played."
	}
	words := fmt.Sprintf("No gain is confirmed. No candidate beat the start even in the screening, so none was "+
		"compared with it. The best was candidate %d.", *m.Best)
	pairs := stats.NewSequential(r.Schedule.Range()).ForecastWithin(r.Schedule.Gap, 0, m.search.Costs.Noise)
	if pairs == 0 {
		return words
	}
	cost := r.run.Improvement.Reserve.Times(float64(pairs) / float64(m.search.Plan.ConfirmPairs))
	return words + fmt.Sprintf(" Ruling out a gap of %s would take about %d pairs%s.",
		r.Score(r.Schedule.Gap), pairs, priceInWords(cost.Calls, &cost.Cost))
}

// OwnScores is a policy's score on each seed in the figures, less what the fallback bot may have given it.
// A policy that is denied a score has none.
func (r *Report) OwnScores(policy int) (scores []float64) {
	if policy >= len(r.Policies) || r.Policies[policy].Score() == nil {
		return nil
	}
	for _, round := range r.rounds {
		scores = append(scores, max(round.part(policy, anyLineup).score-round.botCredit(policy), r.Schedule.MinScore))
	}
	return scores
}
