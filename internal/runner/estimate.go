package runner

import (
	"context"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game/protocol"
	"cogarena/model"
)

// What an estimate assumes. The views are JSON full of numbers, which takes more tokens than prose.
const (
	bytesPerToken  = 3
	tokensPerReply = 120
)

// Estimate is what a run is likely to spend, with no retry and nothing cached.
type Estimate struct {
	// Total is for the whole schedule, and Cases for one episode of each of its cases.
	Total spend.Amount
	Cases map[int]spend.Amount
	// Call is about the most that one call must set aside.
	Call spend.Amount
}

// Forecast rehearses each of a schedule's cases once, without calling any model.
func Forecast(ctx context.Context, games protocol.Games, s *schedule.Schedule) (Estimate, error) {
	estimate := Estimate{Cases: map[int]spend.Amount{}}
	if _, prompted := s.Models(); !prompted {
		return estimate, nil
	}
	for _, question := range s.Questions {
		price, size := s.Prices[s.Policies[0].Model], len(question.System)+len(question.User)
		estimate.Cases[0] = spend.Amount{Calls: 1, Cost: price.Of(model.Usage{
			InputTokens: size / bytesPerToken, OutputTokens: question.MaxTokens / 4,
		})}
		estimate.Total = estimate.Total.Plus(estimate.Cases[0])
		estimate.Call = spend.Amount{Calls: 1, Cost: max(estimate.Call.Cost, price.Most(size, question.MaxTokens))}
	}
	for index := range s.Size() - len(s.Questions) {
		if amount, known := estimate.Cases[s.Case(index)]; known {
			estimate.Total = estimate.Total.Plus(amount)
			continue
		}
		e := s.Episode(index)
		var amount spend.Amount
		longest := map[string]int{} // prompt, by model
		terms, err := workbench.Rehearse(ctx, games, e, func(entry episode.Entry) {
			name, prompt := e.Seats[entry.Seat].Model, entry.Attempts[0].Prompt
			size := len(prompt.System) + len(prompt.User)
			cost := s.Prices[name].Of(model.Usage{InputTokens: size / bytesPerToken, OutputTokens: tokensPerReply})
			amount, longest[name] = amount.Plus(spend.Amount{Calls: 1, Cost: cost}), max(longest[name], size)
		})
		if err != nil {
			return estimate, err
		}
		for name, size := range longest {
			most := s.Prices[name].Most(size, terms.MaxTokens)
			estimate.Call = spend.Amount{Calls: 1, Cost: max(estimate.Call.Cost, most)}
		}
		estimate.Cases[s.Case(index)], estimate.Total = amount, estimate.Total.Plus(amount)
	}
	return estimate, nil
}
