package route_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"cogarena/model"
	"cogarena/model/modeltest"
)

type reply = modeltest.Reply

// problem is an answer whose "error" object has the given members, and whose header has the given names and values.
func problem(status int, members string, header ...string) reply {
	r := reply{Status: status, Body: `{"error":{` + members + `}}`, Header: http.Header{}}
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	return r
}

func geminiQuota(id string) string {
	return `{"error":{"code":429,"message":"You exceeded your current quota, please check your plan and billing.",
		"status":"RESOURCE_EXHAUSTED","details":[{"violations":[{"quotaId":"` + id + `"}]},{"retryDelay":"45.5s"}]}}`
}

var failures = map[string]struct {
	reply reply
	kind  model.Kind
	says  string
	after time.Duration
}{
	"a bad key":   {reply{Status: 401, Text: "bad key " + modeltest.Key}, model.KeyRefused, "401: bad key [key]", 0},
	"no access":   {reply{Status: 403, Body: `{"Message":"No access"}`}, model.KeyRefused, "403: No access", 0},
	"no model":    {reply{Status: 404, Text: "no such model"}, model.Rejected, "no such model", 0},
	"a bad limit": {reply{Status: 400, Text: "max_tokens: 900 > 512"}, model.Rejected, "900 > 512", 0},
	"a wait":      {problem(429, "", "Retry-After", "7"), model.Throttled, "", 7 * time.Second},
	"a bad wait":  {problem(429, "", "Retry-After", "NaN"), model.Throttled, "", 0},
	"a wild wait": {problem(503, "", "Retry-After", "1e30"), model.Unavailable, "", 24 * time.Hour},
	"do not try":  {problem(500, "", "X-Should-Retry", "false"), model.Rejected, "", 0},
	"do try":      {problem(400, "", "X-Should-Retry", "true"), model.Unavailable, "", 0},

	"OpenAI: no credit":  {problem(429, `"code":"credit_balance_exhausted"`), model.SpendLimit, "out of credit", 0},
	"OpenAI: quota code": {problem(429, `"code":"insufficient_quota"`), model.SpendLimit, "", 0},
	"OpenAI: quota type": {problem(429, `"type":"insufficient_quota","code":null`), model.SpendLimit, "", 0},
	"OpenAI: usage":      {problem(429, `"code":"organization_usage_limit_exceeded"`), model.SpendLimit, "", 0},
	"OpenAI: org":        {problem(429, `"code":"organization_spend_limit_exceeded"`), model.SpendLimit, "", 0},
	"OpenAI: project":    {problem(429, `"code":"project_spend_limit_exceeded"`), model.SpendLimit, "", 0},
	"OpenAI: key":        {problem(429, `"code":"api_key_spend_limit_exceeded"`), model.SpendLimit, "", 0},
	"OpenAI: rate":       {problem(429, `"code":"rate_limit_exceeded"`), model.Throttled, "", 0},
	"OpenAI: too large":  {problem(429, `"message":"Request too large for m"`), model.Rejected, "", 0},

	"Anthropic: monthly cap": {
		problem(429, `"type":"rate_limit_error","details":{"error_code":"enforced_spend_limit_reached"}`),
		model.SpendLimit, "", 0,
	},
	"Anthropic: 402":       {problem(402, `"type":"billing_error"`), model.SpendLimit, "", 0},
	"Anthropic: no credit": {reply{Status: 400, Text: "Your credit balance is too low"}, model.SpendLimit, "", 0},
	"Anthropic: own limit": {
		reply{Status: 400, Text: "You have reached your specified API usage limits."}, model.SpendLimit, "", 0,
	},
	"Anthropic: rate":       {problem(429, `"type":"rate_limit_error"`), model.Throttled, "", 0},
	"Anthropic: 500":        {problem(500, `"type":"api_error"`), model.Unavailable, "", 0},
	"Anthropic: 504":        {problem(504, `"type":"timeout_error"`), model.Unavailable, "", 0},
	"Anthropic: 529":        {reply{Status: 529, Body: "<html>\n  busy"}, model.Unavailable, "529: <html> busy", 0},
	"Anthropic: inside 200": {problem(200, `"type":"overloaded_error","message":"busy"`), model.Unavailable, "busy", 0},

	"OpenRouter: in flight": {
		problem(402, `"message":"Insufficient credits","metadata":{"limit_source":"openrouter_in_flight_budget"}`,
			"Retry-After", "2"),
		model.Throttled, "", 2 * time.Second,
	},
	"OpenRouter: no credit":  {problem(402, `"metadata":{"limit_source":"credits"}`), model.SpendLimit, "", 0},
	"OpenRouter: key limit":  {reply{Status: 403, Text: "Key limit exceeded"}, model.SpendLimit, "", 0},
	"OpenRouter: inside 200": {problem(200, `"code":429,"message":"upstream"`), model.Throttled, "upstream", 0},
	"OpenRouter: in a choice": {
		reply{Body: `{"choices":[{"finish_reason":"error","message":{"content":"{\"intent\":\"hide\"}"},
			"error":{"code":502,"message":"gone"}}]}`},
		model.Unavailable, "502: gone", 0,
	},
	"OpenRouter: a 400 in a choice": {
		reply{Body: `{"choices":[{"error":{"code":"400","message":"broken"}}]}`}, model.Unavailable, "400: broken", 0,
	},
	"OpenRouter: only the reason": {
		reply{Body: `{"choices":[{"finish_reason":"error","message":{"content":"half"}}]}`}, model.Unavailable, "", 0,
	},
	"OpenRouter: upstream's words": {
		problem(400, `"message":"Provider returned error","metadata":{"raw":"{\"error\":{\"message\":\"too long\"}}"}`),
		model.Rejected, "Provider returned error: too long", 0,
	},
	"OpenRouter: upstream's account": {
		problem(429, `"message":"Provider returned error","metadata":{"raw":"insufficient balance"}`),
		model.Throttled, "insufficient balance", 0,
	},

	"Gemini: a minute's quota": {
		reply{Status: 429, Body: "[" + geminiQuota("RequestsPerMinute") + "]"},
		model.Throttled, "429: You exceeded", 45500 * time.Millisecond,
	},
	"Gemini: a day's quota": {
		reply{Status: 429, Body: geminiQuota("GenerateRequestsPerDayPerProject")},
		model.SpendLimit, "", 45500 * time.Millisecond,
	},
	"Gemini: a bad key": {reply{Status: 400, Text: "API key not valid."}, model.KeyRefused, "", 0},
	"vLLM: context": {
		reply{Status: 400, Body: `{"object":"error","message":"The maximum context length is 2048","code":400}`},
		model.Rejected, "is 2048", 0,
	},
	"vLLM: aborted":      {reply{Body: `{"choices":[{"finish_reason":"abort"}]}`}, model.Unavailable, "abort", 0},
	"llama.cpp: context": {reply{Status: 500, Text: "Context size has been exceeded."}, model.Throttled, "", 0},
	"Ollama: inside 200": {reply{Body: `{"error":"out of memory"}`}, model.Unavailable, "out of memory", 0},

	"sidecar: spend": {modeltest.Refusal(429, "spend_limit", 0), model.SpendLimit, "429, spend_limit", 0},
	"sidecar: rate":  {modeltest.Refusal(429, "request_rate_limit", time.Second), model.Throttled, "", time.Second},
	"sidecar: model": {modeltest.Refusal(403, "model_denied", 0), model.Rejected, "", 0},
	"sidecar: auth":  {modeltest.Refusal(401, "provider_auth", 0), model.Rejected, "", 0},
	"sidecar: in the body": {
		reply{Status: 400, Body: `{"softmax_error":{"category":"platform_error","retryable":true,"call_id":"c-9"}}`},
		model.Unavailable, "400, platform_error, call c-9", 0,
	},

	"a page":     {reply: reply{Body: "<html>"}, says: "not a reply"},
	"nothing":    {reply: reply{Body: "{}"}, says: "not a reply"},
	"null":       {reply: reply{Body: "null"}, says: "not a reply"},
	"a list":     {reply: reply{Body: "[1]"}, says: "not a reply"},
	"no message": {reply: reply{Body: `{"choices":[{}]}`}, says: "not a reply"},
	"too much":   {reply: reply{Body: strings.Repeat(" ", 4<<20+1)}, says: "over 4 MiB"},
	"cut":        {reply: reply{Body: "{", Header: http.Header{"Content-Length": {"99"}}}, says: "broke off"},
	"a reset":    {reply: reply{Reset: true}, says: "could not be reached"},
}

