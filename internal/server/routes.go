package server

import (
	"encoding/json"
	"io"
	"net/http"

	"cogarena/game/protocol"
	"cogarena/internal/viewer"
)

// Routes returns the routes of a live episode.
func (r *Room) Routes() *http.ServeMux {
	mux := commonRoutes(r.traits, r.pageSource(), func() []byte {
		r.Lock()
		defer r.Unlock()
		return r.replay
	})
	mux.HandleFunc("GET /player", r.servePlayer)
	mux.HandleFunc("GET /global", r.serveSpectator)
	mux.HandleFunc("GET /replay", r.serveSpectator)
	return mux
}

// commonRoutes are those of both live and replay mode. The replay is nil until there is one.
func commonRoutes(traits *protocol.Traits, source viewer.Source, replay func() []byte) *http.ServeMux {
	mux := http.NewServeMux()
	source.Mount(mux, "/client/")
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if json.Valid([]byte(traits.Health)) {
			w.Header().Set("Content-Type", "application/json")
		}
		_, _ = io.WriteString(w, traits.Health)
	})
	mux.HandleFunc("GET /replay-data", func(w http.ResponseWriter, _ *http.Request) {
		data := replay()
		if data == nil {
			http.Error(w, "there is no replay until the episode is over", http.StatusNotFound)
			return
		}
		w.Header().Set("Content-Type", traits.ReplayType)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		_, _ = w.Write(data)
	})
	return mux
}
