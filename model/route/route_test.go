package route_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cogarena/model"
	"cogarena/model/modeltest"
	"cogarena/model/route"
)

// lookup makes an environment of names and values.
func lookup(pairs ...string) func(string) string {
	return func(name string) string {
		if i := slices.Index(pairs, name); i >= 0 {
			return pairs[i+1]
		}
		return ""
	}
}

func TestTheFirstRouteWins(t *testing.T) {
	fetch := func(_ context.Context, uri string) ([]byte, error) {
		if uri != "file:///key" {
			return nil, os.ErrNotExist
		}
		return []byte("key\n"), nil
	}
	env := []string{
		"COWORLD_LLM_MODEL", "a/b", "COWORLD_LLM_ENDPOINT", "http://user:password@127.0.0.1:1/llm/?secret",
		"BEDROCK_MODEL", "id", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME", "http://127.0.0.1:2",
		"AWS_REGION", "us-r1", "AWS_DEFAULT_REGION", "us-r2", "AWS_BEARER_TOKEN_BEDROCK", "token",
		"ANTHROPIC_API_KEY", "key",
		"ANTHROPIC_API_KEY_URI", "file:///key", "ANTHROPIC_API_KEY_URI", "file:///missing",
	}
	const haiku = "bedrock/us.anthropic.claude-haiku-4-5-20251001-v1:0 "
	for dropped, want := range []string{
		"coworld/a/b http://127.0.0.1:1/llm",
		"coworld/anthropic/claude-haiku-4.5 http://127.0.0.1:1/llm",
		"bedrock/id http://127.0.0.1:2",
		haiku + "http://127.0.0.1:2",
		haiku + "https://bedrock-runtime.us-r1.amazonaws.com",
		haiku + "https://bedrock-runtime.us-r2.amazonaws.com",
		haiku + "https://bedrock-runtime.us-west-2.amazonaws.com",
		"anthropic/configured https://api.anthropic.com",
		"anthropic/configured https://api.anthropic.com",
		"", "",
	} {
		got := ""
		if client := route.Hosted(t.Context(), lookup(env[2*dropped:]...), "configured", fetch); client != nil {
			got = client.Identity().String() + " " + client.Identity().Endpoint
		}
		if got != want {
			t.Errorf("with %v: got %q, want %q", env[2*dropped:], got, want)
		}
	}
}

func TestNamedModels(t *testing.T) {
	for _, test := range []struct {
		name string
		env  []string
		want string
	}{
		{
			model.Default, []string{"ANTHROPIC_API_KEY", "k", "COWORLD_LLM_ENDPOINT", "http://127.0.0.1:1"},
			"claude-haiku-4-5 at https://api.anthropic.com",
		},
		{"openai/org/m", []string{"OPENAI_BASE_URL", "http://127.0.0.1:1/v1/"}, "org/m at http://127.0.0.1:1/v1"},
		{model.Default, []string{"ANTHROPIC_API_KEY", " \n"}, "set ANTHROPIC_API_KEY"},
		{"openai/m", nil, "set OPENAI_API_KEY"},
		{"openai/m", []string{"OPENAI_BASE_URL", "localhost:8080"}, "OPENAI_BASE_URL must be a URL"},
		{"antropic/m", nil, `did you mean "anthropic"`},
		{"haiku", nil, "needs a provider"},
	} {
		var got string
		if client, err := route.Named(test.name, lookup(test.env...)); err != nil {
			got = err.Error()
		} else {
			got = client.Identity().Model + " at " + client.Identity().Endpoint
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s with %v: got %q, want %q", test.name, test.env, got, test.want)
		}
	}
}

