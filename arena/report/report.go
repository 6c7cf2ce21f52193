// Package report turns a run's results into figures, words and tables. A report
// depends only on which episodes were played, never on the order in which they finished.
package report

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/episode"
	"cogarena/internal/stats"
	"cogarena/internal/store"
	"cogarena/model"
)

// Report is everything that is said of a run. It marshals to the output of --json.
type Report struct {
	Run      int           `json:"run"`
	Kind     schedule.Kind `json:"kind"`
	Game     string        `json:"game"`
	Variants []string      `json:"variants"`
	// Settings are those changed with --set, and System the file that replaced the game's system prompt.
	Settings json.RawMessage `json:"settings,omitempty"`
	System   string          `json:"system,omitempty"`
	Version  string          `json:"version"`
	Finished bool            `json:"finished"`
	// Episodes counts those in the figures: all the episodes of each of Seeds.
	Episodes   int         `json:"episodes"`
	Planned    int         `json:"planned"`
	Policies   []Policy    `json:"policies"`
	Comparison *Comparison `json:"comparison,omitempty"`
	// Matrix holds each row's score against, or beside, each column.
	Matrix [][]*stats.Estimate `json:"matrix,omitempty"`
	// Calls and Cost are all that the run paid for. An unknown cost is null.
	Calls int64    `json:"calls"`
	Cost  *float64 `json:"cost"`
	Notes []string `json:"notes,omitempty"`
	Seeds []int64  `json:"seeds"`

	Schedule *schedule.Schedule `json:"-"`
	// Results holds every played episode, whether it is in the figures or not.
	Results []*schedule.Result `json:"-"`

	rounds []round
	// repeating describes the policies, or a tournament's pairings, whose outcomes are mostly copies.
	repeating []string
}

// Policy is one policy's figures.
type Policy struct {
	Name string `json:"name"`
	// Company marks an opponent or partner in a comparison.
	Company bool `json:"company,omitempty"`
	stats.Estimate
	Episodes int `json:"episodes"`
	// Distinct is the number of seeds that gave it different outcomes.
	Distinct int `json:"distinct"`
	// Measures are means over its seats and episodes.
	Measures map[string]float64 `json:"measures"`
	Model    *ModelUse          `json:"model,omitempty"`
	// Withheld says that the fallback bot played too much of it for a verdict or a rating.
	Withheld bool `json:"withheld,omitempty"`

	Rating        *stats.Estimate `json:"rating,omitempty"`
	SelfPlay      *stats.Estimate `json:"self_play,omitempty"`
	WithStrangers *stats.Estimate `json:"with_strangers,omitempty"`
	// Prompt is filled in only on request.
	Prompt string `json:"prompt,omitempty"`
}

// ModelUse is what was asked of a policy's model or program.
type ModelUse struct {
	Name string `json:"name,omitempty"`
	episode.Tally
	DecidedShare float64 `json:"decided_share"`
	// Cost leaves out cached replies. It is null if the price is unknown.
	Cost *float64 `json:"cost"`
}

// Load reports on a stored run.
func Load(ctx context.Context, s *store.Store, run *store.Run) (*Report, error) {
	results, err := s.Results(ctx, run)
	if err != nil {
		return nil, err
	}
	spent, err := s.Spent(ctx, run)
	return Build(run, results, spent), err
}

// Build reports on results by index, of which any may be nil.
func Build(run *store.Run, results []*schedule.Result, spent spend.Amount) *Report {
	p := run.Schedule
	r := &Report{
		Run: run.ID, Kind: p.Kind, Game: p.Setup.Game, Variants: p.Variants, Settings: p.Setup.Settings, System: p.SystemFile,
		Version: run.Version, Finished: run.Finished, Planned: p.Size(), Schedule: p, Seeds: []int64{}, Policies: []Policy{},
	}
	referee := r.gatherRounds(results)
	if p.Kind == schedule.Compare && r.Episodes > 0 {
		r.Variants = r.variantsPlayed()
	}
	r.Results = slices.DeleteFunc(slices.Clone(results), func(result *schedule.Result) bool { return result == nil })
	if r.Episodes > 0 {
		for policy := range p.Policies {
			r.Policies = append(r.Policies, r.describe(policy))
		}
	}
	switch {
	case p.Kind == schedule.Compare:
		r.compare(referee)
	case p.Kind == schedule.Tournament && r.Episodes > 0:
		r.rank()
	}
	r.account(spent)
	r.annotate()
	return r
}