func TestFailures(t *testing.T) {
	onBothAPIs(t, func(t *testing.T, via string) {
		for name, test := range failures {
			client, server := connect(t, via, always(test.reply))
			got := failureOf(t, client, question)
			if got.Kind != test.kind || !strings.Contains(got.Error(), test.says) || got.RetryAfter != test.after ||
				got.ContextFull != strings.HasPrefix(name, "llama.cpp") {
				t.Errorf("%s: got %#v", name, got)
			}
			quotes := got.Words != "" && strings.Contains(got.Public, got.Words)
			if quotes || strings.Contains(got.Error(), modeltest.Key) {
				t.Errorf("%s: %#v shows too much", name, got)
			}
			if calls := len(server.Calls()); calls != 1 {
				t.Errorf("%s: sent %d times", name, calls)
			}
		}
	})
}

func TestAFilteredRequestIsARefusal(t *testing.T) {
	onBothAPIs(t, func(t *testing.T, via string) {
		for name, answer := range map[string]reply{
			"Azure":            problem(400, `"code":"content_filter","message":"no"`),
			"Azure, inside":    problem(400, `"innererror":{"code":"ResponsibleAIPolicyViolation"}`),
			"OpenAI":           problem(400, `"code":"invalid_prompt"`),
			"Anthropic":        {Status: 400, Text: "Output blocked by content filtering policy"},
			"OpenRouter":       problem(403, `"code":403,"metadata":{"reasons":["violence"],"flagged_input":"push"}`),
			"OpenRouter, 200":  problem(200, `"code":403,"metadata":{"reasons":["violence"]}`),
			"behind a gateway": problem(400, `"metadata":{"raw":"triggered the content management policy"}`),
			"Gemini":           {Body: `{"promptFeedback":{"blockReason":"OTHER"}}`},
		} {
			client, server := connect(t, via, always(answer))
			got, err := client.Complete(t.Context(), question)
			if err != nil || got.Stop != model.StopRefusal || len(server.Calls()) != 1 {
				t.Errorf("%s: got %+v, %v after %d calls", name, got, err, len(server.Calls()))
			}
		}
	})
}
