package arena

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"cogarena/analysis/improve"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/internal/store"
	"cogarena/internal/usage"
	"cogarena/model"
)

// coachTokens is the most that a coach may write: a strategy of full length, its reasons, and some thinking.
const coachTokens = 6000

// coachUsage is about what a call to the coach takes.
var coachUsage = model.Usage{InputTokens: 7000, OutputTokens: 900}

// Budget is how an improvement divides its limit.
type Budget struct {
	improve.Plan
	costs improve.Costs
	// Reserve is what is set aside for the confirmation.
	Reserve spend.Amount
}

// designImprovement makes the schedule of a comparison of the start with itself.
func (r *Request) designImprovement(s *schedule.Schedule, info *game.Info, seats int) error {
	if len(r.Policies) != 1 || !r.Policies[0].IsPrompt() {
		return usage.Errorf("improve starts from one prompt file; `cogarena games %s --starter` prints one", info.Name)
	}
	start, comparison := r.Policies[0], *r
	comparison.Policies, comparison.AllowSame = slices.Repeat(r.Policies, 2), true
	s.Improvement = new(r.Improvement)
	s.Improvement.Coach = cmp.Or(r.Improvement.Coach, start.Model)
	return comparison.designCompare(s, info, seats)
}

// budget plans an improvement from the outlook of its confirmation, or refuses a limit that is too small for one.
func budget(planned *schedule.Schedule, info *game.Info, o *Outlook, limit spend.Amount) (*Budget, error) {
	if limit == spend.Unlimited {
		return nil, usage.Errorf("improve needs a limit: give --max-cost DOLLARS or --max-calls N")
	}
	// Amounts are counted in episodes, by whichever limit allows fewer of them.
	inEpisodes := func(a spend.Amount) float64 { return 2 * float64(a.Calls) / float64(o.Pair.Calls) }
	enough := func(episodes float64) string { return fmt.Sprint("--max-calls ", o.Pair.Times(episodes/2).Calls) }
	if o.Pair.Cost > 0 && limit.Cost/o.Pair.Cost < float64(limit.Calls)/float64(o.Pair.Calls) {
		inEpisodes = func(a spend.Amount) float64 { return 2 * a.Cost / o.Pair.Cost }
		enough = func(episodes float64) string {
			return fmt.Sprintf("--max-cost %.2f", math.Ceil(100*o.Pair.Cost*episodes/2)/100)
		}
	}
	coach := spend.Amount{Calls: 1, Cost: planned.Prices[planned.Improvement.Coach].Of(coachUsage)}
	costs, episodes := improve.Costs{
		Range: planned.Range(), Noise: o.Noise, Coach: inEpisodes(coach),
	}, inEpisodes(limit)
	if info.Drill.Proven() && workbench.OnlyBots(planned.Policies[planned.Entrants:]) && !planned.Setup.HostedTiming {
		costs.Calls = float64(o.Pair.Calls) / 2
	}
	if episodes < costs.Least() {
		return nil, usage.Errorf("the limit pays for about %s, too few to try several candidates and confirm one: "+
			"that takes at least %s", report.Count(int(episodes), "episode"), enough(costs.Least()+1))
	}
	plan := improve.NewPlan(costs, episodes, len(planned.Seeds))
	return &Budget{plan, costs, o.Pair.Times(float64(plan.ConfirmPairs))}, nil
}

// begin is the state of an improvement that has played nothing.
func (b *Budget) begin(planned *schedule.Schedule) *store.Improvement {
	state := &store.Improvement{Reserve: b.Reserve}
	state.Plan, state.Costs = b.Plan, b.costs
	state.Candidates = []improve.Candidate{{Prompt: planned.Policies[0].Prompt}}
	seeds, groups := planned.DrawBalancedSeeds(b.Seeds() + b.Positions)
	state.Seeds, state.DrillSeeds, state.Groups = seeds[:b.Seeds()], seeds[b.Seeds():], groups[:b.Seeds()]
	return state
}

func (e Estimate) budgetInWords(planned *schedule.Schedule) string {
	b := e.Budget
	first := "plays " + report.Count(b.FirstSeeds, "seed")
	if b.Positions > 0 {
		first = "is drilled at " + report.Count(b.Positions, "position")
	}
	return fmt.Sprintf(
		"The limit buys up to %s, in %s: each %s, and the best play %d seeds. About %s is set aside to confirm "+
			"one of them on %d new seeds, which can show a gain of about %s, and probably no smaller. %s",
		report.Count(b.Generations*b.Width, "candidate"), report.Count(b.Generations, "generation"),
		first, b.Seeds(), e.amountInWords(b.Reserve), b.ConfirmPairs,
		report.Score(planned, b.Detectable), e.Outlook.noiseInWords())
}

// estimateImprovement is the estimate of an improvement that has not begun.
func (s *Service) estimateImprovement(
	ctx context.Context, planned *schedule.Schedule, limit spend.Amount,
) (Estimate, error) {
	comparison := *planned
	comparison.Kind = schedule.Compare
	e, err := s.estimate(ctx, &comparison, limit)
	if err != nil {
		return e, err
	}
	if e.Outlook == nil {
		return e, usage.Errorf("under these settings the prompt is never asked for anything")
	}
	e.Reusable = nil
	p, err := s.Games.Find(planned.Setup.Game)
	if err == nil {
		e.Budget, err = budget(planned, p.Game().Info(), e.Outlook, limit)
	}
	return e, err
}
