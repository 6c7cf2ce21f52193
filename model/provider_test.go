package model_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cogarena/model"
	"cogarena/model/modeltest"
)

var (
	temperature = 0.4
	question    = model.Request{System: "the <rules>", User: "the view ✅", MaxTokens: 900, Temperature: &temperature, Seat: 3}
)

func connect(t *testing.T, route string, script modeltest.Script) (model.Client, *modeltest.Server) {
	t.Helper()
	server := modeltest.New(t, script)
	if route != "openai" {
		return model.Hosted(t.Context(), server.Getenv(route), "m", nil), server
	}
	return named(t, "openai/m", server.Getenv(route)), server
}

func named(t *testing.T, name string, getenv func(string) string) model.Client {
	t.Helper()
	client, err := model.Named(name, getenv)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func always(reply modeltest.Reply) modeltest.Script {
	return func(modeltest.Call) modeltest.Reply { return reply }
}

func onEachRoute(t *testing.T, test func(t *testing.T, route string)) {
	for _, route := range []string{"coworld", "bedrock", "anthropic", "openai"} {
		t.Run(route, func(t *testing.T) { test(t, route) })
	}
}

func failureOf(t *testing.T, client model.Client, request model.Request) *model.Error {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	response, err := client.Complete(ctx, request)
	failure, ok := errors.AsType[*model.Error](err)
	if !ok {
		t.Fatalf("got %+v, %v; want an *Error", response, err)
	}
	return failure
}

func TestRequestsOnTheWire(t *testing.T) {
	t.Setenv("ANTHROPIC_AUTH_TOKEN", "from-the-process")
	t.Setenv("ANTHROPIC_CUSTOM_HEADERS", "Authorization: from-the-process")
	const user = "map[content:the view ✅ role:user]"
	wants := map[string]string{
		"coworld":   "/v1/messages|2023-06-01|||3|map[max_tokens:900 messages:[" + user + "] model:anthropic/claude-haiku-4.5 system:the <rules> temperature:0.4]",
		"bedrock":   "/model/us.anthropic.claude-haiku-4-5-20251001-v1:0/invoke|||Bearer KEY|-1|map[anthropic_version:bedrock-2023-05-31 max_tokens:900 messages:[" + user + "] system:the <rules> temperature:0.4]",
		"anthropic": "/v1/messages|2023-06-01|KEY||-1|map[max_tokens:900 messages:[" + user + "] model:m system:the <rules> temperature:0.4]",
		"openai":    "/v1/chat/completions|||Bearer KEY|-1|map[max_tokens:900 messages:[map[content:the <rules> role:system] " + user + "] model:m stream:false temperature:0.4]",
	}
	onEachRoute(t, func(t *testing.T, route string) {
		client, server := connect(t, route, always(modeltest.Reply{Text: "an order", Header: http.Header{"X-Softmax-Llm-Call-Id": {"c-1"}}}))
		response, err := client.Complete(t.Context(), question)
		want := model.Response{Text: "an order", Stop: model.StopFinished, Usage: model.Usage{InputTokens: 6, OutputTokens: 2}, Latency: response.Latency, CallID: "c-1"}
		if err != nil || response != want || response.Latency <= 0 {
			t.Fatalf("got %+v, %v", response, err)
		}
		call := server.Calls()[0]
		got := fmt.Sprintf("%s|%s|%s|%s|%d|%v", call.Path, call.Header.Get("Anthropic-Version"), call.Header.Get("X-Api-Key"), call.Header.Get("Authorization"), call.Slot, call.Body)
		if got = strings.ReplaceAll(got, modeltest.Key, "KEY"); got != wants[route] {
			t.Errorf("sent\n%s\nwant\n%s", got, wants[route])
		}
	})
}

func TestReplyShapes(t *testing.T) {
	for _, test := range []struct {
		route, body, text string
		stop              model.Stop
	}{
		{"anthropic", `{"content":[],"stop_reason":"max_tokens"}`, "", model.StopTokenLimit},
		{"anthropic", `{"content":null,"stop_reason":"max_tokens"}`, "", model.StopTokenLimit},
		{"anthropic", `{"content":[],"stop_reason":"refusal"}`, "", model.StopRefusal},
		{"anthropic", `{"content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"a"},{"type":"text","text":"b"}]}`, "ab", model.StopFinished},
		{"anthropic", "{\"content\":[{\"type\":\"text\",\"text\":\"a\\udc00\xff\"}]}", "a\uFFFD\uFFFD", model.StopFinished},
		{"openai", `{"choices":[{"message":{"content":null,"reasoning_content":"hm"},"finish_reason":"length"}]}`, "", model.StopTokenLimit},
		{"openai", `{"choices":[{"message":{"content":""},"finish_reason":"length"}],"error":null}`, "", model.StopTokenLimit},
		{"openai", `{"choices":[{"message":{"refusal":"no"},"finish_reason":"stop"}]}`, "no", model.StopRefusal},
		{"openai", `{"choices":[{"message":{"content":[{"type":"text","text":"a"},{"type":"text","text":"b"}]}}]}`, "ab", model.StopFinished},
	} {
		client, _ := connect(t, test.route, always(modeltest.Reply{Body: test.body, Header: http.Header{"Content-Type": {"text/plain"}}}))
		if got, err := client.Complete(t.Context(), question); err != nil || got.Text != test.text || got.Stop != test.stop {
			t.Errorf("%s gives %+v, %v", test.body, got, err)
		}
	}
}

func TestFailures(t *testing.T) {
	type reply = modeltest.Reply
	for _, test := range []struct {
		reply reply
		kind  model.Kind
		says  string
		after time.Duration
	}{
		{reply: reply{Status: 401, Text: "bad key " + modeltest.Key}, kind: model.KeyRefused, says: "401: bad key "},
		{reply: reply{Status: 403, Body: `{"Message":"Model access is denied"}`}, kind: model.KeyRefused, says: "403: Model access is denied"},
		{reply: reply{Status: 404, Text: "no such model"}, kind: model.Rejected, says: "no such model"},
		{reply: reply{Status: 400, Text: "max_tokens: 900 > 512"}, kind: model.Rejected, says: "max_tokens: 900 > 512"},
		{reply: reply{Status: 429, Header: http.Header{"Retry-After": {"7"}}}, kind: model.Throttled, after: 7 * time.Second},
		{reply: reply{Status: 429, Header: http.Header{"Retry-After": {"NaN"}}}, kind: model.Throttled},
		{reply: reply{Status: 503, Header: http.Header{"Retry-After": {"1e30"}}}, after: 24 * time.Hour},
		{reply: reply{Status: 429, Body: `{"error":{"code":"insufficient_quota"}}`}, kind: model.SpendLimit},
		{reply: reply{Status: 529, Body: "<html>\n  busy"}, says: "529: <html> busy"},
		{reply: modeltest.Refusal(429, "spend_limit", 0), kind: model.SpendLimit, says: "429, spend_limit"},
		{reply: modeltest.Refusal(429, "request_rate_limit", 1500*time.Millisecond), kind: model.Throttled, after: 1500 * time.Millisecond},
		{reply: modeltest.Refusal(403, "model_denied", 0), kind: model.Rejected},
		{reply: modeltest.Refusal(401, "provider_auth", 0), kind: model.Rejected},
		{reply: reply{Status: 400, Body: `{"softmax_error":{"category":"platform_error","retryable":true,"call_id":"c-9"}}`}, says: "400, platform_error, call c-9"},
		{reply: reply{Body: `{"error":{"code":429,"message":"upstream"}}`}, kind: model.Throttled, says: "upstream"},
		{reply: reply{Body: "<html>"}, says: "not a reply"},
		{reply: reply{Body: "{}"}, says: "not a reply"},
		{reply: reply{Body: "null"}, says: "not a reply"},
		{reply: reply{Body: "[1]"}, says: "not a reply"},
		{reply: reply{Body: strings.Repeat(" ", 4<<20+1)}, says: "over 4 MiB"},
		{reply: reply{Body: "{", Header: http.Header{"Content-Length": {"99"}}}, says: "broke off"},
		{reply: reply{Reset: true}, says: "could not be reached"},
	} {
		for _, route := range []string{"anthropic", "openai"} {
			client, server := connect(t, route, always(test.reply))
			got := failureOf(t, client, question)
			if got.Kind != test.kind || !strings.Contains(got.Error(), test.says) || got.RetryAfter != test.after {
				t.Errorf("%s, %.80v: got %#v", route, test.reply, got)
			}
			if strings.Contains(got.Error(), modeltest.Key) || got.Words != "" && strings.Contains(got.Public, got.Words) {
				t.Errorf("%s: %#v shows too much", route, got)
			}
			if calls := len(server.Calls()); calls != 1 {
				t.Errorf("%s, %.80v: sent %d times", route, test.reply, calls)
			}
		}
	}
}

func TestARedirectGetsNoKey(t *testing.T) {
	onEachRoute(t, func(t *testing.T, route string) {
		elsewhere := modeltest.New(t, modeltest.Saying("hello"))
		client, _ := connect(t, route, func(call modeltest.Call) modeltest.Reply {
			return modeltest.Reply{Status: 307, Header: http.Header{"Location": {elsewhere.URL + call.Path}}}
		})
		if got := failureOf(t, client, question); got.Kind != model.Rejected || len(elsewhere.Calls()) > 0 {
			t.Errorf("got %v, and %d calls went elsewhere", got, len(elsewhere.Calls()))
		}
	})
}

func TestADeadlineIsTheContextsOwnError(t *testing.T) {
	onEachRoute(t, func(t *testing.T, route string) {
		client, _ := connect(t, route, always(modeltest.Reply{Delay: modeltest.Forever}))
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if _, err := client.Complete(ctx, question); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestRefusedParametersAreLearnt(t *testing.T) {
	for name, wantCalls := range map[string]int{"openai/reasoner": 4, "openai/gpt-5": 2, "anthropic/opus": 3} {
		route, _, _ := strings.Cut(name, "/")
		server := modeltest.New(t, func(call modeltest.Call) modeltest.Reply {
			switch {
			case route == "openai" && call.Body["max_completion_tokens"] != 900.0:
				return modeltest.Reply{Status: 400, Text: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."}
			case call.Body["temperature"] != nil:
				return modeltest.Reply{Status: 400, Text: "`temperature` is deprecated for this model."}
			}
			return modeltest.Reply{Text: "ok"}
		})
		client := named(t, name, server.Getenv(route))
		for range 2 {
			if got, err := client.Complete(t.Context(), question); got.Text != "ok" {
				t.Errorf("%s: got %+v, %v", name, got, err)
			}
		}
		if calls := len(server.Calls()); calls != wantCalls {
			t.Errorf("%s: %d calls, want %d", name, calls, wantCalls)
		}
	}
}

func TestZeroTemperatureIsSent(t *testing.T) {
	onEachRoute(t, func(t *testing.T, route string) {
		client, server := connect(t, route, modeltest.Saying("ok"))
		if _, err := client.Complete(t.Context(), model.Request{User: "u", MaxTokens: 100_000, Temperature: new(0.0)}); err != nil {
			t.Fatal(err)
		}
		if sent, ok := server.Calls()[0].Body["temperature"].(float64); !ok || sent > 1e-9 {
			t.Errorf("sent %v", server.Calls()[0].Body)
		}
	})
}

func TestConnectionsAreWarmedAndKept(t *testing.T) {
	const crowd = 300
	var connections atomic.Int32
	var arrived sync.WaitGroup
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			if r.Header.Get("X-Api-Key") != "" {
				t.Error("the warm-up carries the key")
			}
			http.NotFound(w, r)
			return
		}
		arrived.Done()
		arrived.Wait()
		fmt.Fprint(w, `{"stop_reason":"end_turn"}`)
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	client := named(t, model.Default, lookup("ANTHROPIC_API_KEY", "k", "ANTHROPIC_BASE_URL", server.URL))
	model.Warm(t.Context(), client)
	if connections.Load() != 1 {
		t.Fatalf("the warm-up made %d connections", connections.Load())
	}
	for range 3 {
		arrived.Add(crowd)
		var calls sync.WaitGroup
		for range crowd {
			calls.Go(func() {
				if _, err := client.Complete(t.Context(), question); err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
	}
	if made := connections.Load(); made > crowd*3/2 {
		t.Errorf("three rounds of %d calls made %d connections", crowd, made)
	}
}
