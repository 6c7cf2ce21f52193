// Package pages shows runs in the browser: served from a store, or as one file to share. The served pages also start,
// stop and resume runs, as a client of arena.Service.
package pages

import (
	"io"
	"net/http"
	"strconv"

	"cogarena/analysis"
	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/internal/listen"
	"cogarena/internal/usage"
	"cogarena/internal/viewer"
	"cogarena/internal/viewer/ask"
	"cogarena/web"
)

// RunPath is the address of a run's page.
func RunPath(id int) string { return "/runs/" + strconv.Itoa(id) }

// NewRunPath is the address of the page that starts a run.
const NewRunPath = "/new"

// WriteReport writes a run's page as a file that stands alone. The review may be nil.
func WriteReport(w io.Writer, r *report.Report, review *analysis.Run) error {
	return templates().ExecuteTemplate(w, "run.html", newRunPage(r, review, nil))
}

// site is the pages of one store.
type site struct {
	service *arena.Service
	large   largeReport
}

// Handler serves a store's runs, and the viewer for their episodes. It shows prompts and replies, so it is for a
// loopback server only. Whatever spends, stops or writes needs the guard's token.
func Handler(service *arena.Service, guard *listen.Guard) http.Handler {
	mux, s := http.NewServeMux(), &site{service: service}
	mux.Handle("GET /{$}", page("runs.html", s.listPage))
	mux.Handle("GET /runs", page("runs.html", s.listPage))
	mux.Handle("GET /runs/{run}", page("run.html", s.runPage))
	mux.Handle("GET "+NewRunPath, page("new.html", s.draftPage))
	mux.Handle("/", page("", func(r *http.Request) (any, error) {
		return nil, usage.Errorf("there is no page at %s", r.URL.Path)
	}))

	mux.Handle("POST /api/estimate", guard.Require(viewer.Action(service.QuoteDraft)))
	mux.Handle("POST /api/start", guard.Require(viewer.Action(s.start)))
	mux.Handle("POST /api/stop", guard.Require(viewer.Action(s.stop)))
	mux.Handle("POST /api/resume", guard.Require(viewer.Action(s.resume)))
	mux.Handle("POST /api/review", guard.Require(viewer.Action(s.review)))
	mux.Handle("POST /api/stop-review", guard.Require(viewer.Action(s.stopReview)))
	mux.Handle("POST /api/save-prompt", ask.SavePrompt(guard, "."))

	mux.Handle(viewer.LibraryPath, serveViewer(service, guard, service.OpenStored))
	mux.HandleFunc("GET /script/{name}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		http.ServeFileFS(w, r, files, "script/"+r.PathValue("name"))
	})
	mux.HandleFunc("GET /static/{name...}", func(w http.ResponseWriter, r *http.Request) {
		web.Serve(w, r, nil, r.PathValue("name"))
	})
	mux.HandleFunc("GET "+listen.UnlockPath, func(w http.ResponseWriter, r *http.Request) {
		web.Serve(w, r, nil, "unlock.html")
	})
	mux.Handle("POST "+listen.UnlockPath, viewer.Document(func(r *http.Request) (any, error) {
		return guard.Allows(r), nil
	}))
	return mux
}
