package spend

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cogarena/model"
)

func TestListPrices(t *testing.T) {
	haiku, sonnet, flash := Price{1, 5, 0.1, 1.25, 4096}, Price{2, 10, 0.1, 2.5, 512}, Price{0.75, 3.75, 0.075, 0, 0}
	for name, want := range map[string]Price{
		model.Default:                             haiku,
		"anthropic/claude-haiku-4-5-20251001":     haiku,
		"openai/anthropic/claude-haiku-4.5:nitro": {1, 5, 0.1, 1.25, 0},
		"anthropic/claude-haiku-5-5":              {0.1, 0.5, 0.01, 0.125, 512},
		"anthropic/claude-sonnet-5-5":             sonnet,
		"anthropic/claude-sonnet-5-6-20261221":    sonnet,
		"anthropic/claude-opus-5-6":               {4, 20, 0.2, 5, 512},
		"openai/gpt-6-luna":                       {0.1, 0.5, 0.01, 0.125, 1024},
		"openai/gpt-5.4":                          {2.5, 15, 0.25, 0, 0},
		"openai/openai/gpt-6.1-terra":             {1, 5, 0.05, 1.25, 0},
		"openai/gemini-3.8-flash":                 flash,
		"openai/models/gemini-3.8-flash":          flash,
		"openai/google/gemini-3.8-flash":          flash,
		"openai/x-ai/grok-4.7":                    {2, 6, 0.5, 0, 0},
		"anthropic/claude-sonnet-4-5":             {}, // retired
		"openai/gpt-oss:20b":                      {},
		"openai/local":                            {},
	} {
		if got, known := lookUp(name); got.Price != want || known != (want != Price{}) {
			t.Errorf("%s: got %v, %v", name, got, known)
		}
	}
	if rows := strings.Count(priceTable, "\n") - strings.Count(priceTable, "#"); len(listings()) != rows {
		t.Errorf("%d of %d rows were read", len(listings()), rows)
	}
}

func TestTheUsersPricesWin(t *testing.T) {
	models := []string{model.Default, "openai/mine", "openai/unknown"}
	prices, err := PricesOf(models, []string{"openai/mine=0.5, 2", model.Default + "=4,3,2,1"})
	if err != nil || len(prices) != 2 || prices[models[0]] != (Price{4, 3, 2, 1, 4096}) ||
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
		{1, 5, 0.1, 2, 0}:     1 + 0.2 + 8 + 5,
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
		price := Price{rates[0], rates[1], rates[2], rates[3], 0}
		usage := model.Usage{
			InputTokens: counts[0] + counts[1] + counts[2], CacheReadTokens: counts[1], CacheWriteTokens: counts[2],
			OutputTokens: counts[3],
		}
		if cost, most := price.Of(usage), price.Most(usage.InputTokens, usage.OutputTokens); cost > most {
			t.Fatalf("%v is over %v", cost, most)
		}
	})
}

func TestOnlyListedModelsHaveFlex(t *testing.T) {
	for name, has := range map[string]bool{
		"openai/gpt-6-luna": true, "openai/gpt-6.1-terra": true, "openai/openai/gpt-6-luna": true,
		"openai/gpt-6.2-sol": false, "openai/local": false, "anthropic/gpt-6-luna": false, model.Default: false,
	} {
		if err := CheckFlex(name); has != (err == nil) || !has && !strings.Contains(err.Error(), "openai/gpt-6-luna") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestCostAndSavingsAddUpToTheFullPrice(t *testing.T) {
	price := Price{Input: 1, Output: 5, CacheRead: 0.1, CacheWrite: 1.25}
	for usage, want := range map[model.Usage]Savings{
		{}:                                 {},
		{CacheReadTokens: 2e6}:             {Cache: 1.8},
		{CacheWriteTokens: 2e6}:            {Cache: -0.5},
		{Flex: true}:                       {Flex: 4},
		{CacheReadTokens: 2e6, Flex: true}: {Cache: 1.8, Flex: 3.1},
	} {
		usage.InputTokens, usage.OutputTokens = 3e6, 1e6
		got := price.Saved(usage)
		if math.Abs(got.Cache-want.Cache)+math.Abs(got.Flex-want.Flex)+math.Abs(price.Of(usage)+got.Total()-8) > 1e-9 {
			t.Errorf("%+v costs %v and saves %+v, want %+v", usage, price.Of(usage), got, want)
		}
	}
}
