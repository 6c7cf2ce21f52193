// Package viewer serves the browser viewer: its page, and the frames that the page draws.
package viewer

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"cogarena/episode"
	"cogarena/game/frames"
	"cogarena/game/protocol"
	"cogarena/web"
)

// Source gives the page an episode. Its functions decide what the sender of a request may see.
type Source struct {
	// Games are those whose page files are served.
	Games protocol.Games
	// Playback gives what a spectator may watch.
	Playback func(*http.Request) (*frames.Playback, error)
	// Seat gives a player's seat, and all that has been played. Without it there are no players' pages.
	Seat func(*http.Request) (int, *frames.Playback, error)
	// Decisions gives the private decision log, if it is set.
	Decisions func(*http.Request) ([]episode.Entry, error)
}

// Refusal is an error with its own HTTP status.
type Refusal struct {
	Status int
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }

// Mount serves the page, its files and its documents under a path that ends in a slash.
func (s Source) Mount(mux *http.ServeMux, path string) {
	mux.HandleFunc("GET "+path+"{file...}", func(w http.ResponseWriter, r *http.Request) {
		web.Serve(w, r, s.Games, r.PathValue("file"))
	})
	// Proxies are set up for these addresses, so they must not change. web/static/served.js asks for them.
	for name, serve := range map[string]document{
		"overview":  s.about(func(p *frames.Playback) any { return p.Overview() }),
		"review":    s.about(func(p *frames.Playback) any { return p.Verification() }),
		"frames":    s.frames,
		"glimpse":   s.playerPage,
		"decisions": s.decisions,
	} {
		mux.Handle("GET "+path+"film/"+name, serve)
	}
}

func (s Source) about(read func(*frames.Playback) any) document {
	return func(r *http.Request) (any, error) {
		playback, err := s.Playback(r)
		if err != nil {
			return nil, err
		}
		return read(playback), nil
	}
}

func (s Source) frames(r *http.Request) (any, error) {
	var wanted frames.Range
	err := errors.Join(
		number(r, "from", &wanted.From), number(r, "stride", &wanted.Stride),
		number(r, "count", &wanted.Count), number(r, "eye", &wanted.Observer),
	)
	if err != nil {
		return nil, err
	}
	playback, err := s.Playback(r)
	if err != nil {
		return nil, err
	}
	return playback.Frames(wanted)
}

func (s Source) playerPage(r *http.Request) (any, error) {
	if s.Seat == nil {
		return nil, &Refusal{http.StatusNotFound, "this is a recording, so it has no seat to take"}
	}
	seat, playback, err := s.Seat(r)
	if err != nil {
		return nil, err
	}
	return playback.PlayerPage(seat), nil
}

func (s Source) decisions(r *http.Request) (any, error) {
	var seat int
	own := []episode.Entry{}
	if err := number(r, "seat", &seat); err != nil || s.Decisions == nil {
		return own, err
	}
	log, err := s.Decisions(r)
	for _, entry := range log {
		if entry.Seat == seat {
			own = append(own, entry)
		}
	}
	return own, err
}

func number(r *http.Request, name string, into *int) error {
	value, err := strconv.Atoi(r.URL.Query().Get(name))
	if err != nil {
		return fmt.Errorf("%s must be a whole number", name)
	}
	*into = value
	return nil
}

// document answers with JSON, or with an error as plain text that the page shows.
type document func(*http.Request) (any, error)

func (d document) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	value, err := d(r)
	if err != nil {
		status := http.StatusBadRequest
		if refusal, ok := errors.AsType[*Refusal](err); ok {
			status = refusal.Status
		}
		http.Error(w, err.Error(), status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_ = json.NewEncoder(w).Encode(value) // It fails only when the page has gone.
}
