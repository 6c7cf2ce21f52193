// Package spend prices model calls, and holds a run to its limits.
package spend

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const tokensPerPrice = 1e6

// Price is in US dollars a million tokens.
type Price struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
}

// Of is the cost of that many tokens.
func (p Price) Of(input, output int) float64 {
	return (p.Input*float64(input) + p.Output*float64(output)) / tokensPerPrice
}

// Prices are by model, as in "anthropic/claude-haiku-4-5". A model that is missing has an unknown price.
type Prices map[string]Price

// listPrices are the providers' own. They change, so the user's always win.
var listPrices = Prices{
	"anthropic/claude-haiku-4-5":          {1, 5},
	"anthropic/claude-haiku-4-5-20251001": {1, 5},
	"anthropic/claude-sonnet-4-5":         {3, 15},
}

// PricesOf finds the prices of models, given the user's as MODEL=INPUT,OUTPUT.
func PricesOf(models, given []string) (Prices, error) {
	prices := Prices{}
	for _, name := range models {
		if price, known := listPrices[name]; known {
			prices[name] = price
		}
	}
	for _, text := range given {
		name, amounts, _ := strings.Cut(text, "=")
		input, output, _ := strings.Cut(amounts, ",")
		price := Price{parseDollars(input), parseDollars(output)}
		if math.IsNaN(price.Input + price.Output) {
			return nil, fmt.Errorf("--price %q must be MODEL=INPUT,OUTPUT in dollars a million tokens, as in openai/my-model=0.15,0.6", text)
		}
		if !slices.Contains(models, name) {
			return nil, fmt.Errorf("--price names %q, which no policy of this run uses", name)
		}
		prices[name] = price
	}
	return prices, nil
}

// parseDollars returns NaN for anything but an amount.
func parseDollars(text string) float64 {
	amount, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || amount < 0 || math.IsInf(amount, 0) {
		return math.NaN()
	}
	return amount
}

// Dollars writes a cost, with more places for a small one.
func Dollars(cost float64) string {
	if cost > 0 && cost < 0.1 {
		return fmt.Sprintf("$%.4f", cost)
	}
	return fmt.Sprintf("$%.2f", cost)
}
