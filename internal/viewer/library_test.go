package viewer_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"cogarena/game/gametest"
	"cogarena/games"
	"cogarena/internal/viewer"
)

func TestLink(t *testing.T) {
	for want, got := range map[string]string{
		"/watch/a%2Fb/":           viewer.Link("a/b", -1, -1),
		"/watch/a/#t=0":           viewer.Link("a", 0, -1),
		"/watch/a/#seat=0&t=1200": viewer.Link("a", 1200, 0),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLibrary(t *testing.T) {
	var replay []byte
	library := viewer.Library(games.All(), func(_ context.Context, id string) (viewer.Episode, error) {
		if id != "run/1" {
			return viewer.Episode{}, errors.New("no such episode")
		}
		return viewer.Episode{Replay: replay}, nil
	})
	check := func(path string, status int, want string) {
		t.Helper()
		got := httptest.NewRecorder()
		library.ServeHTTP(got, httptest.NewRequest(http.MethodGet, path, nil))
		if got.Code != status || !strings.Contains(got.Body.String(), want) {
			t.Errorf("%s: status %d and %.100q, want %d and %q", path, got.Code, got.Body, status, want)
		}
	}
	page := viewer.Link("run/1", -1, -1)
	// A page that loads again gets the episode as it now is.
	for _, p := range games.All() {
		info := p.Game().Info()
		replay = gametest.Play(t, p, gametest.Config(t, p.Game(), "certification", 1), info.Fallback).Replay()
		check(page+"film/overview", http.StatusOK, `"game":"`+info.Name+`"`)
	}
	check(page, http.StatusOK, "<canvas")
	check(page+"film/decisions?seat=0", http.StatusOK, "[]")
	check(page+"film/frames?from=7&stride=1&count=1&eye=-1", http.StatusOK, `"tick":7`)
	check(page+"film/frames?from=x&stride=1&count=1&eye=-1", http.StatusBadRequest, "from must be a whole")
	check(page+"film/frames?from=0&stride=1&count=999&eye=-1", http.StatusBadRequest, "the limit is 1 to 64")
	check(page+"film/glimpse", http.StatusNotFound, "no seat to take")
	check(viewer.Link("other", -1, -1)+"film/overview", http.StatusNotFound, "no such episode")
}
