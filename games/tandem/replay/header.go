package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"cogarena/game"
	"cogarena/game/intmath"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// header is the middle of the JSON at the head of a replay, between the config's settings and its seating.
type header struct {
	constants
	Course courseJSON `json:"course"`
}

// constants are recorded for other programs; playback ignores them.
type constants struct {
	WorldWidth  int64 `json:"worldW"`
	WorldHeight int64 `json:"worldH"`
	MapScale    int64 `json:"mapScale"`
	Mass        int64 `json:"totalMassGrams"`
	Inertia     int64 `json:"inertiaMilliKgM2"`
	CouchLength int64 `json:"couchLengthUm"`
	CouchWidth  int64 `json:"couchWidthUm"`
	HullRadius  int64 `json:"hullRadiusUm"`
	CogRadius   int64 `json:"cogRadiusUm"`
	TwistForce  int64 `json:"twistForceMilliNewtons"`
}

var physics = constants{
	sim.WorldWidth, sim.WorldHeight, 40_000, 120_000, 139_050,
	view.CouchLength, view.CouchWidth, sim.HullRadius, sim.CogRadius, sim.TwistForce,
}

type courseJSON struct {
	Seed     int64         `json:"seed"`
	Start    [2]int64      `json:"start"`
	Goal     [2]int64      `json:"goal"`
	Columns  []int64       `json:"routeCols"`
	Rows     []int64       `json:"routeRows"`
	Doorways []doorwayJSON `json:"doorways"`
	Walls    [][5]int64    `json:"walls"`
	LineX    []int64       `json:"routeX"`
	LineY    []int64       `json:"routeY"`
	Length   int64         `json:"routeLen"`
	Par      int64         `json:"parTicks"`
	GoalPad  [4]int64      `json:"goalPad"`
	Digest   int32         `json:"digest"`
}

type doorwayJSON struct {
	X        int64 `json:"cx"`
	Y        int64 `json:"cy"`
	Width    int64 `json:"w"`
	Vertical bool  `json:"v"`
	ThroughX int64 `json:"tx"`
	ThroughY int64 `json:"ty"`
}

// appendHeader appends the header's three parts as one JSON object.
func (r *Recording) appendHeader(text []byte) []byte {
	text = game.AppendJSON(text, r.setup.Settings)
	text = game.AppendKeys(text, &header{physics, describeCourse(r.setup.Seed, r.course)})
	return game.AppendKeys(text, r.setup.Seating)
}

func describeCourse(seed int64, c *sim.Course) courseJSON {
	j := courseJSON{
		Seed:  seed & math.MaxInt32,
		Start: [2]int64{c.Route[0].Column, c.Route[0].Row}, Goal: [2]int64{c.Goal().Column, c.Goal().Row},
		Columns: make([]int64, len(c.Route)), Rows: make([]int64, len(c.Route)),
		Doorways: make([]doorwayJSON, len(c.Doorways)), Walls: make([][5]int64, len(c.Walls)),
		LineX: make([]int64, len(c.Line)), LineY: make([]int64, len(c.Line)),
		Length: c.Length, Par: c.Par, Digest: c.Digest,
		GoalPad: [4]int64{c.GoalPad.Min.X, c.GoalPad.Min.Y, c.GoalPad.Max.X, c.GoalPad.Max.Y},
	}
	for i, cell := range c.Route {
		j.Columns[i], j.Rows[i] = cell.Column, cell.Row
	}
	for i, d := range c.Doorways {
		j.Doorways[i] = doorwayJSON{d.Centre.X, d.Centre.Y, d.Width, d.Vertical(), d.Through.X, d.Through.Y}
	}
	for i, w := range c.Walls {
		j.Walls[i] = [5]int64{w.Min.X, w.Min.Y, w.Max.X, w.Max.Y, int64(w.Kind)}
	}
	for i, p := range c.Line {
		j.LineX[i], j.LineY[i] = p.X, p.Y
	}
	return j
}

