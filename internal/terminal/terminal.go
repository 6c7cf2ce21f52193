// Package terminal keeps other people's text from acting on a terminal.
package terminal

import "cogarena/game"

// Text is game.Printable.
func Text(s string) string { return game.Printable(s) }

// Line is game.PrintableLine.
func Line(s string) string { return game.PrintableLine(s) }
