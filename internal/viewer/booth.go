// Package viewer serves the browser viewer: its page, and the frames that the page draws.
package viewer

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"cogarena/episode"
	"cogarena/game/film"
	"cogarena/web"
)

// Booth shows one episode. Its functions decide what the sender of a request may see.
type Booth struct {
	// Film gives a spectator's film.
	Film func(*http.Request) (*film.Film, error)
	// Seat gives a player's seat, and the film of all that has been played. Without it there are no players' pages.
	Seat func(*http.Request) (int, *film.Film, error)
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
func (b Booth) Mount(mux *http.ServeMux, path string) {
	mux.HandleFunc("GET "+path+"{file...}", func(w http.ResponseWriter, r *http.Request) { web.Serve(w, r, r.PathValue("file")) })
	mux.Handle("GET "+path+"film/overview", b.about(func(f *film.Film) any { return f.Overview() }))
	mux.Handle("GET "+path+"film/review", b.about(func(f *film.Film) any { return f.Review() }))
	mux.Handle("GET "+path+"film/frames", document(b.frames))
	mux.Handle("GET "+path+"film/glimpse", document(b.glimpse))
	mux.Handle("GET "+path+"film/decisions", document(b.decisions))
}

func (b Booth) about(read func(*film.Film) any) document {
	return func(r *http.Request) (any, error) {
		f, err := b.Film(r)
		if err != nil {
			return nil, err
		}
		return read(f), nil
	}
}

func (b Booth) frames(r *http.Request) (any, error) {
	var shot film.Shot
	err := errors.Join(number(r, "from", &shot.From), number(r, "stride", &shot.Stride), number(r, "count", &shot.Count), number(r, "eye", &shot.Eye))
	if err != nil {
		return nil, err
	}
	f, err := b.Film(r)
	if err != nil {
		return nil, err
	}
	return f.Frames(shot)
}

func (b Booth) glimpse(r *http.Request) (any, error) {
	if b.Seat == nil {
		return nil, &Refusal{http.StatusNotFound, "this is a recording, so it has no seat to take"}
	}
	seat, f, err := b.Seat(r)
	if err != nil {
		return nil, err
	}
	return f.Glimpse(seat), nil
}

func (b Booth) decisions(r *http.Request) (any, error) {
	var seat int
	if err := number(r, "seat", &seat); err != nil || b.Decisions == nil {
		return []episode.Entry{}, err
	}
	log, err := b.Decisions(r)
	return slices.DeleteFunc(append([]episode.Entry{}, log...), func(entry episode.Entry) bool { return entry.Seat != seat }), err
}

func number(r *http.Request, name string, into *int) (err error) {
	if *into, err = strconv.Atoi(r.URL.Query().Get(name)); err != nil {
		return fmt.Errorf("%s must be a whole number", name)
	}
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
