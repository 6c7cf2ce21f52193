package listen

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestGuardWantsItsTokenFromItsOwnPages(t *testing.T) {
	guard := NewGuard()
	bearer := func(g *Guard) string { return "Bearer " + strings.TrimPrefix(g.UnlockLink("/"), "/unlock#token=") }
	for name, test := range map[string]struct {
		change  func(*http.Request)
		allowed bool
	}{
		"its own page":     {func(*http.Request) {}, true},
		"a program":        {func(r *http.Request) { r.Header.Del("Origin") }, true},
		"no token":         {func(r *http.Request) { r.Header.Del("Authorization") }, false},
		"an empty token":   {func(r *http.Request) { r.Header.Set("Authorization", "Bearer ") }, false},
		"another's token":  {func(r *http.Request) { r.Header.Set("Authorization", bearer(NewGuard())) }, false},
		"half of it":       {func(r *http.Request) { r.Header.Set("Authorization", bearer(guard)[:20]) }, false},
		"another port":     {func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:9") }, false},
		"a rebound name":   {func(r *http.Request) { r.Host = "rebound.example:8"; r.Header.Del("Origin") }, false},
		"another computer": {func(r *http.Request) { r.RemoteAddr = "192.0.2.1:5" }, false},
	} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://127.0.0.1:8/", nil)
		request.RemoteAddr = "127.0.0.1:5"
		request.Header.Set("Origin", "http://127.0.0.1:8")
		request.Header.Set("Authorization", bearer(guard))
		test.change(request)
		reached, response := false, httptest.NewRecorder()
		guard.Require(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached = true })).
			ServeHTTP(response, request)
		if reached != test.allowed || (response.Code == http.StatusUnauthorized) == test.allowed {
			t.Errorf("%s: reached %v, with status %d", name, reached, response.Code)
		}
	}
}
