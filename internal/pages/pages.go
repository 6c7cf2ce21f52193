// Package pages shows runs in the browser: served from a store, or as one file to share.
package pages

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"cogarena/analysis"
	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/internal/listen"
	"cogarena/internal/usage"
	"cogarena/internal/version"
	"cogarena/internal/viewer"
	"cogarena/internal/viewer/ask"
	"cogarena/web"
)

//go:embed *.html *.css
var files embed.FS

// reloadScript keeps the page of a running run up to date, but not while its reader types or has opened a part.
const reloadScript = `setInterval(() => document.activeElement.matches("input, summary") || location.reload(), 5000)`

// pagePolicy lets a page fetch nothing, and run no script but reloadScript.
func pagePolicy() string {
	hash := sha256.Sum256([]byte(reloadScript))
	return "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-" +
		base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

var templates = sync.OnceValue(func() *template.Template {
	style, _ := files.ReadFile("pages.css")
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(web.Theme() + string(style)) },
		"policy":  pagePolicy,
		"reload":  func() template.JS { return reloadScript },
		"watch":   func(name string) string { return viewer.Link(name, -1, -1) },
		"watchAt": viewer.Link,
		"program": version.Program,
		"runAt":   RunPath,
		"lines":   func(text string) []string { return strings.Split(text, "\n") },
	}).ParseFS(files, "*.html"))
})

// RunPath is the address of a run's page.
func RunPath(id int) string { return "/runs/" + strconv.Itoa(id) }

// WriteReport writes a run's page as a file that stands alone. The review may be nil.
func WriteReport(w io.Writer, r *report.Report, review *analysis.Run) error {
	return templates().ExecuteTemplate(w, "run.html", newRunPage(r, review, nil))
}

// Handler serves a store's runs, and the viewer for their episodes. It shows
// prompts and replies, so it is for a loopback server only.
func Handler(service *arena.Service, guard *listen.Guard) http.Handler {
	mux, runs := newMux(guard), &lister{service: service}
	mux.Handle("GET /{$}", page("runs.html", func(r *http.Request) (any, error) {
		return runs.list(r.Context(), r.URL.Query().Get("q"))
	}))
	mux.Handle("GET /runs/{run}", page("run.html", func(r *http.Request) (any, error) {
		figures, err := service.Report(r.Context(), r.PathValue("run"))
		if err != nil {
			return nil, err
		}
		figures.ShowPrompts()
		review, err := service.KeptReview(r.Context(), figures)
		return newRunPage(figures, review, r.URL.Query()), err
	}))
	mux.Handle(viewer.LibraryPath, serveViewer(service, guard, service.OpenStored))
	return mux
}

// FileID is the viewer's name for the episode that FileHandler serves.
const FileID = "file"

// FileHandler serves the viewer for one replay, or one folder that --out wrote, and the runs, to which asking again
// adds. Its root leads to start.
func FileHandler(service *arena.Service, guard *listen.Guard, path, start string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", Handler(service, guard))
	mux.Handle("GET /{$}", http.RedirectHandler(start, http.StatusFound))
	open := func(ctx context.Context, _ string) (*arena.Episode, error) { return service.Open(ctx, path) }
	mux.Handle(viewer.LibraryPath+FileID+"/", serveViewer(service, guard, open))
	return mux
}

// newMux serves what every server of pages has: the static files, and the page that unlocks the others.
func newMux(guard *listen.Guard) *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /static/{name...}", func(w http.ResponseWriter, r *http.Request) {
		web.Serve(w, r, nil, r.PathValue("name"))
	})
	mux.HandleFunc("GET "+listen.UnlockPath, func(w http.ResponseWriter, r *http.Request) {
		web.Serve(w, r, nil, "unlock.html")
	})
	mux.HandleFunc("POST "+listen.UnlockPath, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, guard.Allows(r))
	})
	return mux
}

// serveViewer serves the viewer, at viewer.LibraryPath, for any episode that open finds.
func serveViewer(
	service *arena.Service, guard *listen.Guard, open func(ctx context.Context, name string) (*arena.Episode, error),
) http.Handler {
	return viewer.Library(service.Games, func(ctx context.Context, name string) (shown viewer.Episode, err error) {
		opened, err := open(ctx, name)
		if err != nil {
			return shown, err
		}
		recording, err := opened.Replay()
		if err != nil {
			return shown, err
		}
		shown.Replay, shown.Only, shown.Failed = recording.Bytes, opened.OnlyPart(), opened.Failed
		shown.Overlays, shown.Ask = opened.Overlays, ask.Handler(service, guard, opened, ".")
		if opened.Run != 0 {
			shown.Run = &viewer.RunLink{
				Run: opened.Run, Episode: opened.Name, Path: RunPath(opened.Run), Fork: opened.ForkTurn(),
			}
		}
		shown.Review = func(seat string) (analysis.Options, error) {
			return opened.ReviewOptions(recording.Protocol.Game(), recording.Replay, seat)
		}
		if opened.Log == nil {
			return shown, nil
		}
		log, err := opened.Log()
		if err != nil {
			return shown, err
		}
		defer log.Close()
		shown.Decisions, err = io.ReadAll(log)
		return shown, err
	})
}

func page(name string, load func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var html bytes.Buffer
		data, err := load(r)
		if err == nil {
			err = templates().ExecuteTemplate(&html, name, data)
		}
		switch {
		case usage.Is(err):
			writeError(w, http.StatusNotFound, err)
		case err != nil:
			writeError(w, http.StatusInternalServerError, err)
		default:
			_, _ = html.WriteTo(w)
		}
	}
}

func writeError(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	page := struct{ Title, Cause string }{http.StatusText(status), err.Error()}
	_ = templates().ExecuteTemplate(w, "error.html", page)
}
