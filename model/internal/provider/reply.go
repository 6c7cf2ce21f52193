package provider

import (
	"math"
	"regexp"
	"strconv"

	"github.com/tidwall/gjson"

	"cogarena/model"
)

// maxCount keeps sums of a server's counts from overflowing.
const maxCount = 1 << 28

var (
	limitStop  = regexp.MustCompile(`(?i)length|max_\w*tokens|context_window`)
	filterStop = regexp.MustCompile(
		`(?i)refusal|content_?filter|safety|sensitive|recitation|prohibited|blocklist|guardrail`)
)

// StopFor reads the stop reasons of both APIs, and those that gateways pass on from other providers.
func StopFor(reason string) model.Stop {
	switch {
	case limitStop.MatchString(reason):
		return model.StopTokenLimit
	case filterStop.MatchString(reason):
		return model.StopRefusal
	}
	return model.StopFinished
}

// usage reads what an answer was billed for, whether or not it holds a reply.
func (a *answer) usage() model.Usage {
	given := a.root.Get("usage")
	// count is the largest of the counts that go by several names.
	count := func(paths ...string) (most int) {
		for _, path := range paths {
			most = max(most, int(min(given.Get(path).Int(), maxCount)))
		}
		return most
	}
	usage := model.Usage{
		InputTokens:  count("prompt_tokens"),
		OutputTokens: count("completion_tokens", "output_tokens"),
		CacheReadTokens: count(
			"prompt_tokens_details.cached_tokens", "cache_read_input_tokens", "prompt_cache_hit_tokens"),
		CacheWriteTokens: count("prompt_tokens_details.cache_write_tokens", "cache_creation_input_tokens"),
		Charge:           charge(given),
	}
	if usage.InputTokens == 0 {
		// Anthropic's three counts of input are disjoint.
		usage.InputTokens = count("input_tokens") + usage.CacheReadTokens + usage.CacheWriteTokens
	}
	usage.Flex = a.root.Get("service_tier").Str == "flex" && (usage != model.Usage{})
	// Gemini and xAI leave reasoning out of completion_tokens, but bill it.
	if reasoning := count("completion_tokens_details.reasoning_tokens"); reasoning > usage.OutputTokens {
		usage.OutputTokens += reasoning
	}
	if usage.InputTokens > 0 {
		usage.OutputTokens = max(usage.OutputTokens, count("total_tokens")-usage.InputTokens)
	}
	return usage
}

func charge(usage gjson.Result) *float64 {
	dollars, err := strconv.ParseFloat(usage.Get("cost").String(), 64)
	if usage.Get("is_byok").Bool() {
		// With the user's own provider key, OpenRouter's cost is only its fee.
		dollars += usage.Get("cost_details.upstream_inference_cost").Float()
	}
	if err != nil || dollars < 0 || math.IsNaN(dollars) || math.IsInf(dollars, 0) {
		return nil
	}
	return &dollars
}