func TestBedrocksDefaultProfileIsServedFromTheRegion(t *testing.T) {
	for _, test := range []struct{ region, endpoint, profile string }{
		{"us-east-1", "", "us."},
		{"us-gov-west-1", "", "us-gov."},
		{"eu-central-1", "", "eu."},
		{"ap-northeast-1", "", "global."},
		{"sa-east-1", "http://127.0.0.1:1", "global."},
		{"", "https://bedrock-runtime.eu-west-1.amazonaws.com", "eu."},
	} {
		env := lookup("AWS_BEARER_TOKEN_BEDROCK", "token", "AWS_REGION", test.region,
			"AWS_ENDPOINT_URL_BEDROCK_RUNTIME", test.endpoint)
		if got := route.Hosted(t.Context(), env, "", nil).Identity().Model; !strings.HasPrefix(got, test.profile) {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestBaseURLsAsPeopleWriteThem(t *testing.T) {
	var called atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		called.Store(r.RequestURI)
		http.Error(w, "Cannot POST "+r.RequestURI, http.StatusNotFound)
	}))
	defer server.Close()
	for _, test := range []struct{ via, base, want string }{
		{"anthropic", "", "/v1/messages"},
		{"anthropic", "/", "/v1/messages"},
		{"anthropic", "/v1", "/v1/messages"},
		{"anthropic", "/api/v1/", "/api/v1/messages"},
		{"anthropic", "/v1/messages", "/v1/messages"},
		{"anthropic", "/a%2Fb/v1?key=a-long-secret", "/a%2Fb/v1/messages?key=a-long-secret"},
		{"openai", "/v1//", "/v1/chat/completions"},
		{"openai", "/v1/chat/completions", "/v1/chat/completions"},
		{"openai", "/d/?api-version=2025-01-01", "/d/chat/completions?api-version=2025-01-01"},
		{"openai", "/v1?key=a-long-secret#part", "/v1/chat/completions?key=a-long-secret"},
	} {
		prefix := strings.ToUpper(test.via)
		base := strings.Replace(server.URL, "//", "//me:another-secret@", 1) + test.base
		client := named(t, test.via+"/m", lookup(prefix+"_API_KEY", "k", prefix+"_BASE_URL", base))
		failure := failureOf(t, client, question)
		path, _, _ := strings.Cut(test.want, "?")
		if called.Load() != test.want || !strings.Contains(failure.Error(), server.URL+path) {
			t.Errorf("%+v: called %s, and said %v", test, called.Load(), failure)
		}
		if strings.Contains(failure.Error(), "secret") || strings.Contains(failure.Public, server.URL) {
			t.Errorf("%+v: %#v shows too much", test, failure)
		}
	}
}

func TestABedrockARNStaysOnePathSegment(t *testing.T) {
	const arn = "arn:aws:bedrock:us-west-2:1:inference-profile/haiku"
	server := modeltest.New(t, modeltest.Saying("ok"))
	env := lookup("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", server.URL+"/", "BEDROCK_MODEL", arn)
	client := route.Hosted(t.Context(), env, "", nil)
	if _, err := client.Complete(t.Context(), question); err != nil {
		t.Fatal(err)
	}
	if call := server.Calls()[0]; call.Model != arn || call.Header["Authorization"] != nil {
		t.Errorf("sent %+v", call)
	}
}

func TestAFailureBindsItsSeatAlone(t *testing.T) {
	changed, neighbour := question, question
	changed.User, neighbour.Seat = "another view", 4
	for category, test := range map[string]struct {
		kind          model.Kind
		changeIsTaken bool
	}{
		"spend_limit":        {kind: model.SpendLimit},
		"request_rate_limit": {kind: model.Throttled},
		"invalid_request":    {kind: model.Rejected, changeIsTaken: true},
	} {
		client, server := connect(t, "coworld", func(call modeltest.Call) modeltest.Reply {
			if call.Number == 0 {
				return modeltest.Refusal(429, category, time.Hour)
			}
			return modeltest.Reply{Text: "ok"}
		})
		for range 2 {
			got := failureOf(t, client, question)
			if got.Kind != test.kind || len(server.Calls()) != 1 || got.RetryAfter < 59*time.Minute {
				t.Errorf("%s: got %#v after %d calls", category, got, len(server.Calls()))
			}
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		if _, err := client.Complete(ctx, changed); (err == nil) != test.changeIsTaken {
			t.Errorf("%s: a changed request gives %v", category, err)
		}
		if _, err := client.Complete(ctx, neighbour); err != nil {
			t.Errorf("%s: another seat gets %v", category, err)
		}
		cancel()
	}
}
