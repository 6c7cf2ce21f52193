package arena

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
)

// DraftFrom begins a draft of that kind under a run's conditions. A comparison with no winner keeps its A and B, and a
// drill of one position sets its prompt against the policy that played there. From any other run both are its best
// prompt, so that B can be edited. A program or a person gives way to an empty prompt.
func (s *Service) DraftFrom(ctx context.Context, r *report.Report, kind schedule.Kind) (Draft, error) {
	drills := r.Schedule.Drills
	if !r.Schedule.Pinned() || drills.Mistakes {
		return draftFrom(r, kind), nil
	}
	at, edit := drills.Positions[0], r.Schedule.Policies[0]
	d, original := draftFrom(r, kind), workbench.Policy{}
	prices := spend.Prices{}
	d.Variant = drills.Replays[at.Episode].Variant
	if IsStored(at.Episode) {
		opened, err := s.OpenStored(ctx, at.Episode)
		if err != nil {
			return d, err
		}
		played, err := s.Report(ctx, strconv.Itoa(opened.Run))
		if err != nil {
			return d, err
		}
		d = draftFrom(played, kind)
		maps.Copy(prices, played.Schedule.Prices)
		if opened.planned != nil {
			original = opened.planned.Seats[at.Seat]
		}
	}
	d.Model = cmp.Or(edit.Model, d.Model)
	d.A, d.B = d.entrantOf(original), d.entrantOf(edit)
	if kind == schedule.Improve {
		d.A = d.B
	}
	maps.Copy(prices, r.Schedule.Prices)
	d.takePrices(prices)
	return d, nil
}

func draftFrom(r *report.Report, kind schedule.Kind) Draft {
	s := r.Schedule
	d := Draft{
		Kind: kind, Game: r.Game, Part: s.Part, Effort: s.Setup.Effort, System: s.Setup.Rules,
		Set:  strings.Join(workbench.SettingsAsPairs(s.Setup.Settings), "\n"),
		Flex: s.Setup.Flex, HostedTiming: s.Setup.HostedTiming, StrictReplies: s.Setup.StrictReplies,
	}
	if r.Info == nil || !slices.Equal(s.Variants, schedule.New(kind, r.Info, workbench.Episode{}).Variants) {
		d.Variant = strings.Join(s.Variants, ",")
	}
	if s.ByWins {
		d.By = "wins"
	}
	if s.DrawsPlace {
		d.Seating = s.Seating
	}
	if company := s.Policies[s.Entrants:]; len(company) == 1 {
		d.With = company[0].Bot
	}
	if first := slices.IndexFunc(s.Policies, workbench.Policy.IsPrompt); first >= 0 {
		d.Model = s.Policies[first].Model
	}
	if r.Kind == schedule.Compare && kind == schedule.Compare && r.Comparison.Winner == nil {
		d.A, d.B = d.entrantOf(s.Policies[0]), d.entrantOf(s.Policies[1])
	} else {
		best := bestOf(r)
		d.Model = cmp.Or(best.Model, d.Model)
		d.A, d.B = d.entrantOf(best), Entrant{Prompt: best.Prompt}
	}
	if kind == schedule.Improve && s.Improvement != nil && s.Improvement.Coach != d.Model {
		d.Coach = s.Improvement.Coach
	}
	d.takePrices(s.Prices)
	return d
}

// takePrices keeps the user's own prices for the draft's models. One for any other model would be refused.
func (d *Draft) takePrices(prices spend.Prices) {
	prices = maps.Clone(prices)
	maps.DeleteFunc(prices, func(name string, _ spend.Price) bool {
		return !slices.Contains([]string{d.Model, d.A.Model, d.B.Model, d.Coach}, name)
	})
	d.Price = strings.Join(prices.Own(), "\n")
}

// bestOf is the prompt that did best in a run, or failing any, its best policy.
func bestOf(r *report.Report) workbench.Policy {
	s, order := r.Schedule, r.Order()
	switch {
	case r.Improvement != nil && r.Verdict == report.BBetter:
		winner := s.Policies[0]
		winner.Name, winner.Prompt = CandidateFile(r.Run, *r.Best), r.Prompt(*r.Best)
		return winner
	case r.Kind == schedule.Compare && r.Comparison.Difference.Mean > 0:
		order = []int{1, 0}
	case len(order) == 0:
		order = []int{0, min(1, s.Entrants-1)}
	}
	prompt := slices.IndexFunc(order, func(i int) bool { return i < s.Entrants && s.Policies[i].IsPrompt() })
	return s.Policies[order[max(prompt, 0)]]
}

func (d *Draft) entrantOf(p workbench.Policy) Entrant {
	if !p.IsPrompt() {
		return Entrant{Bot: p.Bot}
	}
	e := Entrant{Name: promptName(p), Prompt: p.Prompt}
	if p.Model != d.Model {
		e.Model = p.Model
	}
	return e
}
