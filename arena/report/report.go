// Package report turns a run's results into figures, words and tables. A report
// depends only on which episodes were played, never on the order in which they finished.
package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/internal/stats"
	"cogarena/internal/store"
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
	Effort   string          `json:"effort,omitempty"`
	// Part is the one part of the game that was played, if --part named one.
	Part    string `json:"part,omitempty"`
	SeedsOf int    `json:"seeds_of,omitempty"`
	// Seating is one of the schedule's, and Company names whoever fills a comparison's other seats.
	Seating  string      `json:"seating"`
	Company  []string    `json:"company,omitempty"`
	Version  string      `json:"version"`
	Finished bool        `json:"finished"`
	State    store.State `json:"state"`
	Reason   string      `json:"reason"`
	Waiting  string      `json:"waiting,omitempty"`
	Next     *Next       `json:"next"`
	// Episodes counts those in the figures: all the episodes of each of Seeds.
	Episodes   int         `json:"episodes"`
	Planned    int         `json:"planned"`
	Policies   []Policy    `json:"policies"`
	Comparison *Comparison `json:"comparison,omitempty"`
	// Improvement is set for an improve run, whose Comparison, Episodes and Seeds are those of its confirmation.
	*Improvement
	Drill *Drill `json:"drill,omitempty"`
	// Matrix holds each row's score against, or beside, each column.
	Matrix [][]*stats.Estimate `json:"matrix,omitempty"`
	// Calls and Cost are all that the run paid for. An unknown cost is null.
	Calls int64    `json:"calls"`
	Cost  *float64 `json:"cost"`
	// Saved is set if any call met the provider's cache, or Flex asked for the flex tier.
	Saved *Saved `json:"saved,omitempty"`
	Flex  bool   `json:"flex,omitempty"`
	// UnusedCalls are those of Calls that went on no episode in the figures.
	UnusedCalls int64    `json:"unused_calls"`
	Notes       []string `json:"notes,omitempty"`
	Seeds       []int64  `json:"seeds"`
	// SystemPrompt, if the run replaced the game's, and Changes are filled in only on request.
	SystemPrompt string   `json:"system_prompt,omitempty"`
	Changes      []Change `json:"changes,omitempty"`

	Schedule *schedule.Schedule `json:"-"`
	// Info is the game's, which names its measures and sides. It is nil until SetGame.
	Info *game.Info `json:"-"`
	// Results holds every episode that was played to its end, whether it is in the figures or not.
	Results []*schedule.Result `json:"-"`
	// Unscored lists the episodes that were cut short, and are kept only to be read.
	Unscored []int `json:"-"`
	// Samples holds, by policy, a failed attempt. It quotes a reply, so it is for the run's owner only.
	Samples map[int]store.Sample `json:"-"`

	run    *store.Run
	labels []string
	rounds []round
	// differences holds a comparison's estimate after each round.
	differences []stats.Estimate
	narrowing   func() []Reading
	// begunElsewhere says that this build cannot resume the run.
	begunElsewhere bool
	// stateNote is the note that says that the run is not finished.
	stateNote string
	// withheldStep is the step of an improvement that denied a score.
	withheldStep *Report
	// assumedCalls were charged without the provider's word on their usage.
	assumedCalls int64
	// repeating describes the policies, or a tournament's pairings, whose outcomes are mostly copies.
	repeating []string
}

// SetGame tells the report which game it is of.
func (r *Report) SetGame(info *game.Info) {
	r.Info = info
	if r.Improvement != nil && r.Confirmation != nil {
		r.Confirmation.Info = info
	}
}

// Stored is the run as it was when the report was made.
func (r *Report) Stored() *store.Run { return r.run }

// Started is when the run began.
func (r *Report) Started() time.Time { return r.run.Started }

func newReport(run *store.Run) *Report {
	s := run.Schedule
	r := &Report{
		Run: run.ID, Kind: s.Kind, Game: s.Setup.Game, Variants: s.Variants, Settings: s.Setup.Settings,
		System: s.SystemFile, Effort: s.Setup.Effort, Seating: s.SeatingName(), Version: run.Version,
		Finished: run.Finished, State: run.State, Reason: run.Reason, Planned: s.Size(), Seeds: []int64{},
		Policies: []Policy{}, Schedule: s, Part: s.Part, SeedsOf: s.SeedsOf, Samples: run.Samples, run: run,
		Waiting: run.Waiting,
	}
	r.narrowing = sync.OnceValue(r.takeReadings)
	return r
}

