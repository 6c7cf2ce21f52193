package arena

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/internal/runner"
	"cogarena/internal/stats"
	"cogarena/internal/store"
)

const (
	// recentRuns is how many stored runs an estimate looks through.
	recentRuns = 40
	// A stored comparison shows the noise once it has noisePairs. Without one, that many episodes of bots do.
	noisePairs = 12
	// leastNoise is a share of the range of scores. Bots can be far steadier than any model.
	leastNoise = 0.05
)

// Estimate is what a run is likely to spend, with no retry and no reply reused.
type Estimate struct {
	// Total is for the whole schedule.
	Total spend.Amount
	// Saved is what the provider's cache and the flex tier are expected to have taken off Total.
	Saved spend.Savings
	// Priced is false if the cost is not known.
	Priced bool
	// Outlook is set for a comparison that calls a model.
	Outlook *Outlook
	// Budget is set for an improvement.
	Budget *Budget
	// Reusable is a stored run that has paid for some of the same episodes, if there is one.
	Reusable *Reusable

	detail runner.Estimate
}

// Outlook is what a comparison's money buys. It stops when it knows, so its cost depends on the gap.
type Outlook struct {
	// Pair is the cost of one pair, and Pairs how many the limits and the seeds allow.
	Pair  spend.Amount
	Pairs int
	// Noise is the assumed deviation of a pair's difference. NoiseRun is the run that showed it, or 0 if bots did.
	Noise    float64
	NoiseRun int

	scale float64
}

// Reusable is a stored run whose seeds would make one policy's episodes free.
type Reusable struct {
	Run, Seeds int
	Policy     string
}

// PairsFor is how many pairs give about even odds of a verdict on a true gap. It is 0 if no likely number does.
func (o *Outlook) PairsFor(gap float64) int {
	return stats.NewSequential(o.scale).Forecast(gap, o.Noise)
}

// Detectable is the least gap on which that many pairs give about even odds of a verdict.
func (o *Outlook) Detectable(pairs int) float64 { return stats.Detectable(o.scale, o.Noise, pairs) }

// Estimate rehearses a schedule without calling any model, and says what the options' limits would buy.
func (s *Service) Estimate(ctx context.Context, planned *schedule.Schedule, o Options) (Estimate, error) {
	limit, err := o.limit(planned, spend.Unlimited)
	if err != nil {
		return Estimate{}, err
	}
	return s.estimate(ctx, planned, limit)
}

func (s *Service) estimate(ctx context.Context, planned *schedule.Schedule, limit spend.Amount) (Estimate, error) {
	if planned.Kind == schedule.Improve {
		return s.estimateImprovement(ctx, planned, limit)
	}
	detail, err := runner.Forecast(ctx, s.Games, planned)
	models, _ := planned.Models()
	e := Estimate{Total: detail.Total, Saved: detail.Saved, Priced: len(planned.Prices) == len(models), detail: detail}
	if err != nil || e.Total.Calls == 0 || planned.Kind != schedule.Compare {
		return e, err
	}
	pair := e.Total.Times(1 / float64(len(planned.Seeds)))
	pairs := int(min(limit.Buys(pair), float64(len(planned.Seeds))))
	e.Outlook = &Outlook{Pair: pair, Pairs: pairs, scale: planned.Range()}
	if err := s.learnFromStore(ctx, planned, &e); err != nil {
		return e, err
	}
	if e.Outlook.NoiseRun == 0 {
		e.Outlook.Noise, err = s.noiseOfBots(ctx, planned)
	}
	e.Outlook.Noise = max(e.Outlook.Noise, leastNoise*planned.Range())
	return e, err
}

// noiseOfBots takes the spread of the fallback bot's scores in A's place for that of the differences,
// which holds if the seed explains half of each score's variance.
func (s *Service) noiseOfBots(ctx context.Context, planned *schedule.Schedule) (float64, error) {
	p, err := s.Games.Find(planned.Setup.Game)
	if err != nil {
		return 0, err
	}
	bots := *planned
	bots.Seeds, bots.Policies, bots.Setup.HostedTiming = nil, slices.Clone(planned.Policies), false
	for i, policy := range bots.Policies {
		if i < bots.Entrants || policy.Bot == "" {
			bots.Policies[i] = workbench.BotPolicy(p.Game().Info().Fallback)
		}
	}
	scores := make([]float64, noisePairs)
	for round := range scores {
		bots.Seeds = append(bots.Seeds, int64(round+1))
		index := round * bots.RoundSize()
		played, err := workbench.Play(ctx, s.Games, bots.Episode(index), workbench.Options{})
		if err != nil {
			return 0, err
		}
		scores[round], _ = schedule.MeanOver(played.Outcome.Scores, bots.Lineup(index), 0)
	}
	return stat.StdDev(scores, nil), nil
}

