package web_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"cogarena/games"
	"cogarena/web"
)

func TestOnlyItsOwnFilesAreServed(t *testing.T) {
	const missing = ""
	for path, mediaType := range map[string]string{
		"/client/player?slot=0&token=x":     "text/html",
		"/client/global":                    "text/html",
		"/client/replay":                    "text/html",
		"/client/theme.css":                 "text/css",
		"/client/games/tandem/board.js":     "text/javascript",
		"/client/games/tandem/page.go":      missing,
		"/client/games/chess/board.js":      missing,
		"/client/games/tandem/../tandem.go": missing,
		"/client/nothing.js":                missing,
		"/client/.hidden":                   missing,
		"/client/../web.go":                 missing,
		"/client/..%5Cweb.go":               missing,
		"/client/shell":                     missing,
		"/client/shell/":                    missing,
	} {
		got := httptest.NewRecorder()
		request := httptest.NewRequest(http.MethodGet, path, nil)
		web.Serve(got, request, games.All(), strings.TrimPrefix(request.URL.Path, "/client/"))
		if mediaType == missing && got.Code != http.StatusNotFound {
			t.Errorf("%s: status %d, want 404", path, got.Code)
		}
		served := got.Header().Get("Content-Type")
		if mediaType != missing && (got.Code != http.StatusOK || !strings.HasPrefix(served, mediaType)) {
			t.Errorf("%s: status %d as %q, want 200 as %s", path, got.Code, served, mediaType)
		}
	}
}
