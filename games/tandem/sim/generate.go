package sim

import (
	"slices"

	"cogarena/game/intmath"
)

const (
	minRouteCells = 9
	// MaxRouteCells is the most rooms that a route has.
	MaxRouteCells = 15
	maxWalks      = 64
	maxWalkMoves  = 4000

	// NarrowestDoor is the least width of a doorway, and always that of the last.
	NarrowestDoor = 1_050_000
	maxDoorOffset = 1_200_000
	doorSpan      = 2_200_000 // no doorway reaches further than this from the middle of its wall
	// NarrowDoor is the width under which a doorway adds to par.
	NarrowDoor = 1_400_000

	ringOverhang = 2_000_000
	padInset     = 100_000

	pillarPercent   = 45
	pillarOffset    = 1_400_000
	pillarClearance = 1_700_000

	parPace      = 1600 // millimetres a second
	parPerNarrow = 36   // ticks
)

var doorWidths = [...]int64{NarrowestDoor, 1_200_000, 1_400_000, 1_700_000, 2_200_000}

// moves are the steps that a route may take: east, north and south.
var moves = [...]struct{ columns, rows, weight int64 }{{1, 0, 60}, {0, -1, 20}, {0, 1, 20}}

// Generate builds the course of a seed.
func Generate(seed int64) *Course {
	g := newGenerator(seed)
	c := &Course{Route: drawRoute(g)}
	c.drawDoorways(g)
	c.raiseWalls()
	c.drawPillars(g)
	c.measure()
	return c
}

func drawRoute(g *generator) []Cell {
	start := Cell{0, g.draw(Rows - 1)}
	goal := Cell{Columns - 1, g.draw(Rows - 1)}
	for range maxWalks {
		if route := walk(g, start, goal); minRouteCells <= len(route) && len(route) <= MaxRouteCells {
			return route
		}
	}
	straight := make([]Cell, Columns)
	for column := range straight {
		straight[column] = Cell{int64(column), start.Row}
	}
	return straight
}

// walk searches depth first, at random, and returns nil if it gives up.
func walk(g *generator, start, goal Cell) []Cell {
	path := append(make([]Cell, 0, Columns*Rows), start)
	var tried [Columns * Rows][len(moves)]bool // by depth
	for range maxWalkMoves {
		depth := len(path) - 1
		if path[depth] == goal {
			return path
		}
		move, next := drawMove(g, path, tried[depth])
		switch {
		case move >= 0:
			tried[depth][move], tried[depth+1] = true, [len(moves)]bool{}
			path = append(path, next)
		case depth == 0:
			return nil
		default:
			path = path[:depth]
		}
	}
	return nil
}

// drawMove picks one of the open moves from the end of path, or returns -1.
func drawMove(g *generator, path []Cell, tried [len(moves)]bool) (int, Cell) {
	from := path[len(path)-1]
	var targets [len(moves)]Cell
	var upTo [len(moves)]int64
	var total int64
	for i, move := range moves {
		to := Cell{from.Column + move.columns, from.Row + move.rows}
		if !tried[i] && to.Column < Columns && 0 <= to.Row && to.Row < Rows && !slices.Contains(path, to) {
			total += move.weight
		}
		targets[i], upTo[i] = to, total
	}
	if total == 0 {
		return -1, from
	}
	drawn := g.draw(total - 1)
	move := slices.IndexFunc(upTo[:], func(weight int64) bool { return drawn < weight })
	return move, targets[move]
}

func (c *Course) drawDoorways(g *generator) {
	c.Doorways = make([]Doorway, len(c.Route)-1)
	for i := range c.Doorways {
		width := doorWidths[g.draw(int64(len(doorWidths))-1)]
		offset := intmath.Clamp(g.draw(2*maxDoorOffset)-maxDoorOffset, width/2-doorSpan, doorSpan-width/2)
		if i == len(c.Doorways)-1 {
			width, offset = NarrowestDoor, 0
		}
		from, to := c.Route[i].Centre(), c.Route[i+1].Centre()
		door := Doorway{Centre: Rect{from, to}.Centre(), Width: width, Through: to.Sub(from).Unit()}
		if door.Vertical() {
			door.Centre.Y += offset
		} else {
			door.Centre.X += offset
		}
		c.Doorways[i] = door
	}
}

