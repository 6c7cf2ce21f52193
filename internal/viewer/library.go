package viewer

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"cogarena/game/protocol"
)

// LibraryPath is where a Library is mounted.
const LibraryPath = "/watch/"

// cacheSize is how many episodes a library keeps parsed.
const cacheSize = 16

// Link is the address, within a server, of an episode in its Library. A negative tick or seat is left out.
func Link(id string, tick, seat int) string {
	moment := url.Values{}
	if tick >= 0 {
		moment.Set("t", strconv.Itoa(tick))
	}
	if seat >= 0 {
		moment.Set("seat", strconv.Itoa(seat))
	}
	return strings.TrimSuffix(LibraryPath+url.PathEscape(id)+"/#"+moment.Encode(), "#")
}

// Library serves the viewer for any episode that open can find by its id. It is
// for a loopback server, since it shows decision logs. An error from open is shown on the page.
func Library(games protocol.Games, open func(ctx context.Context, id string) (Episode, error)) http.Handler {
	l := &library{games: games, open: open, cache: map[edition]*Shown{}}
	mux := http.NewServeMux()
	Source{Games: games, Episode: l.find}.Mount(mux, LibraryPath+"{id}/")
	return mux
}

type library struct {
	games protocol.Games
	open  func(ctx context.Context, id string) (Episode, error)
	mu    sync.Mutex
	cache map[edition]*Shown
}

// edition is one of the episodes that an id has named, since a file may be played over.
type edition struct{ id, edition string }

// find opens an episode afresh for a page that is loading, which names no edition. An open page keeps to its own.
func (l *library) find(r *http.Request) (*Shown, error) {
	id := r.PathValue("id")
	l.mu.Lock()
	shown := l.cache[edition{id, editionOf(r)}]
	l.mu.Unlock()
	if shown != nil {
		return shown, nil
	}
	stored, err := l.open(r.Context(), id)
	if err != nil {
		return nil, &Refusal{http.StatusNotFound, err.Error()}
	}
	shown, err = Open(l.games, stored)
	if err != nil {
		return nil, &Refusal{http.StatusUnprocessableEntity, err.Error()}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.cache) == cacheSize {
		clear(l.cache)
	}
	l.cache[edition{id, shown.Edition}] = shown
	return shown, nil
}
