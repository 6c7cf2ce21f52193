package pages

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"cogarena/arena/report"
	"cogarena/internal/usage"
	"cogarena/internal/version"
	"cogarena/internal/viewer"
	"cogarena/web"
)

//go:embed templates style script
var files embed.FS

// A file to share may fetch and run nothing, and a served page only what its own server has.
const (
	filePolicy   = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'"
	servedPolicy = filePolicy + "; script-src 'self'; connect-src 'self'; form-action 'self'"
)

// head is what the start of every page is given.
type head struct {
	Title  string
	Served bool
}

// Policy is the page's content security policy.
func (h head) Policy() string {
	if h.Served {
		return servedPolicy
	}
	return filePolicy
}

var templates = sync.OnceValue(func() *template.Template {
	style := web.Theme()
	sheets, _ := fs.Glob(files, "style/*.css")
	for _, name := range sheets {
		sheet, _ := files.ReadFile(name)
		style += string(sheet)
	}
	return template.Must(template.New("").Funcs(template.FuncMap{
		"head":      func(title string, served bool) head { return head{title, served} },
		"style":     func() template.CSS { return template.CSS(style) },
		"watch":     func(name string) string { return viewer.Link(name, -1, -1) },
		"watchAt":   viewer.Link,
		"program":   version.Program,
		"runAt":     RunPath,
		"diffLines": diffLines,
		"count":     report.Count,
		"screening": func() string { return report.ScreeningCaveat },
		"entrants":  func(headline string) string { _, names, _ := strings.Cut(headline, ": "); return names },
		"subject":   func(headline string) string { subject, _, _ := strings.Cut(headline, ": "); return subject },
	}).ParseFS(files, "templates/*.html"))
})

// page serves a template with what load gives it, or else the error as a page.
func page(name string, load func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-cache")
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
	w.WriteHeader(status)
	// Advice that names a command is for the terminal, and the page has a link to the list.
	cause, _, _ := strings.Cut(err.Error(), "; `cogarena runs`")
	page := struct{ Title, Cause string }{http.StatusText(status), cause}
	_ = templates().ExecuteTemplate(w, "error.html", page)
}

// option is one choice of a select element.
type option struct{ Value, Label string }

// choice is a select element.
type choice struct {
	Name, Label, Chosen string
	Options             []option
}

func (c *choice) add(value, label string) { c.Options = append(c.Options, option{value, label}) }
