package runner

import (
	"context"
	"maps"
	"slices"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/model"
)

// What an estimate assumes. The views are JSON full of numbers, which takes more tokens than prose.
const (
	bytesPerToken  = 3
	tokensPerReply = 120
	// A stable prefix has between these many bytes to a token: fewer in a map, and more in prose.
	denseBytesPerToken, proseBytesPerToken = 2.5, 4
)

// Estimate is what a run is likely to spend, with no retry and no reply reused.
type Estimate struct {
	// Total is for the whole schedule, and Cases for one episode of each of its cases.
	Total spend.Amount
	Cases map[int]spend.Amount
	// Saved is what the provider's cache and the flex tier are expected to have taken off Total.
	Saved spend.Savings
	// Call is about the most that one call must set aside.
	Call spend.Amount
}

// rehearsals is about how many episodes an estimate plays. One of each case is too few, since the seed can double an
// episode's calls.
const rehearsals = 32

// Forecast rehearses each of a schedule's cases on its first seeds, without calling any model.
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
	episodes := map[int][]int{} // by case
	for index := range s.Size() - len(s.Questions) {
		episodes[s.Case(index)] = append(episodes[s.Case(index)], index)
	}
	each := 1 // a drill's question is always one call
	if s.Kind != schedule.Drill {
		each = max(rehearsals/max(len(episodes), 1), 1)
	}
	for _, kind := range slices.Sorted(maps.Keys(episodes)) {
		var sum rehearsal
		sample := episodes[kind][:min(each, len(episodes[kind]))]
		for _, index := range sample {
			if err := sum.add(ctx, games, s, index); err != nil {
				return estimate, err
			}
		}
		scale := float64(len(episodes[kind])) / float64(len(sample))
		estimate.Cases[kind] = sum.spent.Times(1 / float64(len(sample)))
		estimate.Total = estimate.Total.Plus(sum.spent.Times(scale))
		estimate.Saved.Cache += sum.saved.Cache * scale
		estimate.Saved.Flex += sum.saved.Flex * scale
		if sum.spent.Calls > 0 {
			estimate.Call = spend.Amount{Calls: 1, Cost: max(estimate.Call.Cost, sum.dearest)}
		}
	}
	return estimate, nil
}

// rehearsal is the sum of what some episodes would spend.
type rehearsal struct {
	spent spend.Amount
	saved spend.Savings
	// dearest is the most that one of their calls could cost.
	dearest float64
}

func (r *rehearsal) add(ctx context.Context, games protocol.Games, s *schedule.Schedule, index int) error {
	e := s.Episode(index)
	longest := map[string]int{} // prompt, by model
	cache := cacheForecast{}
	terms, err := workbench.Rehearse(ctx, games, e, func(entry episode.Entry) {
		name, prompt := e.Seats[entry.Seat].Model, entry.Attempts[0].Prompt
		size := len(prompt.System) + len(prompt.User)
		price, usage := s.Prices[name], model.Usage{InputTokens: size / bytesPerToken, OutputTokens: tokensPerReply}
		usage.Flex = e.Flex
		usage.CacheReadTokens, usage.CacheWriteTokens = cache.use(name, price, entry.Turn, prompt)
		r.spent, r.saved = r.spent.Plus(spend.Amount{Calls: 1, Cost: price.Of(usage)}), r.saved.Plus(price.Saved(usage))
		longest[name] = max(longest[name], size)
	})
	for name, size := range longest {
		r.dearest = max(r.dearest, s.Prices[name].Most(size, terms.MaxTokens))
	}
	return err
}

// cacheForecast holds the turn in which each model first met each stable prefix. It takes an episode to begin with
// nothing in the provider's cache, which errs on the dear side.
type cacheForecast map[[2]string]int

// use returns the tokens that a call is likely to read from the provider's cache, or write to it.
func (c cacheForecast) use(name string, price spend.Price, turn int, prompt *game.Prompt) (read, written int) {
	request := model.Request{System: prompt.System, User: prompt.User, Stable: prompt.Stable}
	if price.CacheMinimum == 0 || request.PrefixBytes() < price.CacheMinimum*proseBytesPerToken {
		return 0, 0
	}
	key, tokens := [2]string{name, request.PrefixKey()}, request.PrefixBytes()/bytesPerToken
	first, met := c[key]
	switch {
	case !met:
		c[key] = turn
		return 0, tokens
	case turn > first:
		return tokens, 0
	}
	return 0, 0
}
