package spend

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cogarena/model"
)

func TestListPrices(t *testing.T) {
	haiku, sonnet, flash := Price{1, 5, 0.1, 1.25}, Price{2, 10, 0.1, 2.5}, Price{0.75, 3.75, 0.075, 0}
	for name, want := range map[string]Price{
		model.Default:                             haiku,
		"anthropic/claude-haiku-4-5-20251001":     haiku,
		"openai/anthropic/claude-haiku-4.5:nitro": haiku,
		"anthropic/claude-haiku-5-5":              {0.1, 0.5, 0.01, 0.125},
		"anthropic/claude-sonnet-5-5":             sonnet,
		"anthropic/claude-sonnet-5-6-20261221":    sonnet,
		"anthropic/claude-opus-5-6":               {4, 20, 0.2, 5},
		"openai/gpt-6-luna":                       {0.1, 0.5, 0.01, 0.125},
		"openai/openai/gpt-6.1-terra":             {1, 5, 0.05, 1.25},
		"openai/gemini-3.8-flash":                 flash,
		"openai/models/gemini-3.8-flash":          flash,
		"openai/google/gemini-3.8-flash":          flash,
		"openai/x-ai/grok-4.7":                    {2, 6, 0.5, 0},
		"anthropic/claude-sonnet-4-5":             {}, // retired
		"openai/gpt-oss:20b":                      {},
		"openai/local":                            {},
	} {
		if got, known := listPrice(name); got != want || known != (want != Price{}) {
			t.Errorf("%s: got %v, %v", name, got, known)
		}
	}
	if rows := strings.Count(priceTable, "\n") - strings.Count(priceTable, "#"); len(listPrices()) != rows {
		t.Errorf("%d of %d rows were read", len(listPrices()), rows)
	}
}

func TestTheUsersPricesWin(t *testing.T) {
	models := []string{model.Default, "openai/mine", "openai/unknown"}
	prices, err := PricesOf(models, []string{"openai/mine=0.5, 2", model.Default + "=4,3,2,1"})
	if err != nil || len(prices) != 2 || prices[models[0]] != (Price{4, 3, 2, 1}) ||
		prices["openai/mine"] != (Price{Input: 0.5, Output: 2}) {
		t.Errorf("got %v, %v", prices, err)
	}
	for _, bad := range []string{"", "=1", "=-1,1", "=NaN,1", "=1,Inf", "=1,1,", "=1,1,1,1,1", "-typo=1,1"} {
		if _, err := PricesOf(models, []string{"openai/mine" + bad}); err == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}

func TestEachTokenPaysOneRate(t *testing.T) {
	usage := model.Usage{InputTokens: 7e6, CacheReadTokens: 2e6, CacheWriteTokens: 4e6, OutputTokens: 1e6}
	for price, want := range map[Price]float64{
		{1, 5, 0.1, 2}:        1 + 0.2 + 8 + 5,
		{Input: 1, Output: 5}: 1 + 2 + 5 + 5,
	} {
		if got := price.Of(usage); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v: got %v, want %v", price, got, want)
		}
	}
	usage.Charge = new(0.25)
	if got := (Price{Input: 1}).Of(usage); got != 0.25 {
		t.Errorf("the provider's own charge became %v", got)
	}
}

func TestNoCallCostsMoreThanTheMost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rates := rapid.SliceOfN(rapid.Float64Range(0, 100), 4, 4).Draw(t, "rates")
		counts := rapid.SliceOfN(rapid.IntRange(0, 5000), 4, 4).Draw(t, "counts")
		price := Price{rates[0], rates[1], rates[2], rates[3]}
		usage := model.Usage{
			InputTokens: counts[0] + counts[1] + counts[2], CacheReadTokens: counts[1], CacheWriteTokens: counts[2],
			OutputTokens: counts[3],
		}
		if cost, most := price.Of(usage), price.Most(usage.InputTokens, usage.OutputTokens); cost > most {
			t.Fatalf("%v is over %v", cost, most)
		}
	})
}
