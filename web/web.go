// Package web holds the viewer's pages: plain ES modules, embedded as they are.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"cogarena/game/frames"
	"cogarena/game/protocol"
)

//go:embed static
var static embed.FS

// pagePolicy lets a page load nothing but its own files, whatever text a replay
// holds. A proxied player page is told which socket to open.
const pagePolicy = "default-src 'self'; img-src 'self' data:; connect-src 'self' ws: wss:"

// pages are the names under which the one page is served. Its script picks a mode by the name.
var pages = map[string]bool{"": true, "replay": true, "global": true, "player": true}

// Serve answers with the viewer's page or one of its files, by name.
func Serve(w http.ResponseWriter, r *http.Request, games protocol.Games, name string) {
	if pages[name] {
		name = "page.html"
	}
	files := shell()
	for _, p := range games {
		if rest, ok := strings.CutPrefix(name, gameFolder(p)+"/"); ok {
			files, name = gameFiles(p, rest), rest
			break
		}
	}
	// A file system refuses any path that is not clean.
	if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	if mediaType, ok := mediaTypes[path.Ext(name)]; ok {
		w.Header().Set("Content-Type", mediaType)
	}
	w.Header().Set("Content-Security-Policy", pagePolicy)
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	http.ServeFileFS(w, r, files, name)
}

// shell is the part of the page that all games share.
func shell() fs.FS { return folder("static") }

// defaults stand in for the page files that a game does not have.
func defaults() fs.FS { return folder("static/default/page") }

func folder(name string) fs.FS {
	files, _ := fs.Sub(static, name) // Only a malformed name is an error.
	return files
}

// gameFolder is where the page looks for a game's files.
func gameFolder(p protocol.Protocol) string { return "games/" + p.Game().Info().Name }

// ownFiles is nil for a game that has no page files.
func ownFiles(p protocol.Protocol) fs.FS {
	if viewable, ok := p.(frames.Viewable); ok {
		return viewable.PageFiles()
	}
	return nil
}

// gameFiles returns the game's own files if they include the name, and otherwise the defaults.
func gameFiles(p protocol.Protocol, name string) fs.FS {
	if own := ownFiles(p); own != nil {
		if _, err := fs.Stat(own, name); err == nil {
			return own
		}
	}
	return defaults()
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