// readCourse takes the course from a header, or else from the seed.
func (r *Replay) readCourse(text []byte) error {
	h := &header{constants: physics}
	if err := json.Unmarshal(text, h); err != nil {
		return err
	}
	r.written = h
	if !h.Course.isGiven() {
		r.course = sim.Generate(r.setup.Seed)
		return nil
	}
	if err := h.Course.check(); err != nil {
		return err
	}
	r.course = h.Course.build()
	return nil
}

// isGiven is false for a header that leaves its course to the seed.
func (j *courseJSON) isGiven() bool { return len(j.Walls) > 0 && len(j.LineX) >= 2 }

// addsUp checks the fields that build leaves out of a course.
func (j *courseJSON) addsUp(seed int64, built *sim.Course) bool {
	ours := describeCourse(seed, built)
	return j.Seed == ours.Seed && j.Start == ours.Start && j.Goal == ours.Goal &&
		slices.Equal(j.Doorways, ours.Doorways)
}

// check refuses a course on which the simulation could overflow, divide by zero or read past a list.
func (j *courseJSON) check() error {
	rooms := len(j.Columns)
	if rooms < 2 || rooms > sim.MaxRouteCells || len(j.Rows) != rooms || len(j.Doorways) != rooms-1 ||
		len(j.LineX) != 2*rooms-1 || len(j.LineY) != len(j.LineX) || len(j.Walls) > sim.MaxWalls {
		return errors.New("the lengths of the course's lists do not describe a route")
	}
	if j.Length < 1 || j.Par < 1 {
		return errors.New("the course's routeLen and parTicks must be positive")
	}
	for i := range rooms {
		if cell := (sim.Cell{Column: j.Columns[i], Row: j.Rows[i]}); sim.CellAt(cell.Centre()) != cell {
			return errors.New("the course's route leaves the grid")
		}
	}
	numbers := slices.Concat(j.LineX, j.LineY, j.GoalPad[:], []int64{j.Length, j.Par})
	for _, d := range j.Doorways {
		numbers = append(numbers, d.X, d.Y, d.Width, d.ThroughX, d.ThroughY)
	}
	for _, w := range j.Walls {
		numbers = append(numbers, w[:]...)
		if w[0] > w[2] || w[1] > w[3] || w[4] != intmath.Clamp(w[4], 0, int64(sim.Pillar)) {
			return fmt.Errorf("the course's wall %v is not a rectangle of a known kind", w)
		}
	}
	const farthest = 4 * sim.WorldWidth
	if slices.Min(numbers) < -farthest || slices.Max(numbers) > farthest {
		return errors.New("the course reaches far outside the warehouse")
	}
	return nil
}

func (j *courseJSON) build() *sim.Course {
	rect := func(r []int64) sim.Rect {
		return sim.Rect{Min: sim.Vec{X: r[0], Y: r[1]}, Max: sim.Vec{X: r[2], Y: r[3]}}
	}
	c := &sim.Course{Length: j.Length, Par: j.Par, GoalPad: rect(j.GoalPad[:]), Digest: j.Digest}
	for i, column := range j.Columns {
		c.Route = append(c.Route, sim.Cell{Column: column, Row: j.Rows[i]})
	}
	for _, d := range j.Doorways {
		centre, through := sim.Vec{X: d.X, Y: d.Y}, sim.Vec{X: d.ThroughX, Y: d.ThroughY}
		c.Doorways = append(c.Doorways, sim.Doorway{Centre: centre, Width: d.Width, Through: through})
	}
	for _, w := range j.Walls {
		c.Walls = append(c.Walls, sim.Wall{Rect: rect(w[:]), Kind: sim.WallKind(w[4])})
	}
	for i, x := range j.LineX {
		c.Line = append(c.Line, sim.Vec{X: x, Y: j.LineY[i]})
	}
	return c
}
