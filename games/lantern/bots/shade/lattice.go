package shade

import (
	"math"

	"cogarena/games/lantern/sim"
)

const (
	// latticeMargin puts the outermost nodes just inside the outer wall.
	latticeMargin = 28
	unreachable   = math.MaxInt16 / 2
)

// lattice is a square grid of the places where a cog can stand, joined where it can walk. It knows no crates.
type lattice struct {
	spacing int
	index   map[sim.Point]int // by column and row
	nodes   []sim.Point
	links   [][]link
}

type link struct{ to, length int16 }

// field gives a cost in pixels for each node.
type field []int16

func newLattice(spacing int) *lattice {
	l := &lattice{spacing: spacing, index: map[sim.Point]int{}}
	var cells []sim.Point
	for row := range sim.Height / spacing {
		for column := range sim.Width / spacing {
			if cell := (sim.Point{X: column, Y: row}); sim.Free(l.place(cell)) {
				l.index[cell] = len(cells)
				cells, l.nodes = append(cells, cell), append(l.nodes, l.place(cell))
			}
		}
	}
	l.links = make([][]link, len(cells))
	for from, cell := range cells {
		for _, step := range [...]sim.Point{{X: 1}, {X: -1, Y: 1}, {Y: 1}, {X: 1, Y: 1}} {
			if to, ok := l.index[cell.Add(step)]; ok && sim.Free(l.nodes[from].Add(step.Times(spacing/2))) {
				length := int16(l.nodes[from].Dist(l.nodes[to]))
				l.links[from] = append(l.links[from], link{int16(to), length})
				l.links[to] = append(l.links[to], link{int16(from), length})
			}
		}
	}
	return l
}

func (l *lattice) place(cell sim.Point) sim.Point {
	return cell.Times(l.spacing).Add(sim.Point{X: latticeMargin, Y: latticeMargin})
}

// nearest finds the node closest to p.
func (l *lattice) nearest(p sim.Point) int {
	centre := sim.Point{X: (p.X - latticeMargin + l.spacing/2) / l.spacing, Y: (p.Y - latticeMargin + l.spacing/2) / l.spacing}
	best, found := l.index[centre]
	for ring := 1; !found; ring++ {
		for y := -ring; y <= ring; y++ {
			for x := -ring; x <= ring; x++ {
				node, ok := l.index[centre.Add(sim.Point{X: x, Y: y})]
				if ok && (!found || l.nodes[node].Dist2(p) < l.nodes[best].Dist2(p)) {
					best, found = node, true
				}
			}
		}
	}
	return best
}

// spread gives each node the least cost of walking to some node and paying what that one asks.
func (l *lattice) spread(asks func(node int) int) field {
	costs := make(field, len(l.nodes))
	queue := make([]int16, 0, 2*len(l.nodes))
	queued := make([]bool, len(l.nodes))
	for node := range costs {
		if costs[node] = int16(asks(node)); costs[node] < unreachable {
			queue, queued[node] = append(queue, int16(node)), true
		}
	}
	for next := 0; next < len(queue); next++ {
		from := queue[next]
		queued[from] = false
		for _, link := range l.links[from] {
			if cost := costs[from] + link.length; cost < costs[link.to] {
				if costs[link.to] = cost; !queued[link.to] {
					queue, queued[link.to] = append(queue, link.to), true
				}
			}
		}
	}
	return costs
}

// route lists the nodes on the way down a field.
func (l *lattice) route(costs field, from int) (way []sim.Point) {
	for {
		best, least := from, int16(math.MaxInt16)
		for _, link := range l.links[from] {
			if via := costs[link.to] + link.length; via <= costs[from] && via < least {
				best, least = int(link.to), via
			}
		}
		if best == from {
			return way
		}
		from, way = best, append(way, l.nodes[best])
	}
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
