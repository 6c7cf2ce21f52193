package sketch

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/game/frames"
)

// leastCover is how much of a character's cell, out of 255, a shape must cover to fill it. A wall thinner than a cell
// is still drawn, and a doorway two cells wide still open.
const leastCover = 44

// Text draws the headline, the board, and a line for each seat. It has no escape codes.
func (s *Scene) Text() string {
	size := frames.Point{X: float64(s.sketch.Columns), Y: float64(s.sketch.Rows)}
	g := grid{
		bounds: image.Rect(0, 0, s.sketch.Columns, s.sketch.Rows),
		scale:  frames.Point{X: size.X / s.sketch.Width, Y: size.Y / s.sketch.Height},
	}
	rows := make([][]rune, s.sketch.Rows)
	for y := range rows {
		rows[y] = slices.Repeat([]rune{' '}, s.sketch.Columns)
	}
	for _, shape := range s.sketch.Shapes {
		if shape.Character != 0 {
			fill(rows, g.cover(shape.Corners), shape.Character)
		}
		at := g.middle(shape.Corners).Sub(image.Pt(len(shape.Label)/2, 0))
		for _, letter := range shape.Label {
			if at.In(g.bounds) {
				rows[at.Y][at.X] = letter
			}
			at.X++
		}
	}
	lines := []string{s.headline()}
	for _, row := range rows {
		lines = append(lines, strings.TrimRight(string(row), " "))
	}
	for seat, card := range s.frame.Cards {
		line := fmt.Sprintf("seat_%d  %-7s %-13s %s", seat, s.seats[seat].Alias, card.Status, card.Order)
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return game.Printable(strings.Join(lines, "\n")) + "\n"
}

func fill(rows [][]rune, cover *image.Alpha, character rune) {
	for y := cover.Rect.Min.Y; y < cover.Rect.Max.Y; y++ {
		for x := cover.Rect.Min.X; x < cover.Rect.Max.X; x++ {
			if cover.AlphaAt(x, y).A >= leastCover {
				rows[y][x] = character
			}
		}
	}
}
