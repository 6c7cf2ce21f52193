package shade

import (
	"math"

	"cogarena/games/lantern/sim"
)

const (
	// gridMargin puts the outermost nodes just inside the outer wall.
	gridMargin  = 28
	unreachable = math.MaxInt16 / 2
)

// grid is a square grid of the places where a cog can stand, joined where it can walk. It knows no crates.
type grid struct {
	spacing int
	// index holds each cell's node plus one, row by row, or 0 where a cog cannot stand.
	index   []int16
	columns int
	// nodes holds each node's place, and cells its column and row.
	nodes, cells []sim.Point
	links        [][]link
}

type link struct{ to, length int16 }

// costField gives a cost in pixels for each node.
type costField []int16

func newGrid(spacing int) *grid {
	g := &grid{spacing: spacing, columns: sim.Width / spacing}
	g.index = make([]int16, sim.Height/spacing*g.columns)
	var cells []sim.Point
	for row := range sim.Height / spacing {
		for column := range g.columns {
			if cell := (sim.Point{X: column, Y: row}); sim.Free(g.centre(cell)) {
				g.index[row*g.columns+column] = int16(len(cells) + 1)
				cells, g.nodes = append(cells, cell), append(g.nodes, g.centre(cell))
			}
		}
	}
	g.cells = cells
	g.links = make([][]link, len(cells))
	for from, cell := range cells {
		for _, step := range [...]sim.Point{{X: 1}, {X: -1, Y: 1}, {Y: 1}, {X: 1, Y: 1}} {
			if to, ok := g.at(cell.Add(step)); ok && sim.Free(g.nodes[from].Add(step.Times(spacing/2))) {
				length := int16(g.nodes[from].Dist(g.nodes[to]))
				g.links[from] = append(g.links[from], link{int16(to), length})
				g.links[to] = append(g.links[to], link{int16(from), length})
			}
		}
	}
	return g
}

func (g *grid) centre(cell sim.Point) sim.Point {
	return cell.Times(g.spacing).Add(sim.Point{X: gridMargin, Y: gridMargin})
}

// cell is the column and row nearest to p.
func (g *grid) cell(p sim.Point) sim.Point { return cellAt(p, g.spacing) }

func cellAt(p sim.Point, spacing int) sim.Point {
	return sim.Point{X: (p.X - gridMargin + spacing/2) / spacing, Y: (p.Y - gridMargin + spacing/2) / spacing}
}

func (g *grid) at(cell sim.Point) (node int, ok bool) {
	i := cell.Y*g.columns + cell.X
	if uint(cell.X) >= uint(g.columns) || uint(i) >= uint(len(g.index)) {
		return 0, false
	}
	return int(g.index[i]) - 1, g.index[i] != 0
}

// goal is a place, with the walking distance to it from every node of a grid.
type goal struct {
	*grid
	place     sim.Point
	distances costField
}

func (g *goal) distanceFrom(p sim.Point) int { return int(g.distances[g.nearest(p)]) }

func (g *grid) toward(place sim.Point) *goal {
	home := g.nearest(place)
	return &goal{g, place, g.flood(func(node int) int {
		if node == home {
			return 0
		}
		return unreachable
	})}
}

// nearest finds the node closest to p.
func (g *grid) nearest(p sim.Point) int {
	centre := g.cell(p)
	best, found := g.at(centre)
	for ring := 1; !found; ring++ {
		for y := -ring; y <= ring; y++ {
			for x := -ring; x <= ring; x++ {
				node, ok := g.at(centre.Add(sim.Point{X: x, Y: y}))
				if ok && (!found || g.nodes[node].Dist2(p) < g.nodes[best].Dist2(p)) {
					best, found = node, true
				}
			}
		}
	}
	return best
}

// flood finds each node's least cost: the walk to some goal node, plus that goal's own cost.
func (g *grid) flood(goalCost func(node int) int) costField {
	costs := make(costField, len(g.nodes))
	queue := make([]int16, 0, 2*len(g.nodes))
	queued := make([]bool, len(g.nodes))
	for node := range costs {
		costs[node] = int16(goalCost(node))
		if costs[node] < unreachable {
			queue, queued[node] = append(queue, int16(node)), true
		}
	}
	for next := 0; next < len(queue); next++ {
		from := queue[next]
		queued[from] = false
		for _, link := range g.links[from] {
			if cost := costs[from] + link.length; cost < costs[link.to] {
				costs[link.to] = cost
				if !queued[link.to] {
					queue, queued[link.to] = append(queue, link.to), true
				}
			}
		}
	}
	return costs
}

// downhill is the next node on the cheapest way to the field's goal, or the same node at the goal.
func (g *grid) downhill(costs costField, from int) int {
	best, least := from, int16(math.MaxInt16)
	for _, link := range g.links[from] {
		if via := costs[link.to] + link.length; via <= costs[from] && via < least {
			best, least = int(link.to), via
		}
	}
	return best
}

// route appends the nodes on the cheapest way from a node to the field's goal.
func (g *grid) route(way []sim.Point, costs costField, from int) []sim.Point {
	for next := g.downhill(costs, from); next != from; next = g.downhill(costs, from) {
		from, way = next, append(way, g.nodes[next])
	}
	return way
}

// toward is the point at a distance from p in a direction, cut short at the map's edge so as to keep its direction.
func toward(p sim.Point, angle uint8, distance int) sim.Point {
	const edge = 8
	for ; ; distance = distance * 7 / 8 {
		end := p.Add(sim.Reaching(angle, distance))
		if end == end.Inset(edge) || distance == 0 {
			return end.Inset(edge)
		}
	}
}
