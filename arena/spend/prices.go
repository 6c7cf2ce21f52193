// Package spend prices model calls, and holds a run to its limits.
package spend

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cogarena/model"
)

const (
	tokensPerPrice = 1e6
	// framingTokens allows for what a provider adds around the two messages.
	framingTokens = 64
	// usualWriteFactor is what Anthropic and OpenAI charge for a cache write, against other input.
	usualWriteFactor = 1.25
)

// Price is in US dollars a million tokens.
type Price struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
	// CacheRead and CacheWrite are for input tokens that the provider read from or wrote to its cache. Where they
	// are zero, a read costs as much as other input, and a write a quarter more.
	CacheRead  float64 `json:"cache_read,omitempty"`
	CacheWrite float64 `json:"cache_write,omitempty"`
}

// Of is the cost of a call, in dollars: the provider's own figure if it gave one.
func (p Price) Of(usage model.Usage) float64 {
	if usage.Charge != nil {
		return *usage.Charge
	}
	uncached := max(usage.InputTokens-usage.CacheReadTokens-usage.CacheWriteTokens, 0)
	return (p.Input*float64(uncached) +
		cmp.Or(p.CacheRead, p.Input)*float64(usage.CacheReadTokens) +
		p.cacheWrite()*float64(usage.CacheWriteTokens) +
		p.Output*float64(usage.OutputTokens)) / tokensPerPrice
}

// Most is the most that one call can cost at this price, since no token is shorter than a byte.
func (p Price) Most(promptBytes, maxTokens int) float64 {
	dearestInput := max(p.Input, p.CacheRead, p.cacheWrite())
	return (dearestInput*float64(promptBytes+framingTokens) + p.Output*float64(maxTokens)) / tokensPerPrice
}

func (p Price) cacheWrite() float64 { return cmp.Or(p.CacheWrite, p.Input*usualWriteFactor) }

// Prices are by model, as in "anthropic/claude-haiku-4-5". A model that is missing has an unknown price.
type Prices map[string]Price

// PricesOf finds the prices of models, given the user's as MODEL=INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]].
// List prices change, so the user's win.
func PricesOf(models, given []string) (Prices, error) {
	prices := Prices{}
	for _, name := range models {
		if price, known := listPrice(name); known {
			prices[name] = price
		}
	}
	for _, text := range given {
		name, amounts, _ := strings.Cut(text, "=")
		price, ok := parsePrice(amounts)
		if !ok {
			return nil, fmt.Errorf("--price %q must be MODEL=INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]] "+
				"in dollars a million tokens, as in openai/my-model=0.15,0.6", text)
		}
		if !slices.Contains(models, name) {
			return nil, fmt.Errorf("--price names %q, which no policy of this run uses", name)
		}
		prices[name] = price
	}
	return prices, nil
}

// parsePrice reads two to four amounts with commas between them.
func parsePrice(text string) (price Price, ok bool) {
	fields := []*float64{&price.Input, &price.Output, &price.CacheRead, &price.CacheWrite}
	amounts := strings.Split(text, ",")
	if len(amounts) < 2 || len(amounts) > len(fields) {
		return Price{}, false
	}
	for i, amount := range amounts {
		dollars, err := strconv.ParseFloat(strings.TrimSpace(amount), 64)
		if err != nil || dollars < 0 || math.IsInf(dollars, 0) || math.IsNaN(dollars) {
			return Price{}, false
		}
		*fields[i] = dollars
	}
	return price, true
}

// Dollars writes a cost, with more places for a small one.
func Dollars(cost float64) string {
	if cost > 0 && cost < 0.1 {
		return fmt.Sprintf("$%.4f", cost)
	}
	return fmt.Sprintf("$%.2f", cost)
}
