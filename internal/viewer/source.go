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
	// Episode gives what a spectator may see.
	Episode func(*http.Request) (*Shown, error)
	// Seat gives a player's seat, and all that has been played. Without it there are no players' pages.
	Seat func(*http.Request) (int, *frames.Playback, error)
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
	for name, serve := range map[string]Document{
		"overview":  s.about(func(shown *Shown, _ *http.Request) (any, error) { return shown.overview(), nil }),
		"review":    s.about(func(shown *Shown, _ *http.Request) (any, error) { return shown.verification(), nil }),
		"frames":    s.about(someFrames),
		"decisions": s.about(seatsDecisions),
		"analysis":  s.about(sidesReview),
		"glimpse":   s.playerPage,
	} {
		mux.Handle("GET "+path+"film/"+name, serve)
	}
	mux.HandleFunc("POST "+path+"ask/{action}", s.askAgain)
}

func (s Source) askAgain(w http.ResponseWriter, r *http.Request) {
	shown, err := s.loaded(r)
	if err == nil && shown.ask == nil {
		err = &Refusal{http.StatusNotFound, "only the view command can ask again"}
	}
	if err != nil {
		refuse(w, err)
		return
	}
	shown.ask.ServeHTTP(w, r)
}

// editionOf is the edition that a page was loaded with. It is empty while the page is loading.
func editionOf(r *http.Request) string { return r.URL.Query().Get("edition") }

func (s Source) about(read func(*Shown, *http.Request) (any, error)) Document {
	return func(r *http.Request) (any, error) {
		shown, err := s.loaded(r)
		if err != nil {
			return nil, err
		}
		return read(shown, r)
	}
}

// loaded gives the episode that a request's page was loaded with.
func (s Source) loaded(r *http.Request) (*Shown, error) {
	shown, err := s.Episode(r)
	if edition := editionOf(r); err == nil && edition != "" && edition != shown.Edition {
		return nil, &Refusal{http.StatusGone, "Another episode has taken this one's place. Reload to see it."}
	}
	return shown, err
}

func someFrames(shown *Shown, r *http.Request) (any, error) {
	var wanted frames.Range
	err := errors.Join(
		number(r, "from", &wanted.From), number(r, "stride", &wanted.Stride),
		number(r, "count", &wanted.Count), number(r, "eye", &wanted.Observer),
	)
	if err != nil {
		return nil, err
	}
	return shown.Playback.Frames(wanted)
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

func seatsDecisions(shown *Shown, r *http.Request) (any, error) {
	var seat int
	own := Log{Decisions: []episode.Entry{}}
	if err := number(r, "seat", &seat); err != nil || shown.Log == nil {
		return own, err
	}
	log := shown.Log()
	own.Warning = log.Warning
	for _, entry := range log.Decisions {
		if entry.Seat == seat {
			own.Decisions = append(own.Decisions, entry)
		}
	}
	return own, nil
}

func sidesReview(shown *Shown, r *http.Request) (any, error) {
	if shown.reviewer == nil {
		return nil, &Refusal{http.StatusForbidden, "an episode is reviewed only once it is over"}
	}
	var seat int
	if err := number(r, "seat", &seat); err != nil {
		return nil, err
	}
	return shown.reviewer.Side(r.Context(), seat)
}

func number(r *http.Request, name string, into *int) error {
	value, err := strconv.Atoi(r.URL.Query().Get(name))
	if err != nil {
		return fmt.Errorf("%s must be a whole number", name)
	}
	*into = value
	return nil
}

// Document answers with JSON, or with an error as plain text that the page shows.
type Document func(*http.Request) (any, error)

func (d Document) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	value, err := d(r)
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_ = json.NewEncoder(w).Encode(value) // It fails only when the page has gone.
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		status = refusal.Status
	}
	http.Error(w, err.Error(), status)
}
