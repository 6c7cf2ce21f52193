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

// work is the controller: it carries out one tick of the standing order. It is false if no tree is left to fell.
func (m *Member) work(f *Forest) (busy bool) {
	switch target := (Cell{m.Order.X, m.Order.Y}); m.Order.Job {
	case jobDouse:
		m.douse(f, target)
	case jobWait:
		m.approach(target, 0)
	default:
		cell, found := f.treeBeside(target)
		if m.Order.Job == jobCut {
			cell, found = f.treeOnLine(target, stepOf(m.Order.Heading))
		}
		if found {
			m.chop(f, cell)
		}
		return found
	}
	return true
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
