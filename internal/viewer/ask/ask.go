// Package ask is the server's side of the viewer's Ask again tab. It is a client of the arena, and so only the view
// command links it. Its documents are mirrored in web/static/ask/api.js.
package ask

import (
	"context"
	"net/http"
	"sync"

	"cogarena/arena"
	"cogarena/internal/listen"
	"cogarena/internal/viewer"
)

type handler struct {
	service *arena.Service
	origin  func() (*arena.Origin, error)

	mu sync.Mutex
	// latest is the position that was last asked for, at which the next request is likely to be.
	latest *arena.Position
}

// Handler answers the page's requests about one episode. Each is a POST of JSON, to a route whose wildcard "action"
// names it. Those that spend, stop or touch files need the guard's token. Strategies are saved under dir.
func Handler(service *arena.Service, guard *listen.Guard, opened *arena.Episode, dir string) http.Handler {
	h := &handler{service: service, origin: sync.OnceValues(opened.Origin)}
	actions := map[string]http.Handler{
		"turns":       viewer.Action(h.turns),
		"position":    viewer.Action(h.describe),
		"attempts":    viewer.Action(h.attempts),
		"replies":     viewer.Action(h.replies),
		"try":         viewer.Action(h.try),
		"quote":       viewer.Action(h.quote),
		"progress":    viewer.Action(h.progress),
		"free-name":   guard.Require(viewer.Action(folder(dir).freeName)),
		"start":       guard.Require(viewer.Action(h.start)),
		"stop":        guard.Require(viewer.Action(h.stop)),
		"save-prompt": SavePrompt(guard, dir),
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if serve, known := actions[r.PathValue("action")]; known {
			serve.ServeHTTP(w, r)
		} else {
			http.NotFound(w, r)
		}
	})
}

type place = arena.Place

func (h *handler) position(ctx context.Context, at place) (*arena.Position, error) {
	origin, err := h.origin()
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.latest != nil && at == h.latest.Place {
		return h.latest, nil
	}
	// The page may have moved on while this request waited.
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	h.latest, err = h.service.Position(ctx, origin, at)
	return h.latest, err
}
