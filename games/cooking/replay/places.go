package replay

import (
	"cogarena/game"
	"cogarena/games/cooking/sim"
)

// pointOf is the middle of a tile. As on the viewer's board, those are the whole numbers.
func pointOf(cell sim.Cell) game.Point { return game.Point{X: float64(cell.X()), Y: float64(cell.Y())} }

var placeNames = [sim.Tiles]string{
	sim.VegStation: "the veg", sim.MeatStation: "the meat", sim.PlateStation: "the plates",
	sim.ChopStation: "the chopping station", sim.Pot: "the pot", sim.Fryer: "the fryer", sim.Pass: "the pass",
	sim.Sink: "the sink", sim.Board: "the board",
}

// placeOf names a cell after the nearest station, if there is one within two steps.
func placeOf(kitchen *sim.Kitchen, cell sim.Cell) *game.Place {
	const beyondReach = 3
	place, least := &game.Place{Point: pointOf(cell), Name: "a spot between stations"}, beyondReach
	for _, station := range sim.Stations {
		if steps := cell.Distance(kitchen.Place[station]); steps < least {
			place.Name, least = placeNames[station], steps
		}
	}
	return place
}

// Outline sketches a kitchen. Its edges run through the middle of the outer counters.
func Outline(kitchen *sim.Kitchen) game.Outline {
	const half = 0.5
	outline := game.Outline{Name: kitchen.Name, Width: float64(kitchen.Width - 1), Height: float64(kitchen.Height - 1)}
	tile := func(cell sim.Cell, label string) game.Box {
		middle := pointOf(cell)
		corner := game.Point{X: max(middle.X-half, 0), Y: max(middle.Y-half, 0)}
		return game.Box{
			Point: corner, Label: label,
			Width: min(middle.X+half, outline.Width) - corner.X, Height: min(middle.Y+half, outline.Height) - corner.Y,
		}
	}
	for _, cell := range kitchen.Counters {
		outline.Walls = append(outline.Walls, tile(cell, ""))
	}
	for _, station := range sim.Stations {
		outline.Areas = append(outline.Areas, tile(kitchen.Place[station], station.String()))
	}
	return outline
}
