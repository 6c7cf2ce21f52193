// Package spend prices model calls, and holds a run to its limits.
package spend

import (
	"cmp"
	"fmt"
	"maps"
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
	// flexFactor is what a call costs on the flex tier, against the same call on the standard one.
	flexFactor = 0.5
)

// Price is in US dollars a million tokens.
type Price struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
	// CacheRead and CacheWrite are for input tokens that the provider read from or wrote to its cache. Where they
	// are zero, a read costs as much as other input, and a write a quarter more.
	CacheRead  float64 `json:"cache_read,omitempty"`
	CacheWrite float64 `json:"cache_write,omitempty"`
	// CacheMinimum is the fewest tokens of a prefix that are worth marking for the cache. With 0, none is.
	CacheMinimum int `json:"cache_minimum,omitempty"`
}

// Of is the cost of a call, in dollars: the provider's own figure if it gave one.
func (p Price) Of(usage model.Usage) float64 {
	if usage.Charge != nil {
		return *usage.Charge
	}
	if usage.Flex {
		return flexFactor * p.standard(usage)
	}
	return p.standard(usage)
}

// standard is the cost of a call's tokens on the standard tier.
func (p Price) standard(usage model.Usage) float64 {
	uncached := max(usage.InputTokens-usage.CacheReadTokens-usage.CacheWriteTokens, 0)
	return (p.Input*float64(uncached) +
		cmp.Or(p.CacheRead, p.Input)*float64(usage.CacheReadTokens) +
		p.cacheWrite()*float64(usage.CacheWriteTokens) +
		p.Output*float64(usage.OutputTokens)) / tokensPerPrice
}

// Savings are what calls cost less than with no cache on the standard tier, in dollars.
type Savings struct {
	// Cache is negative where the writes cost more than the reads saved.
	Cache float64 `json:"cache,omitempty"`
	Flex  float64 `json:"flex,omitempty"`
}

// Plus adds two savings.
func (s Savings) Plus(other Savings) Savings {
	return Savings{s.Cache + other.Cache, s.Flex + other.Flex}
}

// Total is both savings.
func (s Savings) Total() float64 { return s.Cache + s.Flex }

// InWords lists what was saved, as in "$1.20 by the provider's cache and $0.80 by the flex tier". It leaves out a loss.
func (s Savings) InWords() string {
	var parts []string
	if s.Cache > 0 {
		parts = append(parts, Dollars(s.Cache)+" by the provider's cache")
	}
	if s.Flex > 0 {
		parts = append(parts, Dollars(s.Flex)+" by the flex tier")
	}
	return strings.Join(parts, " and ")
}

// Saved is what the provider's cache took off a call at this price, and what the flex tier took off the rest.
func (p Price) Saved(usage model.Usage) (saved Savings) {
	if usage.CacheReadTokens+usage.CacheWriteTokens > 0 {
		plain := model.Usage{InputTokens: usage.InputTokens, OutputTokens: usage.OutputTokens}
		saved.Cache = p.standard(plain) - p.standard(usage)
	}
	if usage.Flex {
		saved.Flex = (1 - flexFactor) * p.standard(usage)
	}
	return saved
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
		if listed, known := lookUp(name); known {
			prices[name] = listed.Price
		}
	}
	for _, text := range given {
		name, amounts, _ := strings.Cut(text, "=")
		price, ok := parsePrice(strings.Split(amounts, ","))
		if !ok {
			return nil, fmt.Errorf("--price %q must be MODEL=INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]] "+
				"in dollars a million tokens, as in openai/my-model=0.15,0.6", text)
		}
		if !slices.Contains(models, name) {
			return nil, fmt.Errorf("--price names %q, which no policy of this run uses", name)
		}
		if 0 < price.CacheRead && price.CacheRead < price.Input {
			price.CacheMinimum = prices[name].CacheMinimum
		}
		prices[name] = price
	}
	return prices, nil
}

// Own writes the prices that are not the listed ones, as PricesOf reads them.
func (p Prices) Own() (given []string) {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if listed, known := lookUp(name); !known || listed.Price != p[name] {
			price := p[name]
			text := fmt.Sprintf("%s=%g,%g,%g,%g", name, price.Input, price.Output, price.CacheRead, price.CacheWrite)
			given = append(given, strings.TrimSuffix(text, ",0,0"))
		}
	}
	return given
}

// parsePrice reads two to four amounts.
func parsePrice(amounts []string) (price Price, ok bool) {
	fields := []*float64{&price.Input, &price.Output, &price.CacheRead, &price.CacheWrite}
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
