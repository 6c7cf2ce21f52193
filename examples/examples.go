// Package examples holds the text of the examples that commands hand out. It links none of their code.
package examples

import "embed"

// Players are the Python players, which manifests show to entrants.
//
//go:embed *_player.py
var Players embed.FS

// Template is the source of the game that the new command starts from, in the folder TemplateName.
//
//go:embed salvage/*.go salvage/cmd
var Template embed.FS

// TemplateName is the template's folder, package and name as a game.
const TemplateName = "salvage"
