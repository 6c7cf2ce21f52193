// Package modeltest is a model server on loopback, for tests. It speaks the
// Anthropic, Bedrock and OpenAI paths, and answers as a script tells it to. It
// counts tokens, and caches prompts as the providers document.
package modeltest

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"cogarena/model"
)

// Key is the credential in every Env that has one.
const Key = "modeltest-secret-key"

// Forever is a Delay that lasts until the caller gives up.
const Forever = 24 * time.Hour

// Call is one request for a reply.
type Call struct {
	Number       int // from 0, in order of arrival
	Path         string
	Header       http.Header
	Body         map[string]any
	Model        string
	System, User string
	// Marked is System and User up to the mark for the cache, or empty if there is none.
	Marked string
	Slot   int // from the platform's header, or -1
}

// Reply is what the server does about a call, after Delay: reset the connection,
// or else send Body, or else refuse with Status, or else reply with Text.
type Reply struct {
	Text   string // the reply, or a refusal's message
	Stop   model.Stop
	Delay  time.Duration
	Status int
	Header http.Header
	Body   string
	Reset  bool
	// Tier is the service tier that an OpenAI reply names. Empty is the one asked for.
	Tier string
}

// Script decides each reply. Calls may come together.
type Script func(Call) Reply

// Saying always gives the same text.
func Saying(text string) Script { return func(Call) Reply { return Reply{Text: text} } }

// Refusal is an error as the platform's sidecar gives it, such as 429 "spend_limit".
func Refusal(status int, category string, retryAfter time.Duration) Reply {
	header := http.Header{"X-Softmax-Llm-Error-Category": {category}}
	if retryAfter > 0 {
		header.Set("Retry-After-Ms", strconv.FormatInt(retryAfter.Milliseconds(), 10))
	}
	return Reply{Status: status, Header: header, Text: "refused by the script"}
}

// Server runs until its test ends.
type Server struct {
	URL string

	script  Script
	closing <-chan struct{}
	mu      sync.Mutex
	calls   []Call
	cache   promptCache
}

// New starts a server.
func New(t testing.TB, script Script) *Server {
	s := &Server{script: script, closing: t.Context().Done()}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/messages", s.handler(message))
	mux.HandleFunc("POST /model/{model}/invoke", s.handler(message))
	mux.HandleFunc("POST /v1/chat/completions", s.handler(completion))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Env returns the variables that lead a client here by a route: "anthropic",
// "openai", "bedrock" or "coworld". The last two are paced to the platform's
// rate, about two seconds a call for each seat.
func (s *Server) Env(route string) map[string]string {
	return map[string]map[string]string{
		"anthropic": {"ANTHROPIC_BASE_URL": s.URL, "ANTHROPIC_API_KEY": Key},
		"openai":    {"OPENAI_BASE_URL": s.URL + "/v1", "OPENAI_API_KEY": Key},
		"bedrock":   {"AWS_ENDPOINT_URL_BEDROCK_RUNTIME": s.URL, "AWS_BEARER_TOKEN_BEDROCK": Key},
		"coworld":   {"COWORLD_LLM_ENDPOINT": s.URL},
	}[route]
}

// Getenv looks variables up in Env(route).
func (s *Server) Getenv(route string) func(string) string {
	env := s.Env(route)
	return func(name string) string { return env[name] }
}

// Calls lists the calls so far.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

func (s *Server) handler(shape func(Call, Reply, cacheUse) object) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		call, err := readCall(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		s.mu.Lock()
		call.Number = len(s.calls)
		s.calls = append(s.calls, call)
		s.mu.Unlock()

		use := s.cache.lookUp(call)
		reply := s.script(call)
		select {
		case <-time.After(reply.Delay):
		case <-r.Context().Done():
			reply.Reset = true
		case <-s.closing:
			reply.Reset = true
		}
		if reply.Reset {
			reset(w)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		maps.Copy(w.Header(), reply.Header)
		w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
		switch {
		case reply.Body != "":
			_, _ = io.WriteString(w, reply.Body)
		case reply.Status >= http.StatusMultipleChoices:
			_ = json.NewEncoder(w).Encode(object{"type": "error", "error": object{"message": reply.Text}})
		default:
			s.cache.keep(use)
			_ = json.NewEncoder(w).Encode(shape(call, reply, use))
		}
	}
}

func reset(w http.ResponseWriter) {
	if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_ = conn.(*net.TCPConn).SetLinger(0)
		conn.Close()
	}
}
