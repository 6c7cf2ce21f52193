package viewer

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"cogarena/episode"
	"cogarena/game/frames"
	"cogarena/game/protocol"
)

// LibraryPath is where a Library is mounted.
const LibraryPath = "/watch/"

// cacheSize is how many episodes a library keeps parsed.
const cacheSize = 16

// Episode is a stored episode.
type Episode struct {
	// Replay may be packed.
	Replay []byte
	// Decisions is the decision log as JSON lines, or empty.
	Decisions []byte
}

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
	l := &library{games: games, open: open, cache: map[string]*opened{}}
	source := Source{
		Games: games,
		Playback: func(r *http.Request) (*frames.Playback, error) {
			e, err := l.find(r)
			if err != nil {
				return nil, err
			}
			return e.playback, nil
		},
		Decisions: func(r *http.Request) ([]episode.Entry, error) {
			e, err := l.find(r)
			if err != nil {
				return nil, err
			}
			return e.log()
		},
	}
	mux := http.NewServeMux()
	source.Mount(mux, LibraryPath+"{id}/")
	return mux
}

type library struct {
	games protocol.Games
	open  func(ctx context.Context, id string) (Episode, error)
	mu    sync.Mutex
	cache map[string]*opened
}

type opened struct {
	playback *frames.Playback
	log      func() ([]episode.Entry, error)
}

// find opens an episode afresh for each page that loads, since a file may have been played over.
func (l *library) find(r *http.Request) (*opened, error) {
	id := r.PathValue("id")
	l.mu.Lock()
	e := l.cache[id]
	l.mu.Unlock()
	if e != nil && !strings.HasSuffix(r.URL.Path, "/overview") {
		return e, nil
	}
	stored, err := l.open(r.Context(), id)
	if err != nil {
		return nil, &Refusal{http.StatusNotFound, err.Error()}
	}
	playback, err := frames.Open(l.games, stored.Replay)
	if err != nil {
		return nil, &Refusal{http.StatusUnprocessableEntity, err.Error()}
	}
	e = &opened{playback, sync.OnceValues(func() ([]episode.Entry, error) {
		return episode.DecodeLog(bytes.NewReader(stored.Decisions))
	})}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.cache) == cacheSize {
		clear(l.cache)
	}
	l.cache[id] = e
	return e, nil
}
