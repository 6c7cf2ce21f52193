package provider

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cogarena/model"
)

// categories are the platform's error categories that say more than their status.
var categories = map[string]model.Kind{
	"spend_limit":          model.SpendLimit,
	"request_rate_limit":   model.Throttled,
	"provider_rate_limit":  model.Throttled,
	"provider_unavailable": model.Unavailable,
	"invalid_request":      model.Rejected,
	"routing_parameters":   model.Rejected,
	"model_denied":         model.Rejected,
	"model_unavailable":    model.Rejected,
}

// A status alone is not enough: an empty account is a 400, 402, 403 or 429, depending on the provider.
var (
	noMoneyCode = regexp.MustCompile(`^(insufficient_quota|credit_balance_exhausted|budget_exceeded|billing_\w+|` +
		`\w+_(usage|spend)_limit_(exceeded|reached))$`)
	noMoneyWords = regexp.MustCompile(`(?i)credit balance|specified [\w ]*usage limit|spend(ing)? (limit|cap)|` +
		`insufficient (balance|credit|funds)|credits are depleted|key limit exceeded|free-models-per-day`)

	filterCode = regexp.MustCompile(`(?i)^(content_?filter(ed)?|content_policy_violation|invalid_prompt|` +
		`ResponsibleAIPolicyViolation|moderation_blocked|data_inspection_failed)$`)
	filterWords = regexp.MustCompile(`(?i)content (management |filter(ing)? )?policy|content exists risk|` +
		`(input|prompt) was (flagged|blocked)|prohibited_content|safety_check`)

	// badKey is Gemini's and xAI's, which come with a 400.
	badKey = regexp.MustCompile(`(?i)API key not valid|pass a valid API key|incorrect API key`)
	// overAnyMinute is OpenAI's 429 for one request that is larger than a whole minute's allowance.
	overAnyMinute = regexp.MustCompile(`^Request too large`)
	// noCapacity is OpenAI's 429 for a flex tier that is busy.
	noCapacity = regexp.MustCompile(`(?i)resources?[ _]unavailable|sufficient resources|\bflex\b.*capacity`)
	// contextFull is llama.cpp's, whose calls share one context.
	contextFull = regexp.MustCompile(`(?i)context size has been exceeded`)
)

// kind says what to do about a failed answer.
func (a *answer) kind() model.Kind {
	if kind, ok := categories[a.category]; ok {
		return kind
	}
	if a.category != "" {
		// The status is the provider's behind the sidecar: its 401 says nothing of our credentials.
		if retryable, _ := strconv.ParseBool(a.sidecar("Retryable", "retryable")); retryable {
			return model.Unavailable
		}
		return model.Rejected
	}
	kind, advice := a.kindByContent(), strings.ToLower(a.header.Get("X-Should-Retry"))
	switch {
	case advice == "false" && (kind == model.Unavailable || kind == model.Throttled):
		return model.Rejected
	case advice == "true" && kind == model.Rejected, a.midReply && (kind == model.Rejected || kind == model.KeyRefused):
		return model.Unavailable
	}
	return kind
}

func (a *answer) kindByContent() model.Kind {
	words := a.words()
	switch {
	case a.tooManyInFlight(), contextFull.MatchString(words):
		return model.Throttled
	case a.outOfMoney():
		return model.SpendLimit
	case a.status == http.StatusUnauthorized, a.status == http.StatusForbidden,
		a.status == http.StatusBadRequest && badKey.MatchString(words):
		return model.KeyRefused
	case a.status == http.StatusTooManyRequests && !overAnyMinute.MatchString(words):
		return model.Throttled
	case a.status < http.StatusMultipleChoices, a.status == http.StatusRequestTimeout, a.status == http.StatusConflict,
		a.status >= http.StatusInternalServerError && a.status != http.StatusNotImplemented:
		return model.Unavailable
	}
	return model.Rejected
}

// tooManyInFlight is OpenRouter's 402 for calls that together might cost more than the balance.
func (a *answer) tooManyInFlight() bool {
	source := a.problem.Get("metadata.limit_source").Str
	return a.status == http.StatusPaymentRequired &&
		(source == "openrouter_in_flight_budget" || source == "" && a.retryAfter() > 0 && !a.hasCode(noMoneyCode))
}

func (a *answer) outOfMoney() bool {
	dailyQuota := strings.Contains(a.problem.Get("details.#.violations.#.quotaId").Raw, "PerDay")
	// Only the message counts, since a gateway's upstream account is not the user's.
	saysSo := a.status < http.StatusInternalServerError && noMoneyWords.MatchString(messageIn(a.problem))
	return a.status == http.StatusPaymentRequired || a.hasCode(noMoneyCode) || dailyQuota || saysSo
}

// filtered reports whether a content filter stopped this one request. That is an
// answer to the prompt: asking again does not help, and other prompts still pass.
func (a *answer) filtered() bool {
	switch {
	case a.root.Get("promptFeedback.blockReason").Exists(), a.root.Get("prompt_feedback.block_reason").Exists():
		return true
	case a.status == http.StatusUnauthorized, a.status == http.StatusTooManyRequests,
		a.status >= http.StatusInternalServerError, !a.problem.Exists():
		return false
	}
	moderated := a.problem.Get("metadata.flagged_input").Exists() || a.problem.Get("metadata.reasons").IsArray()
	return moderated || a.hasCode(filterCode) || filterWords.MatchString(a.words())
}

func (a *answer) hasCode(code *regexp.Regexp) bool {
	paths := []string{"code", "type", "details.error_code", "innererror.code", "metadata.error_type"}
	return slices.ContainsFunc(paths, func(path string) bool { return code.MatchString(a.problem.Get(path).Str) })
}
