package explain

import (
	"fmt"
	"math"
	"strings"

	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// Knows sums up a view.
func Knows(v *view.View) string {
	clauses := []string{
		fmt.Sprintf("couch at (%.1f, %.1f), moving at %.1f m/s", v.Couch.Pos[0], v.Couch.Pos[1], v.Couch.Speed),
	}
	if len(v.Route.NextDoorways) > 0 {
		clauses = append(clauses, tellDoorway(v))
	}
	if len(v.Condition.Touching) > 0 {
		clauses = append(clauses, "touching a wall")
	}
	if v.Strain.Slip > 0 {
		clauses = append(clauses, fmt.Sprintf("grip slipped to %d%%", v.Strain.Slip))
	}
	clock := fmt.Sprintf("%.0f s to par", v.Clock.Par-v.Clock.Elapsed)
	if v.Clock.Elapsed > v.Clock.Par {
		clock = fmt.Sprintf("past par, with %.0f s left", v.Clock.Left)
	}
	return strings.Join(append(clauses, fmt.Sprintf("%.0f m to go", v.Route.Goal.Distance), clock), "; ")
}

// tellDoorway places the couch relative to the next doorway.
func tellDoorway(v *view.View) string {
	door := v.Route.NextDoorways[0]
	x, y := float64(v.Couch.Pos[0]-door.Centre[0]), float64(v.Couch.Pos[1]-door.Centre[1])
	sin, cos := math.Sincos(float64(door.Through) * math.Pi / 180)
	past, aside, side := x*cos+y*sin, y*cos-x*sin, "before"
	if past > 0 {
		side = "into"
	}
	askew := math.Abs(math.Remainder(float64(v.Couch.Angle-door.Through), 180))
	return fmt.Sprintf("%.1f m %s doorway %d (%.2f m wide), %.2f m %s of its centre line and %.0f° askew",
		math.Abs(past), side, v.Route.DoorsCleared+1, door.Width, math.Abs(aside), leftOrRight(aside > 0), askew)
}

// SplitScore lists what the score of a finished carry is made of.
func SplitScore(w *sim.World) []game.ScoreTerm {
	term := func(name string, millionths int64, format string, values ...any) game.ScoreTerm {
		return game.ScoreTerm{Name: name, Points: float64(millionths) / 1e6, Detail: fmt.Sprintf(format, values...)}
	}
	if !w.Delivered() {
		unharmed := sim.PartialScore(w.Progress, sim.Permille)
		return []game.ScoreTerm{
			term("delivery", 0, "not delivered, so nothing for speed or condition either"),
			term("progress", unharmed, "of 0.25: %d%% of the route", w.Progress/10),
			term("damage", w.Score()-unharmed, "%d damage", w.Damage),
		}
	}
	tick := int64(w.DeliveryTick)
	return []game.ScoreTerm{
		term("delivery", sim.DeliveryScore, "delivered"),
		term("speed", w.Course.SpeedScore(tick), "of 0.35: %.1f s against a par of %.1f s",
			seconds(tick), seconds(w.Course.Par)),
		term("condition", sim.ConditionScore(w.Condition()), "of 0.35: %d damage", w.Damage),
	}
}

// Outline sketches the course of a seed.
func Outline(seed int64, course *sim.Course) game.Outline {
	floor := sim.Rect{Max: sim.Vec{X: sim.WorldWidth, Y: sim.WorldHeight}}
	box := func(r sim.Rect, label string) game.Box {
		low, high := floor.Nearest(r.Min), floor.Nearest(r.Max)
		size := point(high.Sub(low))
		return game.Box{Point: point(low), Width: size.X, Height: size.Y, Label: label}
	}
	whole := box(floor, "")
	outline := game.Outline{
		Name: fmt.Sprintf("course %d", seed), Width: whole.Width, Height: whole.Height,
		Areas: []game.Box{box(course.Route[0].Bounds(), "start"), box(course.GoalPad, "goal")},
	}
	for _, wall := range course.Walls {
		outline.Walls = append(outline.Walls, box(wall.Rect, ""))
	}
	return outline
}
