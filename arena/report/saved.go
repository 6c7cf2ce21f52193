package report

import (
	"fmt"

	"cogarena/arena/spend"
	"cogarena/internal/store"
)

// Saved is what the provider's cache and the flex tier did for the calls that a run paid for.
type Saved struct {
	// Cache and Flex are dollars at the run's prices, and leave out a model that has none. Cache is negative where the
	// writes cost more than the reads saved.
	Cache float64 `json:"cache"`
	Flex  float64 `json:"flex"`
	// Of the InputTokens, the provider read CacheReadTokens from its cache, and wrote CacheWriteTokens to it.
	InputTokens      int64 `json:"input_tokens"`
	CacheReadTokens  int64 `json:"cache_read_tokens"`
	CacheWriteTokens int64 `json:"cache_write_tokens"`
	// FlexCalls were served on the flex tier.
	FlexCalls int64 `json:"flex_calls"`
}

func savedBy(paid store.Paid, askedFlex bool) *Saved {
	if paid.CacheReadTokens+paid.CacheWriteTokens+paid.Flex == 0 && !askedFlex {
		return nil
	}
	return &Saved{
		Cache: rounded(paid.Saved.Cache), Flex: rounded(paid.Saved.Flex), FlexCalls: paid.Flex,
		InputTokens: paid.InputTokens, CacheReadTokens: paid.CacheReadTokens, CacheWriteTokens: paid.CacheWriteTokens,
	}
}

func (r *Report) savedInWords() (sentences []string) {
	if r.Saved == nil {
		return nil
	}
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	saved := spend.Savings{Cache: r.Saved.Cache, Flex: r.Saved.Flex}
	if saved.Total() > 0 && r.Cost != nil {
		say("That is %s less than the full price, saving %s.",
			percent(saved.Total()/(*r.Cost+saved.Total())), saved.InWords())
	}
	if read := r.Saved.CacheReadTokens; read > 0 {
		say("The provider's cache served %s of the input tokens.",
			percent(float64(read)/float64(max(r.Saved.InputTokens, read))))
	}
	if saved.Cache < 0 {
		say("Writes to the provider's cache cost %s more than its reads saved.", spend.Dollars(-saved.Cache))
	}
	if standard := r.Calls - r.assumedCalls - r.Saved.FlexCalls; r.Flex && standard > 0 {
		say("Although it was asked to, the provider did not serve %s on the flex tier.", Count(int(standard), "call"))
	}
	return sentences
}
