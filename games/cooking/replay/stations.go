package replay

import (
	"cmp"
	"slices"

	"cogarena/games/cooking/sim"
)

// AppendStations appends the state of the stations and counters, as replays and snapshots show it. It is written
// directly, since a replay has it for most ticks. No name needs escaping.
func AppendStations(text []byte, w *sim.World) []byte {
	veg, meat := 0, int(w.Chop.Progress)
	if w.Chop.Item == sim.Veg {
		veg, meat = meat, 0
	}
	text = appendNumber(appendNumber(text, `{"chop":{"veg":`, veg), `,"meat":`, meat)
	text = appendCooker(appendCooker(text, `},"pot":{"state":"`, w.Pot), `},"fryer":{"state":"`, w.Fryer)
	text = appendNumber(text, `},"sink":{"wash":`, int(w.Wash))
	text = appendBoard(append(text, `},"board":`...), w)
	return append(appendCounters(append(text, `,"counters":`...), w), '}')
}

func appendCooker(text []byte, before string, cooker sim.Cooker) []byte {
	return appendNumber(appendName(text, before, cooker.Phase.String()), `","timer":`, int(cooker.Timer))
}

func appendBoard(text []byte, w *sim.World) []byte {
	text = appendNumber(text, `{"salad":`, w.Tickets.Of(sim.Salad).Count())
	text = appendNumber(text, `,"soup":`, w.Tickets.Of(sim.Soup).Count())
	text = appendNumber(text, `,"fries":`, w.Tickets.Of(sim.Fries).Count())
	text = append(text, `,"tickets":[`...)
	before := `{"i":`
	for slot := range w.Tickets.Slots() {
		number, expires := w.TicketIn(slot, w.Tick)
		text = appendName(appendNumber(text, before, number), `,"recipe":"`, sim.TicketRecipe(slot).String())
		text, before = append(appendNumber(text, `","expires":`, expires), '}'), `,{"i":`
	}
	return append(text, "]}"...)
}

// appendCounters lists x, y and the item.
func appendCounters(text []byte, w *sim.World) []byte {
	text = append(text, '[')
	before := "["
	for _, cell := range countersByColumn[w.Kitchen.Index] {
		if item := w.Counters[cell]; item != sim.Nothing {
			text = appendNumber(appendNumber(text, before, cell.X()), ",", cell.Y())
			text, before = append(appendName(text, `,"`, item.String()), `"]`...), ",["
		}
	}
	return append(text, ']')
}

// cellsByColumn lists every cell in the order of the formats' lists: by x, then y.
var cellsByColumn = func() (cells [sim.Cells]sim.Cell) {
	for i := range cells {
		cells[i] = sim.Cell(i)
	}
	slices.SortStableFunc(cells[:], func(a, b sim.Cell) int { return cmp.Compare(a.X(), b.X()) })
	return cells
}()

// countersByColumn lists each kitchen's counters in that order.
var countersByColumn = func() (all [][]sim.Cell) {
	for _, kitchen := range sim.Kitchens {
		isOther := func(cell sim.Cell) bool { return kitchen.Tiles[cell] != sim.Counter }
		all = append(all, slices.DeleteFunc(slices.Clone(cellsByColumn[:]), isOther))
	}
	return all
}()