// gatherRounds keeps the complete rounds: of a comparison, only those before the first gap or the verdict.
func (r *Report) gatherRounds(results []*schedule.Result) *Referee {
	referee, size := NewReferee(r.Schedule), r.Schedule.RoundSize()
	for number, seed := range r.Schedule.Seeds {
		episodes := results[number*size : (number+1)*size]
		complete := !slices.Contains(episodes, nil)
		if r.Kind == schedule.Compare && (!complete || referee.Settled()) {
			break
		}
		if complete {
			referee.Take(episodes)
			r.rounds, r.Seeds, r.Episodes = append(r.rounds, round{r.Schedule, episodes}), append(r.Seeds, seed), r.Episodes+size
		}
	}
	return referee
}

// variantsPlayed lists those that a comparison's seeds picked.
func (r *Report) variantsPlayed() []string {
	return slices.DeleteFunc(slices.Clone(r.Schedule.Variants), func(variant string) bool {
		return !slices.ContainsFunc(r.rounds, func(pair round) bool { return r.Schedule.Fixture(pair.results[0].Index).Variant == variant })
	})
}

func (r *Report) describe(index int) Policy {
	policy := r.Schedule.Policies[index]
	scores, total := sample(r.rounds, index, anyLineup)
	figures := Policy{
		Name: r.name(index), Company: index >= r.Schedule.Entrants, Estimate: scores.Estimate(r.Schedule.MaxScore),
		Episodes: total.episodes, Distinct: scores.Distinct(), Measures: map[string]float64{},
	}
	measures, use := make([]float64, len(r.Schedule.Measures)), ModelUse{}
	for _, round := range r.rounds {
		round.addMeasures(measures, index)
		round.addTallies(&use.Tally, index)
	}
	for i, name := range r.Schedule.Measures {
		figures.Measures[name] = measures[i] / float64(total.episodes)
	}
	if use.Turns == 0 {
		return figures
	}
	if use.DecidedShare = decidedShare(use.Tally); use.Calls > 0 {
		use.Name = policy.Model
	}
	use.Cost = r.costOf(policy.Model, use.Tally)
	figures.Model, figures.Withheld = &use, leansOnFallback(use.Tally)
	return figures
}

func (r *Report) costOf(name string, tally episode.Tally) *float64 {
	price, known := r.Schedule.Prices[name]
	if !known && tally.Calls > tally.Cached {
		return nil
	}
	return new(price.Of(model.Usage{
		InputTokens: tally.InputTokens - tally.CachedInputTokens, OutputTokens: tally.OutputTokens - tally.CachedOutputTokens,
	}))
}

// account states what the run paid, which includes episodes that it did not finish or did not need.
func (r *Report) account(spent spend.Amount) {
	var counted spend.Amount
	for _, policy := range r.Policies {
		if use := policy.Model; use != nil {
			counted.Calls += int64(use.Calls - use.Cached)
			counted.Cost += *cmp.Or(use.Cost, new(0.0))
		}
	}
	// A single episode from play has no entries in the reply cache.
	if r.Kind == schedule.Play {
		spent = counted
	}
	r.Calls = spent.Calls
	models, _ := r.Schedule.Models()
	if spent.Calls == 0 || len(r.Schedule.Prices) == len(models) {
		r.Cost = new(math.Round(spent.Cost*1e9) / 1e9)
	}
}

// IsWithheld reports whether an entrant's score was mostly its fallback bot's.
func (r *Report) IsWithheld() bool {
	return slices.ContainsFunc(r.Policies, func(p Policy) bool { return p.Withheld && !p.Company })
}

// ShowPrompts adds the policies' text, which a report otherwise leaves out so that it can be shared.
func (r *Report) ShowPrompts() {
	for i := range r.Policies {
		r.Policies[i].Prompt = r.Schedule.Policies[i].Prompt
	}
}

// EpisodeName is how commands name an episode of the run.
func (r *Report) EpisodeName(index int) string { return fmt.Sprintf("%d.%d", r.Run, index) }
