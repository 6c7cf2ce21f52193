// Package page holds Firebreak's own board for the viewer.
package page

import "embed"

// Files are the game's Rules.Board.
//
//go:embed board.js
var Files embed.FS
