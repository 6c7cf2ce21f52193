package shade

import (
	"sync"

	"cogarena/games/lantern/sim"
)

// maxWalks bounds a memo to a few megabytes.
const maxWalks = 512

// Memo keeps the legs that hiders have worked out. A match's roll-outs meet the same situations again and again, so
// its bots and all their copies share one. It changes no order, and is safe for concurrent use.
type Memo struct {
	mu   sync.Mutex
	legs map[walkProblem]*leg
}

// walkProblem is all that the search for a leg depends on.
type walkProblem struct {
	situation
	// Either the goal and the width of the search, or the room and its crate.
	home      *goal
	fan, beam int
	room      *room
	crate     sim.CrateID
}

// situation is what tells one hider's world from another's.
type situation struct {
	rules      sim.Rules
	half, tick int
	crates     [sim.MaxCrates]sim.Crate
	me         cogState
}

func (h hider) situation() situation {
	s := situation{rules: h.base.Rules, half: h.base.Half, tick: h.base.Tick, me: h.me}
	copy(s.crates[:], h.base.Crates())
	s.me.pilot.Order = sim.Order{} // every trial gives its own
	return s
}

// solve returns what search finds, which may be nil. The leg must not be changed. A nil memo keeps nothing.
func (m *Memo) solve(problem *walkProblem, search func() *leg) *leg {
	if m == nil {
		return search()
	}
	m.mu.Lock()
	found, known := m.legs[*problem]
	m.mu.Unlock()
	if known {
		return found
	}
	found = search()
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.legs) == 0 || len(m.legs) == maxWalks {
		m.legs = map[walkProblem]*leg{}
	}
	m.legs[*problem] = found
	return found
}