func (c *Course) raiseWalls() {
	const low, right, bottom = -ringOverhang, WorldWidth + ringOverhang, WorldHeight + ringOverhang
	c.Walls = append(make([]Wall, 0, 2*Columns*Rows),
		Wall{Rect{Vec{low, low}, Vec{right, Margin}}, Ring},
		Wall{Rect{Vec{low, WorldHeight - Margin}, Vec{right, bottom}}, Ring},
		Wall{Rect{Vec{low, low}, Vec{Margin, bottom}}, Ring},
		Wall{Rect{Vec{WorldWidth - Margin, low}, Vec{right, bottom}}, Ring},
	)
	var places routePlaces
	for i, cell := range c.Route {
		places[cell.Column][cell.Row] = i + 1
	}
	for cell := range grid {
		if places.of(cell) < 0 {
			c.Walls = append(c.Walls, Wall{cell.Bounds(), Block})
		}
	}
	for cell := range grid {
		if places.of(cell) >= 0 {
			c.partition(&places, cell, Cell{cell.Column + 1, cell.Row})
			c.partition(&places, cell, Cell{cell.Column, cell.Row + 1})
		}
	}
}

// routePlaces holds each cell's place in a route, counting from 1. It reaches one cell beyond the grid.
type routePlaces [Columns + 1][Rows + 1]int

// of is a cell's index in the route, or -1.
func (p *routePlaces) of(cell Cell) int { return p[cell.Column][cell.Row] - 1 }

// grid yields every cell, row by row.
func grid(yield func(Cell) bool) {
	for i := range int64(Rows * Columns) {
		if !yield(Cell{i % Columns, i / Columns}) {
			return
		}
	}
}

// partition walls a room off from its neighbour to the east or south, if that is a room too.
func (c *Course) partition(places *routePlaces, room, neighbour Cell) {
	switch here, there := places.of(room), places.of(neighbour); {
	case there < 0:
	case intmath.Abs(here-there) == 1:
		jambs := c.Doorways[min(here, there)].Jambs()
		c.Walls = append(c.Walls, jambs[:]...)
	default:
		c.Walls = append(c.Walls, wallBetween(room, neighbour))
	}
}

// wallBetween is the whole partition along the edge that two cells share.
func wallBetween(a, b Cell) Wall {
	edge := Rect{a.Bounds().Nearest(b.Bounds().Min), a.Bounds().Nearest(b.Bounds().Max)}
	thickness := Vec{PartitionHalf * bit(a.Row == b.Row), PartitionHalf * bit(a.Column == b.Column)}
	return Wall{Rect{edge.Min.Sub(thickness), edge.Max.Add(thickness)}, Partition}
}

func (c *Course) drawPillars(g *generator) {
	for i := 1; i < len(c.Route)-1; i++ {
		if g.draw(99) >= pillarPercent {
			continue
		}
		corner := g.draw(3)
		centre := c.Route[i].Centre().Add(Vec{corner&1*2 - 1, corner&2 - 1}.Scale(pillarOffset, 1))
		crossing := newSegment(c.Doorways[i-1].Centre, c.Doorways[i].Centre)
		if crossing.gap(centre) >= pillarClearance {
			c.Walls = append(c.Walls, Wall{Square(centre, PillarHalf), Pillar})
		}
	}
}

// GoalPad is where the couch must be to count as delivered, given the centre of the goal room.
func GoalPad(centre Vec) Rect { return Square(centre, CellSize/2-padInset) }

func (c *Course) measure() {
	c.Line = append(make([]Vec, 0, 2*len(c.Route)), c.Route[0].Centre())
	for i, door := range c.Doorways {
		room := c.Route[i+1].Centre()
		c.Length += door.Centre.Sub(c.Route[i].Centre()).Len() + room.Sub(door.Centre).Len()
		c.Line = append(c.Line, door.Centre, room)
		c.Par += parPerNarrow * bit(door.Width < NarrowDoor)
	}
	c.Par += c.Length / 1000 * TicksPerSecond / parPace
	c.GoalPad = GoalPad(c.Goal().Centre())
	c.Digest = c.fingerprint()
}
