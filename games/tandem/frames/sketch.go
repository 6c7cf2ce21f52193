package frames

import (
	"cogarena/game/frames"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

var _ frames.Sketcher = (*Renderer)(nil)

var (
	wallPaint  = frames.Paint{Colour: "#6b7488", Character: '#'}
	blockPaint = frames.Paint{Colour: "#3a4050", Character: ':'}
	goalPaint  = frames.Paint{Colour: conditionColour + "40"}
	trailPaint = frames.Paint{Colour: routeColour + "90"}
	couchPaint = frames.Paint{Colour: "#e8dcc4", Character: '='}
)

// Sketch draws the warehouse, the way that the couch has come, the couch and its carriers.
func (r *Renderer) Sketch() frames.Sketch {
	const trailRadius = 0.06
	plan, now := newLayout(r.world.Course), r.board(frames.Spectator)
	s := frames.Sketch{Width: plan.Width, Height: plan.Height, Columns: 111, Rows: 42}
	s.Add(goalPaint, "goal", plan.Goal.corners())
	for _, wall := range plan.Walls {
		paint := wallPaint
		if wall.Kind == wallKinds[sim.Block] {
			paint = blockPaint
		}
		s.Add(paint, "", wall.corners())
	}
	for _, spot := range now.Trail {
		s.Add(trailPaint, "", frames.Disc(spot, trailRadius))
	}
	s.Add(couchPaint, "", frames.Bar(now.Point, now.Angle, plan.Couch.Length, plan.Couch.Width))
	for seat, carrier := range now.Carriers {
		body := frames.Disc(now.Toward(now.Angle, carrier.Offset), plan.CogRadius)
		s.Add(frames.Paint{Colour: colours[seat]}, view.Aliases[seat][:1], body)
	}
	return s
}

func (r rect) corners() []frames.Point { return frames.Rectangle(r.X, r.Y, r.Width, r.Height) }
