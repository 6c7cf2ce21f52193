package arena

import (
	"context"
	"fmt"
	"math"
	"strings"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/usage"
)

// The units of a cap. It is in calls only if a model's price is not known.
const (
	InDollars = "dollars"
	InCalls   = "calls"
)

// Cap is the most that a run may spend.
type Cap struct {
	Amount float64 `json:"amount"`
	Unit   string  `json:"unit"`
}

// Quote is what to show before a short run, which is of use only if it is played to its end.
type Quote struct {
	// Words gives the estimate.
	Words string `json:"words"`
	Calls int64  `json:"calls"`
	// Cap leaves room for every reply to be retried. It is nil for a run that can call no model.
	Cap *Cap `json:"cap"`
	// Obstacle says why the run could not start, such as a missing key.
	Obstacle string `json:"obstacle,omitempty"`

	// least is the smallest cap that would pay for the estimate.
	least float64
}

// Quote estimates a schedule, and checks that its models can be called.
func (s *Service) Quote(ctx context.Context, planned *schedule.Schedule) (Quote, error) {
	if planned.OnlyBots() {
		return Quote{Words: "Only bots play, so it is free."}, nil
	}
	estimate, err := s.Estimate(ctx, planned, Options{})
	if err != nil {
		return Quote{}, err
	}
	total := estimate.Total
	q, calls := Quote{Calls: total.Calls}, report.Count(int(total.Calls), "call")
	if estimate.Priced {
		// The last call too must be able to set aside the most that it could cost.
		q.least = total.Cost + estimate.detail.Call.Cost
		q.Cap = &Cap{wholeCents(q.least + total.Cost), InDollars}
		q.Words = fmt.Sprintf("About %s for %s.", spend.Dollars(total.Cost), calls)
	} else {
		q.least = float64(total.Calls)
		q.Cap = &Cap{2 * q.least, InCalls}
		q.Words = fmt.Sprintf("About %s at an unknown price, so the cap counts calls.", calls)
	}
	q.Obstacle = s.obstacle(planned)
	return q, nil
}

// obstacle says, for a page, why a schedule's models cannot be called.
func (s *Service) obstacle(planned *schedule.Schedule) string {
	_, err := s.sources(planned, false)
	switch {
	case err == nil:
		return ""
	case strings.Contains(err.Error(), "needs a key"):
		return err.Error() + ", and run the view command again"
	}
	return err.Error()
}

func wholeCents(dollars float64) float64 { return math.Ceil(100*dollars) / 100 }

// StartWithin is Start under a cap, which any run that may call a model must have. It refuses a cap that would stop the
// run before its end, when all that was spent would be lost.
func (s *Service) StartWithin(ctx context.Context, planned *schedule.Schedule, limit *Cap) (Started, error) {
	quote, err := s.Quote(ctx, planned)
	var options Options
	switch {
	case err != nil:
		return Started{}, err
	case quote.Obstacle != "":
		return Started{}, usage.Errorf("%s", quote.Obstacle)
	case quote.Cap == nil:
	case limit == nil || limit.Unit != quote.Cap.Unit:
		return Started{}, usage.Errorf("set a cap, in %s", quote.Cap.Unit)
	case limit.Unit == InCalls && limit.Amount >= quote.least:
		options.MaxCalls = new(int64(min(limit.Amount, math.MaxInt32)))
	case limit.Unit == InCalls:
		return Started{}, usage.Errorf("the cap must be at least %v calls, or it would stop this halfway", quote.least)
	case limit.Amount >= quote.least:
		options.MaxCost = &limit.Amount
	default:
		return Started{}, usage.Errorf("the cap must be at least $%.2f, which covers the estimate and the most that "+
			"one call can cost", wholeCents(quote.least))
	}
	return s.Start(ctx, planned, s.forPage(options))
}
