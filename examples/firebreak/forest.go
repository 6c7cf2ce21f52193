package firebreak

import (
	"iter"
	"math/rand/v2"
	"slices"
)

const width, height = 16, 10

// What a cell can hold, as the map draws it.
const (
	bare  = '.'
	tree  = 'T'
	house = 'H'
	pond  = '~'
	fire  = '*'
)

const (
	houses, ponds, clearings = 8, 2, 10
	houseWorth               = 15
	burnTicks                = 20
	// A fire's chance, in hundredths, of lighting a neighbour in one tick.
	downwindChance, crosswindChance, upwindChance = 16, 5, 1
)

// winds are the four headings, clockwise, and steps what each does to a cell.
var (
	winds = []string{"north", "east", "south", "west"}
	steps = []Cell{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
)

// Cell is a place on the map.
type Cell struct {
	X int `json:"x"`
	Y int `json:"y"`
}

func (c Cell) plus(step Cell) Cell { return Cell{c.X + step.X, c.Y + step.Y} }

func (c Cell) onMap() bool { return 0 <= c.X && c.X < width && 0 <= c.Y && c.Y < height }

// distance is the number of moves between two cells, where a move may be diagonal.
func (c Cell) distance(to Cell) int { return max(c.X-to.X, to.X-c.X, c.Y-to.Y, to.Y-c.Y) }

func stepOf(heading string) Cell { return steps[slices.Index(winds, heading)] }

// Forest is the map and its weather.
type Forest struct {
	Ground [height][width]byte
	// Fuel is the ticks that each fire has left.
	Fuel [height][width]int8
	Wind string
}

func plant(random *rand.Rand) (f Forest) {
	for y := range height {
		for x := range width {
			f.Ground[y][x] = tree
		}
	}
	for _, kind := range slices.Concat(
		slices.Repeat([]byte{house}, houses), slices.Repeat([]byte{pond}, ponds),
		slices.Repeat([]byte{bare}, clearings),
	) {
		f.set(f.pick(random, tree), kind)
	}
	return f
}

func (f *Forest) at(c Cell) byte { return f.Ground[c.Y][c.X] }

func (f *Forest) set(c Cell, kind byte) { f.Ground[c.Y][c.X], f.Fuel[c.Y][c.X] = kind, 0 }

func (f *Forest) ignite(c Cell) { f.Ground[c.Y][c.X], f.Fuel[c.Y][c.X] = fire, burnTicks }

// all lists the cells of one kind, row by row.
func (f *Forest) all(kind byte) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for y := range f.Ground {
			for x, held := range &f.Ground[y] {
				if held == kind && !yield(Cell{x, y}) {
					return
				}
			}
		}
	}
}

func (f *Forest) count(kind byte) (n int) {
	for range f.all(kind) {
		n++
	}
	return n
}

func (f *Forest) pick(random *rand.Rand, kind byte) Cell {
	cells := slices.Collect(f.all(kind))
	return cells[random.IntN(len(cells))]
}

// nearest finds the cell of a kind that is closest to another. Of equals it takes the first.
func (f *Forest) nearest(kind byte, to Cell) (best Cell, found bool) {
	for cell := range f.all(kind) {
		if !found || cell.distance(to) < best.distance(to) {
			best, found = cell, true
		}
	}
	return best, found
}

// treeOnLine finds the first tree that still stands on a cut.
func (f *Forest) treeOnLine(cell, step Cell) (Cell, bool) {
	for left := cutLength; left > 0 && cell.onMap(); left-- {
		if f.at(cell) == tree {
			return cell, true
		}
		cell = cell.plus(step)
	}
	return Cell{}, false
}

// treeBeside finds the first tree that shares a side with a cell.
func (f *Forest) treeBeside(centre Cell) (Cell, bool) {
	for _, step := range steps {
		if cell := centre.plus(step); cell.onMap() && f.at(cell) == tree {
			return cell, true
		}
	}
	return Cell{}, false
}

func (f *Forest) worth() int { return f.count(tree) + houseWorth*f.count(house) }

// burn runs the fire for one tick, and returns the houses that it lit.
func (f *Forest) burn(random *rand.Rand) (lost []Cell) {
	chances := [...]uint64{downwindChance, crosswindChance, upwindChance, crosswindChance}
	wind := slices.Index(winds, f.Wind)
	// A fire that is lit in this tick does not spread until the next.
	var room [width * height]Cell
	burning := room[:0]
	for cell := range f.all(fire) {
		burning = append(burning, cell)
	}
	// Each cell has dice of its own, so that putting out one fire does not change the luck of the others.
	luck := random.Uint64()
	for _, cell := range burning {
		dice := rand.NewPCG(luck, uint64(cell.Y*width+cell.X))
		for turn, chance := range chances {
			next, spreads := cell.plus(steps[(wind+turn)%len(steps)]), dice.Uint64()%100 < chance
			if !spreads || !next.onMap() || f.at(next) != tree && f.at(next) != house {
				continue
			}
			if f.at(next) == house {
				lost = append(lost, next)
			}
			f.ignite(next)
		}
		f.Fuel[cell.Y][cell.X]--
		if f.Fuel[cell.Y][cell.X] == 0 {
			f.set(cell, bare)
		}
	}
	return lost
}
