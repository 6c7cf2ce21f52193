package provider

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"cogarena/model"
)

const (
	noReply = "the model server's answer is not a reply"
	// maxRetryAfter keeps a wild header from overflowing a Duration.
	maxRetryAfter = 24 * time.Hour
)

// label admits a category or a call id to public text, where a server's prose may not go.
var label = regexp.MustCompile(`^[\w-]{1,64}$`)

// failedStops are the stop reasons of a provider that gave up in mid-reply.
var failedStops = regexp.MustCompile(`(?i)^(\w*error|abort(ed)?|insufficient_system_resource)$`)

// statusOfType stands in for the status of an error that came after a 200.
var statusOfType = map[string]int{
	"invalid_request_error": http.StatusBadRequest,
	"authentication_error":  http.StatusUnauthorized,
	"permission_error":      http.StatusForbidden,
	"not_found_error":       http.StatusNotFound,
	"rate_limit_error":      http.StatusTooManyRequests,
}

// answer is an HTTP response. Gateways mix the two APIs' shapes, so both are read on every route.
type answer struct {
	// status is the error's own if it came inside a 200.
	status int
	header http.Header
	body   []byte
	// root is the body, if that is JSON, and problem is the error in it, if any.
	root, problem gjson.Result
	// midReply means that the provider had accepted the request and begun to reply.
	midReply bool
	// category and callID come from the platform's sidecar.
	category, callID string
}

func readAnswer(response *http.Response, body []byte) *answer {
	a := &answer{status: response.StatusCode, header: response.Header, body: bytes.TrimPrefix(body, []byte("\uFEFF"))}
	if json.Valid(a.body) {
		a.root = gjson.ParseBytes(a.body)
	}
	if a.root.IsArray() {
		a.root = a.root.Get("0") // as Gemini wraps its errors
	}
	a.findProblem()
	if a.status < http.StatusMultipleChoices {
		inner := cmp.Or(a.problem.Get("status").Int(), a.problem.Get("code").Int())
		if inner >= 400 && inner < 600 {
			a.status = int(inner)
		} else if byType, ok := statusOfType[a.problem.Get("type").Str]; ok {
			a.status = byType
		}
	}
	a.category = label.FindString(a.sidecar("Error-Category", "category"))
	a.callID = label.FindString(a.sidecar("Call-Id", "call_id"))
	return a
}

func (a *answer) stopReason() string {
	return cmp.Or(a.root.Get("choices.0.finish_reason").Str, a.root.Get("stop_reason").Str)
}

func (a *answer) findProblem() {
	choice, stop := a.root.Get("choices.0"), a.stopReason()
	a.midReply = failedStops.MatchString(stop) || isSet(choice.Get("error"))
	switch {
	case isSet(a.root.Get("error")):
		a.problem = a.root.Get("error")
	case isSet(choice.Get("error")):
		a.problem = choice.Get("error")
	case a.midReply:
		a.problem = gjson.Result{Type: gjson.String, Str: "the reply stopped with the reason " + stop}
	case a.status >= http.StatusMultipleChoices, a.root.Get("object").Str == "error":
		a.problem = a.root
	}
}

// isSet tells an error from the empty placeholder that some servers put in every reply.
func isSet(problem gjson.Result) bool {
	says := func(v gjson.Result) bool { return v.Str != "" || v.Num != 0 || v.Type == gjson.True }
	if !problem.IsObject() {
		return says(problem)
	}
	return slices.ContainsFunc(problem.Get("@values").Array(), func(member gjson.Result) bool {
		return says(member) || len(member.Map()) > 0
	})
}

func (a *answer) sidecar(header, field string) string {
	return cmp.Or(a.header.Get("X-Softmax-Llm-"+header), a.root.Get("softmax_error."+field).String())
}

// failure is nil for an answer that may be a reply.
func (a *answer) failure() *model.Error {
	public := fmt.Sprintf("the model server answered %d", a.status)
	switch {
	case a.status >= http.StatusBadRequest:
	case a.status >= http.StatusMultipleChoices:
		public += ", a redirect, which is not followed"
	case a.problem.Exists():
		public += " with an error"
	case !a.root.IsObject():
		return &model.Error{Public: noReply, Words: string(a.body)}
	default:
		return nil
	}
	if a.category != "" {
		public += ", " + a.category
	}
	if a.callID != "" {
		public += ", call " + a.callID
	}
	failure := &model.Error{Kind: a.kind(), Status: a.status, Words: a.words(), RetryAfter: a.retryAfter()}
	if failure.Kind == model.SpendLimit && a.category == "" {
		public += ", out of credit or quota"
	}
	failure.Public, failure.ContextFull = public, contextFull.MatchString(failure.Words)
	if failure.Kind == model.Throttled && (a.hasCode(noCapacity) || noCapacity.MatchString(failure.Words)) {
		failure.Public, failure.NoCapacity = public+", having no capacity to spare", true
	}
	return failure
}

// words are the provider's own account of the error.
func (a *answer) words() string {
	words := cmp.Or(messageIn(a.problem), messageIn(a.root), string(a.body))
	// OpenRouter's own message may be just "Provider returned error".
	if upstream := a.problem.Get("metadata.raw").String(); upstream != "" {
		words += ": " + cmp.Or(messageIn(gjson.Parse(upstream)), upstream)
	}
	return words
}

// messageIn knows the error shapes of Anthropic, OpenAI, Gemini, Bedrock and local servers.
func messageIn(problem gjson.Result) string {
	for _, path := range []string{"error.message", "0.error.message", "message", "Message", "detail"} {
		if words := problem.Get(path).Str; words != "" {
			return words
		}
	}
	return problem.Str
}

func (a *answer) retryAfter() time.Duration {
	after := a.header.Get("Retry-After")
	if after == "" {
		after = strings.TrimSuffix(a.problem.Get("details.#.retryDelay|0").Str, "s") // Gemini's
	}
	seconds, _ := strconv.ParseFloat(after, 64)
	if date, err := http.ParseTime(after); err == nil {
		seconds = time.Until(date).Seconds()
	}
	if milliseconds, err := strconv.ParseFloat(a.header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = milliseconds / 1000
	}
	if seconds > 0 {
		return time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
	}
	return 0
}
