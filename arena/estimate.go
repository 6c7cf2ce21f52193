package arena

import (
	"context"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/model"
)

// What an estimate assumes. The views are JSON full of numbers, which takes more tokens than prose.
const (
	bytesPerToken  = 3
	tokensPerReply = 120
)

// Estimate is what a run is likely to spend.
type Estimate struct {
	// Total is for the whole plan, with no retry and nothing cached.
	Total spend.Amount
	// Episode is about the most for one episode, and Call about the most that one call must set aside.
	Episode, Call spend.Amount
}

// Forecast rehearses a round of the plan's line-ups without calling any model.
func Forecast(ctx context.Context, p *schedule.Schedule) (Estimate, error) {
	var estimate Estimate
	var round spend.Amount
	for index := range p.Lineups {
		e := p.Episode(index)
		log, terms, err := workbench.Rehearse(ctx, e)
		if err != nil {
			return estimate, err
		}
		var amount spend.Amount
		for _, entry := range log {
			price, prompt := p.Prices[e.Seats[entry.Seat].Model], entry.Attempts[0].Prompt
			size := len(prompt.System) + len(prompt.User)
			amount = amount.Plus(spend.Amount{Calls: 1, Cost: price.Of(model.Usage{InputTokens: size / bytesPerToken, OutputTokens: tokensPerReply})})
			estimate.Call = spend.Amount{Calls: 1, Cost: max(estimate.Call.Cost, worstCase(price, size, terms.MaxTokens).Cost)}
		}
		round = round.Plus(amount)
		estimate.Episode = spend.Amount{Calls: max(estimate.Episode.Calls, amount.Calls), Cost: max(estimate.Episode.Cost, amount.Cost)}
	}
	rounds := p.Size() / len(p.Lineups)
	estimate.Total = spend.Amount{Calls: round.Calls * int64(rounds), Cost: round.Cost * float64(rounds)}
	return estimate, nil
}

// Affordable caps concurrent episodes at half of those that the money left would
// pay for. Starting more would end with all of them part played, and none scored.
func (e Estimate) Affordable(jobs int, left spend.Amount) int {
	episodes := float64(left.Calls) / float64(max(e.Episode.Calls, 1))
	if e.Episode.Cost > 0 {
		episodes = min(episodes, left.Cost/e.Episode.Cost)
	}
	if e.Total.Within(left) {
		return jobs
	}
	return int(max(1, min(float64(jobs), episodes/2)))
}
