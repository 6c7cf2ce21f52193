package firebreak

import "cmp"

// The roles.
const (
	lookout = "lookout"
	tanker  = "tanker"
	feller  = "feller"
)

// The jobs.
const (
	jobDouse = "douse"
	jobCut   = "cut"
	jobRing  = "ring"
	jobWait  = "wait"
)

const (
	smallTank, largeTank = 1, 3
	// cutLength is how many cells a cut covers.
	cutLength = 5
	// fellTicks is how long a tree takes anybody but a feller, who needs one tick.
	fellTicks = 2
)

// Member is one seat's member of the crew.
type Member struct {
	Role string `json:"role"`
	Cell
	Water int   `json:"water"`
	Order Order `json:"order"`
	// Chops counts the ticks spent on the next tree.
	Chops  int `json:"chops,omitempty"`
	Doused int `json:"doused"`
	Felled int `json:"felled"`
}

func (m *Member) tank() int {
	if m.Role == tanker {
		return largeTank
	}
	return smallTank
}

// work is the controller: it carries out one tick of the standing order.
func (m *Member) work(f *Forest) {
	switch target := (Cell{m.Order.X, m.Order.Y}); m.Order.Job {
	case jobDouse:
		m.douse(f, target)
	case jobCut:
		m.cut(f, target)
	case jobRing:
		m.ring(f, target)
	default:
		m.approach(target, 0)
	}
}

// approach reports whether the member is within reach of a cell, and otherwise moves one cell towards it.
func (m *Member) approach(cell Cell, reach int) bool {
	if m.distance(cell) <= reach {
		return true
	}
	m.Cell, m.Chops = m.plus(Cell{cmp.Compare(cell.X, m.X), cmp.Compare(cell.Y, m.Y)}), 0
	return false
}

func (m *Member) douse(f *Forest, target Cell) {
	if m.Water == 0 {
		if source, _ := f.nearest(pond, m.Cell); m.approach(source, 1) {
			m.Water = m.tank()
		}
		return
	}
	if flame, found := f.nearest(fire, target); found && m.approach(flame, 1) {
		f.set(flame, bare)
		m.Water--
		m.Doused++
	}
}

// cut works at the first tree that still stands on the line.
func (m *Member) cut(f *Forest, cell Cell) {
	for left := cutLength; left > 0 && cell.onMap(); left-- {
		if f.at(cell) == tree {
			m.chop(f, cell)
			return
		}
		cell = cell.plus(stepOf(m.Order.Heading))
	}
}

// ring works at the first tree that shares a side with a cell.
func (m *Member) ring(f *Forest, centre Cell) {
	if cell, found := f.treeBeside(centre); found {
		m.chop(f, cell)
	}
}

func (m *Member) chop(f *Forest, cell Cell) {
	if !m.approach(cell, 1) {
		return
	}
	m.Chops++
	if m.Role == feller || m.Chops >= fellTicks {
		f.set(cell, bare)
		m.Chops = 0
		m.Felled++
	}
}
