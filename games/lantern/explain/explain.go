// Package explain puts Lantern's play into words, for reviews: what came of each order, what a seat knew, and what a
// score is made of.
package explain

import (
	"fmt"
	"math"

	"cogarena/game"
	"cogarena/games/lantern/sim"
)

// ScoreTerms splits a team's score into its hiding and its seeking, which are worth up to a half each.
func ScoreTerms(w *sim.World, team int) []game.ScoreTerm {
	points := func(team int) float64 { return float64(w.HiddenShare(team)) / sim.FullShare / sim.Halves }
	lasted := func(team int) string {
		return fmt.Sprintf("%s's hiders lasted %s of %s on average",
			sim.Teams[team], seconds(w.HiddenTicks(team)/sim.TeamSize), seconds(w.HuntPlayed[team]))
	}
	return []game.ScoreTerm{
		{Name: "hiding", Points: points(team), Detail: lasted(team)},
		{Name: "seeking", Points: 1.0/sim.Halves - points(1-team), Detail: lasted(1 - team)},
	}
}

// Outline sketches the vault.
func Outline() game.Outline {
	box := func(r sim.Rect, label string) game.Box {
		return game.Box{
			Point: point(sim.Point{X: r.X, Y: r.Y}), Width: float64(r.W), Height: float64(r.H), Label: label,
		}
	}
	outline := game.Outline{Name: "the " + sim.MapName, Width: sim.Width, Height: sim.Height}
	for _, wall := range sim.Walls {
		outline.Walls = append(outline.Walls, box(wall, ""))
	}
	for _, room := range sim.Rooms {
		outline.Areas = append(outline.Areas, box(room.Floor, room.Name[len("the "):]))
	}
	outline.Areas = append(outline.Areas, box(sim.Pen, "pen"))
	return outline
}

func point(p sim.Point) game.Point { return game.Point{X: float64(p.X), Y: float64(p.Y)} }

func coordinates(p sim.Point) string { return fmt.Sprintf("(%d, %d)", p.X, p.Y) }

// where gives a point with the name of its place.
func where(p sim.Point) string { return coordinates(p) + " in " + sim.PlaceName(p) }

// seconds rounds ticks to whole seconds, and any part of the first up.
func seconds(ticks int) string {
	return fmt.Sprintf("%.0f s", max(math.Round(float64(ticks)/sim.TicksPerSecond), float64(min(ticks, 1))))
}

// compass names the nearest of eight directions.
func compass(angle uint8) string {
	const eighth = sim.FullTurn / 8
	return [...]string{
		"east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east",
	}[(angle+eighth/2)/eighth]
}
