package replay

import (
	"cmp"
	"slices"

	"cogarena/games/cooking/sim"
)

// Stations is the state of the stations and counters, as replays and snapshots show it.
type Stations struct {
	Chop struct {
		Veg  uint8 `json:"veg"`
		Meat uint8 `json:"meat"`
	} `json:"chop"`
	Pot   cookerState `json:"pot"`
	Fryer cookerState `json:"fryer"`
	Sink  struct {
		Wash uint8 `json:"wash"`
	} `json:"sink"`
	Board struct {
		ByRecipe
		Tickets []ticketState `json:"tickets"`
	} `json:"board"`
	// Counters lists x, y and the item.
	Counters [][3]any `json:"counters"`
}

type cookerState struct {
	State string `json:"state"`
	Timer uint8  `json:"timer"`
}

type ticketState struct {
	Number  int    `json:"i"`
	Recipe  string `json:"recipe"`
	Expires int    `json:"expires"`
}

// StationsOf describes a world's stations.
func StationsOf(w *sim.World) *Stations {
	s := &Stations{Counters: [][3]any{}}
	s.Board.Tickets = []ticketState{}
	s.describe(w)
	return s
}

// describe overwrites s, and reuses the room in its lists.
func (s *Stations) describe(w *sim.World) {
	s.Pot, s.Fryer = cookerState{w.Pot.Phase.String(), w.Pot.Timer}, cookerState{w.Fryer.Phase.String(), w.Fryer.Timer}
	s.Chop.Veg, s.Chop.Meat, s.Counters = 0, 0, s.Counters[:0]
	if w.Chop.Item == sim.Veg {
		s.Chop.Veg = w.Chop.Progress
	} else {
		s.Chop.Meat = w.Chop.Progress
	}
	s.Sink.Wash = w.Wash
	s.Board.ByRecipe = ByRecipe{
		w.Tickets.Of(sim.Salad).Count(), w.Tickets.Of(sim.Soup).Count(), w.Tickets.Of(sim.Fries).Count(),
	}
	s.Board.Tickets = s.Board.Tickets[:0]
	for slot := range w.Tickets.Slots() {
		number, expires := w.TicketIn(slot, w.Tick)
		s.Board.Tickets = append(s.Board.Tickets, ticketState{number, sim.TicketRecipe(slot).String(), expires})
	}
	for _, cell := range cellsByColumn {
		if item := w.Counters[cell]; item != sim.Nothing {
			s.Counters = append(s.Counters, [3]any{cell.X(), cell.Y(), itemValues[item]})
		}
	}
}

// cellsByColumn lists every cell in the order of the formats' lists: by x, then y.
var cellsByColumn = func() (cells [sim.Cells]sim.Cell) {
	for i := range cells {
		cells[i] = sim.Cell(i)
	}
	slices.SortStableFunc(cells[:], func(a, b sim.Cell) int { return cmp.Compare(a.X(), b.X()) })
	return cells
}()

// itemValues holds the names already boxed, for the formats' mixed lists.
var itemValues = func() (items [sim.Items]any) {
	for item := range sim.Items {
		items[item] = item.String()
	}
	return items
}()
