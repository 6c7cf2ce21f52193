package frames

import (
	"math"

	"cogarena/game/frames"
	"cogarena/games/lantern/sim"
)

// These are the documents that games/lantern/page/types.js describes.

type layout struct {
	Width     int      `json:"width"`
	Height    int      `json:"height"`
	Walls     [][4]int `json:"walls"`
	Pen       [4]int   `json:"pen"`
	Door      [4]int   `json:"door"`
	Openings  [][4]int `json:"openings"`
	CrateSize int      `json:"crateSize"`
	Cone      float64  `json:"cone"`
	Slack     float64  `json:"slack"`
	Range     int      `json:"range"`
	Bubble    int      `json:"bubble"`
	Sight     int      `json:"sight"`
	Labels    bool     `json:"labels"`
}

type board struct {
	Hunting bool    `json:"hunting"`
	Dark    float64 `json:"dark"`
	Cogs    []cog   `json:"cogs"`
	Crates  []crate `json:"crates,omitempty"`
	Sounds  []sound `json:"sounds,omitempty"`
	Finds   []find  `json:"finds,omitempty"`
	Glints  []glint `json:"glints,omitempty"`
}

type cog struct {
	frames.Point
	Seat  int     `json:"seat"`
	Aim   float64 `json:"aim"`
	Hider bool    `json:"hider"`
	State string  `json:"state"`
	// Exposure is how near a beam is to finding it.
	Exposure  float64       `json:"exposure,omitempty"`
	Heartbeat int           `json:"heartbeat,omitempty"`
	Goal      *frames.Point `json:"goal,omitempty"`
	Beam      *fan          `json:"beam,omitempty"`
	Halo      *fan          `json:"halo,omitempty"`
	Sight     *fan          `json:"sight,omitempty"`
}

// The states of a cog that is not simply on the move.
const (
	crawling = "crawling"
	found    = "found"
	waiting  = "waiting"
)

type crate struct {
	frames.Point
	ID    string  `json:"id"`
	State string  `json:"state"`
	Work  float64 `json:"work,omitempty"`
}

type sound struct {
	frames.Point
	Kind   string  `json:"kind"`
	Radius int     `json:"radius"`
	Age    float64 `json:"age"`
}

type find struct {
	frames.Point
	Seat int     `json:"seat"`
	Age  float64 `json:"age"`
}

// glint is a hider's sense of a beam nearby.
type glint struct {
	Angle float64 `json:"angle"`
	Band  string  `json:"band"`
}

func (r *Renderer) layout() layout {
	flat := func(r sim.Rect) [4]int { return [4]int{r.X, r.Y, r.W, r.H} }
	s := layout{
		Width: sim.Width, Height: sim.Height, Pen: flat(sim.Pen), Door: flat(sim.Door), CrateSize: sim.CrateSize,
		Cone: -radians(r.world.ConeBrads), Slack: -radians(sim.MaxTurn),
		Range: r.world.LanternRange, Bubble: r.world.Bubble, Sight: sim.HiderSight, Labels: r.labels,
	}
	for _, wall := range sim.Walls {
		s.Walls = append(s.Walls, flat(wall))
	}
	for _, nook := range sim.Nooks {
		from, to := nook.Opening[0], nook.Opening[1]
		s.Openings = append(s.Openings, [4]int{from.X, from.Y, to.X, to.Y})
	}
	return s
}

func point(p sim.Point) frames.Point { return frames.Point{X: float64(p.X), Y: float64(p.Y)} }

// radians turns the game's anticlockwise angle into the screen's clockwise one.
func radians(brads int) float64 { return frames.Round(-2 * math.Pi * float64(brads) / sim.FullTurn) }
