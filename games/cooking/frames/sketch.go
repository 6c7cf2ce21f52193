package frames

import (
	"cmp"
	"fmt"
	"strings"

	"cogarena/game/frames"
)

var _ frames.Sketcher = (*Renderer)(nil)

var (
	counterPaint = frames.Paint{Colour: "#4a5163", Character: '#'}
	stationPaint = frames.Paint{Colour: "#6b7488", Character: '-'}
	itemPaint    = frames.Paint{Colour: "#e8dcc4", Character: ' '}
	// shortNames fit an item or a cooker's state within a tile.
	shortNames = strings.NewReplacer("dish_", "", "chopped_", "/", "clean_", "", "_plate", "", "cooking", "cook")
)

// Sketch draws each tile in two halves: what it is, and under that what it holds. Beside the kitchen are the tickets.
func (r *Renderer) Sketch() frames.Sketch {
	const tileColumns, tileRows, ticketTiles, cogRadius = 7, 2, 2, 0.45
	plan, now, seats := newLayout(r.world.Kitchen), r.board(frames.Spectator), r.Setup(frames.Spectator).Seats
	width := plan.Width + ticketTiles
	s := frames.Sketch{
		Width: float64(width), Height: float64(plan.Height), Columns: tileColumns * width, Rows: tileRows * plan.Height,
	}
	hold := func(tile frames.Point, name string) {
		if name != "" {
			s.Add(itemPaint, shortNames.Replace(name), frames.Rectangle(tile.X+0.05, tile.Y+0.55, 0.9, 0.4))
		}
	}
	name := func(tile frames.Point, paint frames.Paint, label string) {
		s.Add(paint, label, frames.Rectangle(tile.X, tile.Y, 1, 0.5))
	}
	for _, tile := range plan.Counters {
		s.Add(counterPaint, "", frames.Rectangle(tile.X, tile.Y, 1, 1))
	}
	for _, station := range plan.Stations {
		name(station.Point, stationPaint, station.Kind)
	}
	for _, work := range now.Work {
		hold(work.Point, cmp.Or(work.Item, work.State))
	}
	for _, c := range now.Cogs {
		paint := frames.Paint{Colour: seats[c.Seat].Colour}
		s.Add(paint, "", frames.Disc(frames.Point{X: c.X + 0.5, Y: c.Y + 0.5}, cogRadius))
		name(c.Point, frames.Paint{Colour: paint.Colour + "00"}, seats[c.Seat].Badge)
		hold(c.Point, c.Item)
	}
	for line, ticket := range now.Tickets {
		slip := frames.Rectangle(float64(plan.Width)+0.3, float64(line)/tileRows+0.05, ticketTiles-0.3, 0.4)
		s.Add(itemPaint, fmt.Sprintf("%-5s %3d", ticket.Recipe, ticket.Ticks), slip)
	}
	return s
}