// learnFromStore looks through the recent comparisons of the same game for its noise, and for episodes to reuse.
func (s *Service) learnFromStore(ctx context.Context, planned *schedule.Schedule, e *Estimate) error {
	headings, err := s.Runs(ctx)
	if err != nil {
		return err
	}
	headings = slices.DeleteFunc(headings, func(h Heading) bool {
		return h.Played == 0 || !strings.HasPrefix(h.Headline, fmt.Sprintf("%s %s:", planned.Kind, planned.Setup.Game))
	})
	for _, heading := range headings[:min(len(headings), recentRuns)] {
		db, run, err := s.find(ctx, strconv.Itoa(heading.ID))
		if err != nil {
			return err
		}
		if _, prompted := run.Schedule.Models(); !prompted || !planned.SameConditions(run.Schedule) {
			continue
		}
		figures, err := loadReport(ctx, db, run)
		if err != nil {
			return err
		}
		if e.Outlook.NoiseRun == 0 && figures.HasDifference() && len(figures.Seeds) >= noisePairs {
			e.Outlook.Noise, e.Outlook.NoiseRun = figures.Comparison.Noise, run.ID
		}
		if e.Reusable == nil || len(figures.Seeds) > e.Reusable.Seeds {
			if found := reusable(ctx, db, planned, figures); found != nil {
				e.Reusable = found
			}
		}
	}
	return nil
}

func reusable(ctx context.Context, db *store.Store, planned *schedule.Schedule, earlier *report.Report) *Reusable {
	if len(earlier.Seeds) == 0 || planned.Fresh || planned.SeedsOf != 0 || planned.Seeds[0] == earlier.Seeds[0] {
		return nil
	}
	onItsSeeds := *planned
	onItsSeeds.Seeds = earlier.Seeds
	for entrant, label := range workbench.Labels(planned.Policies)[:planned.Entrants] {
		if replies, _ := db.Replies(ctx, onItsSeeds.Key(entrant)); len(replies) > 0 {
			return &Reusable{earlier.Run, len(earlier.Seeds), label}
		}
	}
	return nil
}

// NoModelInWords stands for the estimate of a run that has none.
const NoModelInWords = "No prompt plays in this run, so it calls no model."

// InWords gives the estimate as paragraphs, of which a run of bots has none.
func (e Estimate) InWords(planned *schedule.Schedule) (paragraphs []string) {
	if e.Total.Calls == 0 {
		return nil
	}
	if e.Budget != nil {
		return []string{e.budgetInWords(planned)}
	}
	cost, extent := "an unknown price (--price sets it)", ""
	if e.Priced {
		cost = "about " + spend.Dollars(e.Total.Cost)
	}
	if e.Outlook != nil {
		paragraphs, extent = append(paragraphs, e.outlookInWords(planned)), "at most "
	}
	paragraphs = append(paragraphs, fmt.Sprintf("Estimate for %s%s: %s, at %s, less what is cached.",
		extent, report.Count(planned.Size(), planned.Unit()), report.Count(int(e.Total.Calls), "model call"), cost))
	if saved := e.Saved.InWords(); saved != "" && e.Priced {
		paragraphs[len(paragraphs)-1] += " That allows for saving " + saved + "."
	}
	if r := e.Reusable; r != nil {
		paragraphs = append(paragraphs, fmt.Sprintf(
			"Run %d has played %s on %s: --seeds-of %[1]d would reuse that, and halve the cost of those pairs.",
			r.Run, r.Policy, report.Count(r.Seeds, "seed")))
	}
	return paragraphs
}

func (e Estimate) outlookInWords(planned *schedule.Schedule) string {
	o, score := e.Outlook, func(v float64) string { return report.Score(planned, v) }
	var words strings.Builder
	words.WriteString("A comparison stops when it knows.")
	for _, share := range []float64{0.2, 0.1, 0.05} {
		if pairs := o.PairsFor(share * o.scale); pairs > 0 {
			fmt.Fprintf(&words, " A gap of %s would likely take %d pairs (%s).",
				score(share*o.scale), pairs, e.amountInWords(o.Pair.Times(float64(pairs))))
		}
	}
	buyer := "The seeds allow"
	if o.Pairs < len(planned.Seeds) {
		buyer = "The limit buys about"
	}
	fmt.Fprintf(&words, " %s %s", buyer, report.Count(o.Pairs, "pair"))
	if gap := o.Detectable(o.Pairs); gap < o.scale {
		fmt.Fprintf(&words, ", which can detect a gap of about %s, and probably no smaller.", score(gap))
	} else {
		words.WriteString(", which is too few for any verdict. They are kept, for `resume` to add to.")
	}
	return words.String() + " " + o.noiseInWords()
}

func (o *Outlook) noiseInWords() string {
	if o.NoiseRun != 0 {
		return fmt.Sprintf("The forecast assumes that scores vary as in run %d.", o.NoiseRun)
	}
	return "The forecast assumes that scores vary as the fallback bot's do."
}

func (e Estimate) amountInWords(a spend.Amount) string {
	if e.Priced {
		return spend.Dollars(a.Cost)
	}
	return report.Count(int(a.Calls), "call")
}
