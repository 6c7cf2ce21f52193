package route_test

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
	"cogarena/model/route"
)

var question = model.Request{
	System: "the <rules>", User: "the view ✅", MaxTokens: 900, Temperature: new(0.4), Seat: 3,
}

func connect(t *testing.T, via string, script modeltest.Script) (model.Client, *modeltest.Server) {
	t.Helper()
	server := modeltest.New(t, script)
	if via != "openai" {
		return route.Hosted(t.Context(), server.Getenv(via), "m", nil), server
	}
	return named(t, "openai/m", server.Getenv(via)), server
}

func named(t *testing.T, name string, getenv func(string) string) model.Client {
	t.Helper()
	client, err := route.Named(name, getenv)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func always(reply modeltest.Reply) modeltest.Script {
	return func(modeltest.Call) modeltest.Reply { return reply }
}

func onEachRoute(t *testing.T, test func(t *testing.T, via string)) {
	for _, via := range []string{"coworld", "bedrock", "anthropic", "openai"} {
		t.Run(via, func(t *testing.T) { test(t, via) })
	}
}

func onBothAPIs(t *testing.T, test func(t *testing.T, via string)) {
	for _, via := range []string{"anthropic", "openai"} {
		t.Run(via, func(t *testing.T) { test(t, via) })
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
	const (
		user     = "map[content:the view ✅ role:user]"
		messages = "max_tokens:900 messages:[" + user + "] "
		system   = "system:the <rules> temperature:0.4"
	)
	wants := map[string]string{
		"coworld": "/v1/messages|2023-06-01|||3|map[" + messages + "model:anthropic/claude-haiku-4.5 " + system + "]",
		"bedrock": "/model/us.anthropic.claude-haiku-4-5-20251001-v1:0/invoke|||Bearer KEY|-1|" +
			"map[anthropic_version:bedrock-2023-05-31 " + messages + system + "]",
		"anthropic": "/v1/messages|2023-06-01|KEY||-1|map[" + messages + "model:m " + system +
			" thinking:map[type:disabled]]",
		"openai": "/v1/chat/completions|||Bearer KEY|-1|map[chat_template_kwargs:map[enable_thinking:false] " +
			"max_tokens:900 messages:[map[content:the <rules> role:system] " + user + "] model:m " +
			"reasoning_effort:none stream:false temperature:0.4]",
	}
	onEachRoute(t, func(t *testing.T, via string) {
		header := http.Header{"X-Softmax-Llm-Call-Id": {"c-1"}}
		client, server := connect(t, via, always(modeltest.Reply{Text: "an order", Header: header}))
		response, err := client.Complete(t.Context(), question)
		response.Call = nil // it has a test of its own
		want := model.Response{
			Text: "an order", Stop: model.StopFinished, Usage: model.Usage{InputTokens: 6, OutputTokens: 2},
			Latency: response.Latency, CallID: "c-1",
		}
		if err != nil || response != want || response.Latency <= 0 {
			t.Fatalf("got %+v, %v", response, err)
		}
		call := server.Calls()[0]
		got := fmt.Sprintf("%s|%s|%s|%s|%d|%v", call.Path, call.Header.Get("Anthropic-Version"),
			call.Header.Get("X-Api-Key"), call.Header.Get("Authorization"), call.Slot, call.Body)
		if strings.ReplaceAll(got, modeltest.Key, "KEY") != wants[via] {
			t.Errorf("sent\n%s\nwant\n%s", got, wants[via])
		}
	})
}

func TestARedirectGetsNoKey(t *testing.T) {
	onEachRoute(t, func(t *testing.T, via string) {
		elsewhere := modeltest.New(t, modeltest.Saying("hello"))
		client, _ := connect(t, via, func(call modeltest.Call) modeltest.Reply {
			return modeltest.Reply{Status: 307, Header: http.Header{"Location": {elsewhere.URL + call.Path}}}
		})
		if got := failureOf(t, client, question); got.Kind != model.Rejected || len(elsewhere.Calls()) > 0 {
			t.Errorf("got %v, and %d calls went elsewhere", got, len(elsewhere.Calls()))
		}
	})
}

func TestADeadlineIsTheContextsOwnError(t *testing.T) {
	onEachRoute(t, func(t *testing.T, via string) {
		client, _ := connect(t, via, always(modeltest.Reply{Delay: modeltest.Forever}))
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if _, err := client.Complete(ctx, question); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestZeroTemperatureAndTheLargestLimitAreSent(t *testing.T) {
	onEachRoute(t, func(t *testing.T, via string) {
		client, server := connect(t, via, modeltest.Saying("ok"))
		request := model.Request{User: "u", MaxTokens: 128_000, Temperature: new(0.0)}
		if _, err := client.Complete(t.Context(), request); err != nil {
			t.Fatal(err)
		}
		if body := server.Calls()[0].Body; body["temperature"] != 0.0 || body["max_tokens"] != 128_000.0 {
			t.Errorf("sent %v", server.Calls()[0].Body)
		}
	})
}

func TestConnectionsAreWarmedAndKept(t *testing.T) {
	const callers = 300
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
	route.Warm(t.Context(), client)
	if connections.Load() != 1 {
		t.Fatalf("the warm-up made %d connections", connections.Load())
	}
	for range 3 {
		arrived.Add(callers)
		var calls sync.WaitGroup
		for range callers {
			calls.Go(func() {
				if _, err := client.Complete(t.Context(), question); err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
	}
	if made := connections.Load(); made > callers*3/2 {
		t.Errorf("three rounds of %d calls made %d connections", callers, made)
	}
}
