package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

const (
	noReply = "the model server's answer is not a reply"
	// maxRetryAfter keeps a wild header from overflowing a Duration.
	maxRetryAfter = 24 * time.Hour
)

// label admits a category or a call id to public text, where a server's prose may not go.
var label = regexp.MustCompile(`^[\w-]{1,64}$`)

// categories are the platform's error categories that say more than their status.
var categories = map[string]Kind{
	"spend_limit":          SpendLimit,
	"request_rate_limit":   Throttled,
	"provider_rate_limit":  Throttled,
	"provider_unavailable": Unavailable,
	"invalid_request":      Rejected,
	"routing_parameters":   Rejected,
	"model_denied":         Rejected,
	"model_unavailable":    Rejected,
}

// answer is an HTTP response, with what the platform's sidecar adds to it.
type answer struct {
	status           int
	header           http.Header
	body             []byte
	isJSON           bool
	category, callID string
}

func readAnswer(response *http.Response, body []byte) *answer {
	a := &answer{status: response.StatusCode, header: response.Header, body: body, isJSON: json.Valid(body)}
	a.category = label.FindString(a.sidecar("Error-Category", "category"))
	a.callID = label.FindString(a.sidecar("Call-Id", "call_id"))
	return a
}

func (a *answer) field(path string) gjson.Result {
	if !a.isJSON {
		return gjson.Result{}
	}
	return gjson.GetBytes(a.body, path)
}

func (a *answer) sidecar(header, field string) string {
	return cmp.Or(a.header.Get("X-Softmax-Llm-"+header), a.field("softmax_error."+field).String())
}

// failure is nil for an answer that may be a reply.
func (a *answer) failure() *Error {
	if a.status < http.StatusMultipleChoices {
		if a.isJSON && a.field("error").Type == gjson.Null {
			return nil
		}
		// A gateway that has already sent its 200 puts the real status in the body.
		if a.status = int(a.field("error.code").Int()); a.status < http.StatusBadRequest {
			return &Error{Public: noReply, Words: a.words()}
		}
	}
	public := fmt.Sprintf("the model server answered %d", a.status)
	if a.status < http.StatusBadRequest {
		public += ", a redirect, which is not followed"
	}
	if a.category != "" {
		public += ", " + a.category
	}
	if a.callID != "" {
		public += ", call " + a.callID
	}
	return &Error{Kind: a.kind(), Status: a.status, Public: public, Words: a.words(), RetryAfter: a.retryAfter()}
}

func (a *answer) kind() Kind {
	if kind, ok := categories[a.category]; ok {
		return kind
	}
	if a.category != "" {
		// The status is the provider's behind the sidecar: its 401 says nothing of our credentials.
		if retryable, _ := strconv.ParseBool(a.sidecar("Retryable", "retryable")); retryable {
			return Unavailable
		}
		return Rejected
	}
	switch a.status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return KeyRefused
	case http.StatusTooManyRequests:
		if a.field("error.code").Str == "insufficient_quota" {
			return SpendLimit
		}
		return Throttled
	case http.StatusRequestTimeout, http.StatusConflict:
		return Unavailable
	case http.StatusNotImplemented:
		return Rejected
	}
	if a.status >= http.StatusInternalServerError {
		return Unavailable
	}
	return Rejected
}

// words finds the message in the error shapes of Anthropic, OpenAI, Bedrock and local servers.
func (a *answer) words() string {
	for _, path := range []string{"error.message", "message", "Message", "error", "detail"} {
		if words := a.field(path).Str; words != "" {
			return words
		}
	}
	return string(a.body)
}

func (a *answer) retryAfter() time.Duration {
	var seconds float64
	after := a.header.Get("Retry-After")
	if milliseconds, err := strconv.ParseFloat(a.header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = milliseconds / 1000
	} else if date, err := http.ParseTime(after); err == nil {
		seconds = time.Until(date).Seconds()
	} else {
		seconds, _ = strconv.ParseFloat(after, 64)
	}
	if seconds > 0 {
		return time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
	}
	return 0
}
