// Package page holds Cooking's part of the viewer's page.
package page

import "embed"

// Files are served under games/cooking/. board.js paints a frame, and controls.js lets a person play.
//
//go:embed *.js
var Files embed.FS
