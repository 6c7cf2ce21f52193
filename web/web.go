// Package web holds the viewer's pages: plain ES modules, embedded as they are.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
)

//go:embed static
var static embed.FS

// pagePolicy lets a page load nothing but its own files, whatever text a replay
// holds. A proxied player page is told which socket to open.
const pagePolicy = "default-src 'self'; img-src 'self' data:; connect-src 'self' ws: wss:"

// pages are the names under which the one page is served. Its script picks a mode by the name.
var pages = map[string]bool{"": true, "replay": true, "global": true, "player": true}

// Serve answers with the viewer's page or one of its files, by name.
func Serve(w http.ResponseWriter, r *http.Request, name string) {
	if pages[name] {
		name = "page.html"
	}
	// The embedded tree has no dot-names, and refuses any path that is not clean.
	file := "static/" + name
	if info, err := fs.Stat(static, file); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
	w.Header().Set("Content-Security-Policy", pagePolicy)
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	http.ServeFileFS(w, r, static, file)
}

// mediaTypes is fixed because the system's table can call a script plain text,
// which a browser refuses to run as a module.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

//go:embed static/theme.css
var theme string

// Theme is the shared stylesheet, for a page that must stand alone.
func Theme() string { return theme }
