package frames

import (
	"cogarena/game/frames"
	"cogarena/games/lantern/sim"
)

var _ frames.Sketcher = (*Renderer)(nil)

var (
	wallPaint  = frames.Paint{Colour: "#6b7488", Character: '#'}
	lightPaint = frames.Paint{Colour: "#fff2b840", Character: '.'}
	// cratePaints are by the crate's state.
	cratePaints = map[string]frames.Paint{
		"loose":  {Colour: "#a87b4f", Character: 'o'},
		"locked": {Colour: "#c8553d", Character: 'X'},
		"broken": {Colour: "#a87b4f30", Character: ','},
	}
)

// Sketch draws the vault, the light, the crates and the cogs. A hider who has been found is left faint.
func (r *Renderer) Sketch() frames.Sketch {
	const cogRadius = 15
	plan, now, seats := r.layout(), r.picture(frames.Spectator).board, r.Setup(frames.Spectator).Seats
	s := frames.Sketch{Width: sim.Width, Height: sim.Height, Columns: 112, Rows: 36}
	for _, c := range now.Cogs {
		if c.Beam != nil {
			s.Add(lightPaint, "", c.Beam.corners(c.Point, c.Aim, plan.Cone))
			s.Add(lightPaint, "", c.Halo.corners(c.Point, 0, -radians(sim.FullTurn)))
		}
	}
	if !now.Hunting {
		plan.Walls = append(plan.Walls, plan.Door)
	}
	for _, w := range plan.Walls {
		s.Add(wallPaint, "", frames.Rectangle(float64(w[0]), float64(w[1]), float64(w[2]), float64(w[3])))
	}
	for _, crate := range now.Crates {
		s.Add(cratePaints[crate.State], "", frames.Bar(crate.Point, 0, sim.CrateSize, sim.CrateSize))
	}
	for _, c := range now.Cogs {
		paint, label := frames.Paint{Colour: seats[c.Seat].Colour}, seats[c.Seat].Badge
		if c.State == found {
			paint.Colour, label = paint.Colour+"50", "("+label+")"
		}
		s.Add(paint, label, frames.Disc(c.Point, cogRadius))
	}
	return s
}

// corners outlines the rays that are within an angle of an aim.
func (f *fan) corners(from frames.Point, aim, within float64) []frames.Point {
	corners := []frames.Point{from}
	for ray, reach := range f.Reach {
		if angle := f.From + float64(float64(ray)*f.Step); aim-within <= angle && angle <= aim+within {
			corners = append(corners, from.Toward(angle, float64(reach)))
		}
	}
	return corners
}