// Build reports on results by index, of which any may be nil.
func Build(run *store.Run, results []*schedule.Result, spent store.Spending) *Report {
	s := run.Schedule
	r := newReport(run)
	r.Results = slices.DeleteFunc(slices.Clone(results), func(result *schedule.Result) bool { return result == nil })
	referee := r.gatherRounds(results)
	r.label()
	r.Company = r.labels[s.Entrants:]
	if (s.Kind == schedule.Compare || s.Kind == schedule.Drill && !s.Pinned()) && r.Episodes > 0 {
		r.Variants = r.variantsPlayed()
	}
	if r.Episodes > 0 || len(run.Withdrawn) > 0 {
		for policy := range s.Policies {
			r.Policies = append(r.Policies, r.describe(policy))
		}
	}
	r.account(spent)
	switch {
	case s.Kind == schedule.Compare:
		r.compare(referee)
	case s.Kind == schedule.Drill:
		r.drill()
	case s.Kind == schedule.Tournament && r.Episodes > 0 && len(s.Lineups[0]) > 1:
		r.rank()
	}
	if reason := r.Withheld(); reason != "" && r.Finished {
		r.State, r.Reason = store.Withheld, reason
	}
	r.annotate()
	r.Next = r.next()
	return r
}

// Round returns the results of the round that begins at an index, if it is complete.
func Round(run *store.Run, results []*schedule.Result, first int) (round []*schedule.Result, complete bool) {
	round = results[first : first+run.Schedule.RoundSize()]
	if len(run.Withdrawn) > 0 {
		all := round
		round = nil
		for place, result := range all {
			if !Skipped(run, first+place) {
				round = append(round, result)
			}
		}
	}
	return round, !slices.Contains(round, nil)
}

// gatherRounds keeps the rounds before the first that is not complete, or before a comparison's verdict.
// A later round may be complete only because its episodes were short, so those are not a fair sample.
func (r *Report) gatherRounds(results []*schedule.Result) *Referee {
	referee := NewReferee(r.Schedule)
	for number, seed := range r.Schedule.Seeds {
		episodes, complete := Round(r.run, results, number*r.Schedule.RoundSize())
		if !complete || referee.Settled() {
			break
		}
		referee.Take(episodes)
		if r.Kind == schedule.Compare {
			r.differences = append(r.differences, referee.test.Estimate())
		}
		r.rounds, r.Seeds = append(r.rounds, round{r.Schedule, episodes}), append(r.Seeds, seed)
		r.Episodes += len(episodes)
	}
	return referee
}

// label names the policies. A program that asked for a built-in bot is shown as that bot.
func (r *Report) label() {
	r.labels = workbench.Labels(r.Schedule.Policies)
	for policy := range r.labels {
		if bots := r.requestedBots(policy); len(bots) > 0 {
			r.labels[policy] = BotInWords(strings.Join(bots, ", "), r.labels[policy])
		}
	}
}

// BotInWords names a bot that plays because a program asked for it.
func BotInWords(bot, program string) string { return fmt.Sprintf("%s (asked for by %s)", bot, program) }

func (r *Report) requestedBots(policy int) (bots []string) {
	if r.Schedule.Policies[policy].Command == "" {
		return nil
	}
	round{r.Schedule, r.Results}.eachSeat(policy, func(result *schedule.Result, seat int) {
		if result.Bots != nil && result.Bots[seat] != "" && !slices.Contains(bots, result.Bots[seat]) {
			bots = append(bots, result.Bots[seat])
		}
	})
	return bots
}

// variantsPlayed lists those that a comparison's seeds picked.
func (r *Report) variantsPlayed() []string {
	return slices.DeleteFunc(slices.Clone(r.Schedule.Variants), func(variant string) bool {
		return !slices.ContainsFunc(r.rounds, func(pair round) bool {
			return r.Schedule.Fixture(pair.results[0].Index).Variant == variant
		})
	})
}

// Withheld says why the run denies an entrant its score or its verdict, if it does.
func (r *Report) Withheld() string {
	if r.withheldStep != nil {
		return r.withheldStep.Withheld()
	}
	for index, policy := range r.Policies {
		if _, withdrawn := r.run.Withdrawn[index]; withdrawn || policy.Withheld && !policy.Company {
			return r.withheldInWords(index)
		}
	}
	if r.Comparison != nil && r.Comparison.Verdict == Withheld {
		return "the lead is no more than the fallback bot may have given"
	}
	return ""
}

// WithheldIn is the report whose policies Withheld speaks of: this one, or that of an improvement's step.
func (r *Report) WithheldIn() *Report { return cmp.Or(r.withheldStep, r) }

// EpisodeName is how commands name an episode of the run.
func (r *Report) EpisodeName(index int) string { return fmt.Sprintf("%d.%d", r.Run, index) }
