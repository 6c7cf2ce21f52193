// Package examples holds the text of the examples that commands hand out. It links none of their code.
package examples

import "embed"

// Players are the Python players, which manifests show to entrants.
//
//go:embed *_player.py
var Players embed.FS
