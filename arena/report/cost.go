package report

import (
	"fmt"
	"math"
	"slices"

	"cogarena/arena/spend"
	"cogarena/episode"
	"cogarena/internal/store"
	"cogarena/model"
)

// account states what the run paid, and each policy's part of that.
func (r *Report) account(spent store.Spending) {
	total, counted := spent.Total(), 0
	for index, policy := range r.Policies {
		tally, paid := r.countedTally(index), spent[index]
		counted += tally.Calls - tally.Cached
		switch {
		case policy.Model != nil && !r.keptDetails():
			policy.Model.Cost = r.costOf(index, tally)
		case policy.Model != nil:
			policy.Model.Cost = knownCost(paid)
		case paid.Calls > 0:
			r.Policies[index].Model = &ModelUse{Name: r.Schedule.Policies[index].Model, Cost: knownCost(paid)}
		}
	}
	if models, _ := r.Schedule.Models(); !r.keptDetails() && len(r.Schedule.Prices) < len(models) {
		total.Unpriced = total.Calls
	}
	r.Calls, r.Cost, r.assumedCalls = total.Calls, knownCost(total), total.Assumed
	r.UnusedCalls = max(total.Calls-int64(counted), 0)
	r.Flex, r.Saved = r.Schedule.Setup.Flex, savedBy(total, r.Schedule.Setup.Flex)
}

func knownCost(paid store.Paid) *float64 {
	if paid.Unpriced > 0 {
		return nil
	}
	return new(rounded(paid.Cost))
}

// rounded drops the digits that depend on the order in which costs were added.
func rounded(dollars float64) float64 { return math.Round(dollars*1e9) / 1e9 }

// costOf is what was paid for the calls in a tally, or nil if that is not known.
func (r *Report) costOf(policy int, tally episode.Tally) *float64 {
	price, priced := r.Schedule.Prices[r.Schedule.Policies[policy].Model]
	switch {
	case !priced && tally.Calls > tally.Cached && tally.Cost == 0:
		return nil
	case r.keptDetails():
		return &tally.Cost
	}
	return new(price.Of(model.Usage{
		InputTokens:  tally.InputTokens - tally.CachedInputTokens,
		OutputTokens: tally.OutputTokens - tally.CachedOutputTokens,
	}))
}

// SpendInWords says what the run paid, or nothing if no model played.
func (r *Report) SpendInWords() string {
	calledModel := func(p Policy) bool { return p.tally().Calls > 0 }
	if r.Calls == 0 && !slices.ContainsFunc(r.Policies, calledModel) {
		return ""
	}
	words := fmt.Sprintf("Paid for %s; cost %s.", Count(int(r.Calls), "model call"), costInWords(r.Cost))
	if r.State == store.Running {
		// The calls that are on their way would pass for wasted ones, and for ones with no usage.
		return words + " Any that are on their way are counted on the high side."
	}
	for _, sentence := range r.savedInWords() {
		words += " " + sentence
	}
	if r.UnusedCalls > 0 && r.Episodes > 0 {
		words += fmt.Sprintf(" %d of the calls went on no episode in the figures.", r.UnusedCalls)
	}
	if r.assumedCalls > 0 && r.Cost != nil {
		words += fmt.Sprintf(" The provider gave no usage for %d, whose cost is assumed on the high side.",
			r.assumedCalls)
	}
	return words
}

func costInWords(cost *float64) string {
	if cost == nil {
		return "unknown"
	}
	return spend.Dollars(*cost)
}
